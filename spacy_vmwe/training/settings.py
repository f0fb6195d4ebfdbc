"""A recipe's `[training]` section, every setting of which is either used or refused."""

from typing import Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.util import combine_score_weights, registry

from ..core.errors import VmweError
from .calibrate import CalibrateOnDev

# `train` prints its own table in the place of this logger's.
_DEFAULT_LOGGER = {"@loggers": "spacy.ConsoleLogger.v1", "progress_bar": False}
_FIXED = {
    "frozen_components": [],
    "annotating_components": [],
    "train_corpus": "corpora.train",
    "dev_corpus": "corpora.dev",
}
_LEAST = {"eval_frequency": 1, "accumulate_gradient": 1, "max_epochs": 0, "max_steps": 0}


def training_settings(nlp: Language) -> dict[str, Any]:
    """Resolved, with None for a logger or a callback whose work our loop does itself."""
    section = nlp.config.interpolate()["training"]
    settings = registry.resolve(section, schema=ConfigSchemaTraining)
    usual = combine_score_weights(
        [nlp.get_pipe_meta(name).default_score_weights or {} for name in nlp.pipe_names]
    )
    for name, value in (_FIXED | {"score_weights": usual}).items():
        if settings[name] != value:
            raise VmweError(f"Another value for training.{name} needs `spacy train`.")
    for name, least in _LEAST.items():
        if settings[name] < least:
            raise VmweError(f"training.{name} must be {least} or more.")
    if not (settings["max_epochs"] or settings["max_steps"] or settings["patience"] > 0):
        raise VmweError("Training would never end. Set max_steps, max_epochs or patience.")
    if settings["gpu_allocator"] not in (None, "pytorch"):
        raise VmweError('training.gpu_allocator must be "pytorch" or null.')
    if _DEFAULT_LOGGER | section["logger"] == _DEFAULT_LOGGER:
        settings["logger"] = None
    if isinstance(settings["before_to_disk"], CalibrateOnDev):
        settings["before_to_disk"] = None
    return settings
