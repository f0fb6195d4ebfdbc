"""Training recipes: ordinary spaCy configs."""

from pathlib import Path
from typing import Any

from spacy.util import load_config, load_config_from_str
from thinc.api import Config

from ..core.errors import VmweError

_FOLDER = Path(__file__).parent
_TRAINABLE = ("vmwe_tagger", "vmwe_finder", "vpc_finder")
_WITH_BUILT_IN = ("bigru", "finder", "vpc")
# Only a few features learn, each from few sentences, so the steps are large and have no noise.
_ADAPTING = {
    "corpora": {"held_out": 0.0},
    "training": {
        "dropout": 0.0,
        "max_steps": 120,
        "eval_frequency": 40,
        "patience": 0,
        "batcher": {"batches": 20, "min_words": 500, "max_words": 5000},
        "optimizer": {"learn_rate": 0.05, "L2": 0.0, "grad_clip": 0.0, "use_averages": False},
    },
}


def recipe_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.cfg"))


def recipe_path(name: str) -> Path:
    """The config file of a shipped recipe, or `name` itself if that is a file."""
    if name in recipe_names():
        return _FOLDER / f"{name}.cfg"
    if Path(name).is_file():
        return Path(name)
    raise VmweError(f"Unknown recipe {name!r}. Give a config file or: {', '.join(recipe_names())}.")


def load_recipe(
    name: str, overrides: dict[str, Any] | None = None, *, from_built_in: bool = False
) -> Config:
    """overrides: values by dotted name, as on the command line.

    from_built_in: train the recipe's component further from its built-in weights.
    """
    config, overrides = load_config(recipe_path(name)), overrides or {}
    asked = (value for key, value in overrides.items() if key.endswith(".from_built_in"))
    if from_built_in or (any(asked) and name in _WITH_BUILT_IN):
        config = _adapting(name, config)
    for *sections, _ in (key.split(".") for key in overrides):
        # spaCy overrides nothing in a section that the file leaves out.
        if sections[:2] == ["initialize", "components"]:
            node = config
            for section in sections:
                node = node.setdefault(section, {})
    return load_config_from_str(config.to_str(interpolate=False), overrides=overrides)


def without_dictionary(name: str) -> dict[str, Any]:
    """The overrides with which a recipe learns from its training files alone."""
    components = load_recipe(name)["components"]
    ours = [each for each in components if components[each].get("factory") in _TRAINABLE]
    return {f"initialize.components.{each}.built_in_dictionary": False for each in ours}


def _adapting(name: str, config: Config) -> Config:
    if name not in _WITH_BUILT_IN:
        raise VmweError(f"Built-in weights exist for the recipes {', '.join(_WITH_BUILT_IN)} only.")
    (factory,) = config["nlp"]["pipeline"]
    config = config.merge(_ADAPTING)
    config["components"] = {factory: {"factory": factory, "threshold": None}}
    config["initialize"]["components"].setdefault(factory, {})["from_built_in"] = True
    return config
