"""Training one of our components by a recipe's `[training]` section, keeping the best weights."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, product
from random import shuffle
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_model_from_config
from thinc.api import Config, CupyOps, get_current_ops, set_gpu_allocator

from ..core.errors import VmweError
from ..core.threads import one_blas_thread
from ..pipeline.component import VmweComponent
from ..scoring.calibration import Calibration
from ..scoring.measures import Counts
from .settings import training_settings


class Checkpoint(NamedTuple):
    epoch: int
    step: int
    losses: dict[str, float]
    words: int
    calibration: Calibration | None = None


def our_component(nlp: Language) -> VmweComponent:
    """The last of our trainable components in a pipeline."""
    for _, pipe in reversed(nlp.pipeline):
        if isinstance(pipe, VmweComponent):
            return pipe
    raise VmweError("The recipe's pipeline has no vmwe_tagger, vmwe_finder or vpc_finder.")


def fit(
    config: Config,
    train: list[Example],
    dev: list[Example],
    report: Callable[[Checkpoint], None] = lambda checkpoint: None,
    steps: int | None = None,
) -> tuple[Language, Checkpoint]:
    """Train from scratch. Return the pipeline at the checkpoint that did best on dev.

    Without dev examples, train for `steps` updates and return the last weights.
    """
    fix_random_seed(config.interpolate()["training"]["seed"])
    nlp = load_model_from_config(config, auto_fill=True)
    settings = training_settings(nlp)
    if settings["gpu_allocator"] and isinstance(get_current_ops(), CupyOps):
        set_gpu_allocator(settings["gpu_allocator"])
    optimizer, component = settings["optimizer"], our_component(nlp)
    nlp.initialize(lambda: train, sgd=optimizer)
    log = _Log(nlp, settings["logger"])
    best, best_merit, restorers = None, -1.0, []
    for checkpoint in _updates(nlp, train, settings, steps or settings["max_steps"]):
        with nlp.use_params(optimizer.averages):
            if dev:
                checkpoint = checkpoint._replace(calibration=_calibrate(nlp, component, dev))
            merit = (
                checkpoint.calibration.smoothed_f1 if checkpoint.calibration else checkpoint.step
            )
            if merit > best_merit:
                best, best_merit = checkpoint, merit
                restorers = _snapshot(nlp)
        report(checkpoint)
        log.add(checkpoint)
        assert best is not None
        if 0 < settings["patience"] <= checkpoint.step - best.step:
            break
    log.close()
    assert best is not None
    for restore in restorers:
        restore()
    if best.calibration:
        component.cfg["calibrated_threshold"] = best.calibration.threshold
    return settings["before_to_disk"](nlp) if settings["before_to_disk"] else nlp, best


class _Log:
    """Tells a spaCy logger, such as one for an experiment tracker, about each checkpoint."""

    def __init__(self, nlp: Language, logger: Callable | None) -> None:
        self._component, self._started = our_component(nlp), time.monotonic()
        self._scores: list[tuple[float, int]] = []
        calls: Any = logger(nlp, sys.stdout, sys.stderr) if logger else (_ignore, _ignore)
        self._log, self.close = calls

    def add(self, checkpoint: Checkpoint) -> None:
        counts = checkpoint.calibration.counts if checkpoint.calibration else Counts()
        self._scores.append((counts.f1, checkpoint.step))
        prefix = f"spans_{self._component.spans_key}"
        scores = {f"{prefix}_p": counts.precision, f"{prefix}_r": counts.recall}
        scores |= dict.fromkeys([f"{prefix}_f", f"{self._component.factory}_f"], counts.f1)
        info = {"score": counts.f1, "other_scores": scores, "checkpoints": self._scores}
        info |= {name: getattr(checkpoint, name) for name in ("epoch", "step", "losses", "words")}
        self._log(info | {"seconds": int(time.monotonic() - self._started), "output_path": None})


def _ignore(*args: Any) -> None:
    return None


def _snapshot(nlp: Language) -> list[Callable[[], object]]:
    """Calls that bring back the present weights. A frozen encoder is not copied."""
    restorers: list[Callable[[], object]] = []
    for node in (node for pipe in _trainable(nlp) for node in pipe.model.walk()):
        for name in filter(node.has_param, node.param_names):
            restorers.append(partial(node.set_param, name, node.get_param(name).copy()))
        for shim in node.shims:
            is_ours = hasattr(shim, "snapshot")
            restorers.append(
                shim.snapshot() if is_ours else partial(shim.from_bytes, shim.to_bytes())
            )
    return restorers


def _trainable(nlp: Language) -> list[Any]:
    return [pipe for _, pipe in nlp.pipeline if getattr(pipe, "is_trainable", False)]


def _updates(
    nlp: Language, train: list[Example], settings: dict[str, Any], max_steps: int
) -> Iterator[Checkpoint]:
    """Update the weights, pausing at each evaluation and after the last step."""
    train, optimizer, pipes = list(train), settings["optimizer"], _trainable(nlp)
    losses: dict[str, float] = {}
    step = words = 0
    n_parts = settings["accumulate_gradient"]
    for epoch in count(1):
        shuffle(train)
        batches = list(settings["batcher"](train))
        for batch in batches:
            if settings["before_update"]:
                settings["before_update"](nlp, {"step": step, "epoch": epoch - 1})
            # `nlp.update` would copy every doc, to guard against annotation that we never set.
            for part, pipe in product(range(min(n_parts, len(batch))), pipes):
                pipe.update(batch[part::n_parts], drop=settings["dropout"], losses=losses)
            # Clipping a gradient is a BLAS call too.
            with one_blas_thread():
                for pipe in pipes:
                    pipe.finish_update(optimizer)
            optimizer.step_schedules()
            step, words = step + 1, words + sum(map(len, batch))
            done = step == max_steps or (epoch == settings["max_epochs"] and batch is batches[-1])
            if done or step % settings["eval_frequency"] == 0:
                yield Checkpoint(epoch, step, dict(losses), words)
                losses.clear()
            if done:
                return


def _calibrate(nlp: Language, component: VmweComponent, dev: list[Example]) -> Calibration:
    upstream = [name for name, pipe in nlp.pipeline if pipe is not component]
    if upstream:
        docs = nlp.pipe((example.predicted.copy() for example in dev), disable=[component.name])
        dev = [Example(doc, example.reference) for doc, example in zip(docs, dev)]
    return component.calibrate(dev)
