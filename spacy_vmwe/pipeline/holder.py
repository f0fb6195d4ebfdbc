"""Where a component's weights come from: built in, trained afresh, or saved and loaded."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import srsly
from spacy.pipeline import TrainablePipe
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model

from ..core.errors import VmweError
from ..dictionary.lists import Dictionary, PhraseList
from ..dictionary.matcher import built_in_matcher
from ..scoring.calibration import USUAL_THRESHOLD
from . import storage
from .built_in import BuiltIn
from .migration import migrate


class WeightsHolder(TrainablePipe):
    """Weights are put in place at once and never lazily, so that every caller sees the same."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        threshold: float | None,
        built_in: BuiltIn | None,
        phrases: PhraseList,
    ) -> None:
        self.vocab, self.name, self.phrase_list, self._built_in = vocab, name, phrases, built_in
        self.cfg: dict[str, Any] = {"threshold": threshold}
        self.model: Model = model
        self._configured_model, self._dictionary = model, Dictionary(vocab.lang or "", phrases)
        #: While adding to the built-in model: each feature table, and its rows that may learn.
        self._new_rows: list[tuple[Model, Any]] = []
        self._added_labels: list[str] = []
        self._start_from_built_in()

    def _start_afresh(self) -> None:
        self._new_rows = []
        self.model = self._equipped(self._configured_model)
        threshold = self.cfg["threshold"]
        self.cfg = {"threshold": threshold, "calibrated_threshold": USUAL_THRESHOLD, "labels": []}
        self._dictionary.choose(self.cfg)

    def _start_from_built_in(self) -> None:
        self._start_afresh()
        if self._built_in:
            migrate(*(stored := self._built_in.read()))
            if fitting := self._fitting(*stored):
                self._restore(*fitting)

    def _equipped(self, model: Model) -> Model:
        """The model, with what its layers need from the component."""
        for node in model.walk():
            if "dictionary" in node.attrs:
                node.attrs["dictionary"] = self._dictionary
                # Read now, so that forked processes share it.
                built_in_matcher(self.vocab.lang or "")
        return model

    def _fitting(self, cfg: dict[str, Any], weights: dict[str, Any]) -> tuple[dict, dict] | None:
        """The built-in weights as this component's settings can use them, if they can."""
        return cfg, weights

    def _restore(self, cfg: dict[str, Any], weights: dict[str, Any]) -> None:
        model = self._configured_model
        if "architecture" in cfg:
            model = registry.resolve({"model": cfg["architecture"]})["model"]
        try:
            self.model = self._equipped(model).from_dict(weights)
        except (ValueError, KeyError, IndexError, TypeError) as error:
            if isinstance(error, VmweError):
                raise
            cause = f"its weights do not fit the model in its config ({error})"
            raise storage.damaged(self.name, cause) from error
        self.cfg, self._new_rows = cfg | {"threshold": self.cfg["threshold"]}, []
        self._dictionary.choose(self.cfg)

    def _parts(self, exclude: Iterable[str]) -> dict[str, bytes]:
        weights = None if "model" in exclude else self.model.to_bytes()
        cfg = self.cfg | {"phrases": self.phrase_list.stored()}
        parts = {"cfg": storage.stamped(cfg, weights), "model": weights}
        return {name: part for name, part in parts.items() if part and name not in exclude}

    def _load(self, parts: dict[str, bytes], exclude: Iterable[str]) -> None:
        if "model" in exclude:
            # `cfg` describes the weights, so without them only the threshold carries over.
            if "cfg" not in exclude:
                saved = storage.read_cfg(self.name, parts.get("cfg"))
                self.cfg["calibrated_threshold"] = saved["calibrated_threshold"]
            return
        if "cfg" in exclude:
            raise VmweError(f"{self.name} cannot read its model without its cfg.")
        cfg = storage.read_cfg(self.name, parts.get("cfg"))
        checksum = cfg.pop("checksum", None)
        self.phrase_list.restore(cfg.pop("phrases", {"setting": None, "entries": []}))
        if "model" not in parts:
            raise storage.damaged(self.name, "its model file is missing")
        if "format" in cfg:
            weights = storage.read_weights(self.name, parts["model"], checksum)
            migrate(cfg, weights)
            self._restore(cfg, weights)
        else:
            self._start_afresh()
            self.cfg["labels"] = cfg["labels"]
        self._added_labels = []

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        vocab = {} if "vocab" in exclude else {"vocab": self.vocab.to_bytes(exclude=exclude)}
        return srsly.msgpack_dumps(self._parts(exclude) | vocab)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "WeightsHolder":
        parts: Any = srsly.msgpack_loads(bytes_data)
        # What was left out in saving is left out in loading.
        self._load(parts, [*exclude, *{"model"}.difference(parts)])
        if "vocab" in parts and "vocab" not in exclude:
            self.vocab.from_bytes(parts["vocab"], exclude=exclude)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, part in self._parts(exclude).items():
            Path(path, name).write_bytes(part)
        if "vocab" not in exclude:
            self.vocab.to_disk(Path(path, "vocab"), exclude=exclude)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "WeightsHolder":
        files = (Path(path, name) for name in ("cfg", "model") if name not in exclude)
        self._load({file.name: file.read_bytes() for file in files if file.is_file()}, exclude)
        if "vocab" not in exclude and Path(path, "vocab").is_dir():
            self.vocab.from_disk(Path(path, "vocab"), exclude=exclude)
        return self
