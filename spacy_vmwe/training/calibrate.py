"""Threshold calibration for plain `spacy train`, as a `before_to_disk` callback."""

from spacy.language import Language
from spacy.training import Example
from spacy.util import resolve_dot_names

from ..pipeline.component import VmweComponent


class CalibrateOnDev:
    """Calibrate each of our components that is being trained, before every checkpoint."""

    def __init__(self) -> None:
        self._dev: list[Example] | None = None

    def __call__(self, nlp: Language) -> Language:
        config = nlp.config.interpolate()
        if self._dev is None:
            (corpus,) = resolve_dot_names(config, [config["training"]["dev_corpus"]])
            self._dev = list(corpus(nlp))
        docs = [example.predicted.copy() for example in self._dev]
        frozen = config["training"]["frozen_components"]
        for name, pipe in nlp.pipeline:
            if isinstance(pipe, VmweComponent) and name not in frozen:
                pipe.calibrate(Example(doc, eg.reference) for doc, eg in zip(docs, self._dev))
            if name != nlp.pipe_names[-1]:
                docs = list(pipe.pipe(docs) if hasattr(pipe, "pipe") else map(pipe, docs))
        return nlp
