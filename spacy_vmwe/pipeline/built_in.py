"""A language's built-in weights, by factory. Each file states the network that it fits."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model

from ..core.packed import read_packed, write_packed
from ..lang import get_lang

_TAGGER = "vmwe_tagger"
# A larger table is rounded to steps of this share of its spread. Other weights have 16 bits.
_LEAST_ROUNDED, _STEP = 100_000, 1 / 8


class BuiltIn(NamedTuple):
    folder: Path
    factory: str

    @property
    def path(self) -> Path:
        # xz would take several times as long to read.
        return self.folder / f"{self.factory}.gz"

    def read(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A component's `cfg`, with its `architecture`, and weights for `Model.from_dict`."""
        stored = read_packed(self.path)
        weights = stored["weights"]
        weights["params"] = [{k: _expanded(v) for k, v in p.items()} for p in weights["params"]]
        if stored["tagger_nodes"]:
            _, tagger = self._replace(factory=_TAGGER).read()
            for part in "attrs", "params":
                for at, values in zip(stored["tagger_nodes"], tagger[part], strict=True):
                    weights[part][at] = values
        return stored["cfg"], weights

    def write(self, cfg: dict[str, Any], architecture: dict[str, Any], model: Model) -> None:
        """A finder's tagger must be the language's built-in one, which is stored only once."""
        weights, nodes = model.to_dict(), list(model.walk())
        tagger = model.maybe_get_ref("tagger")
        shared = [nodes.index(node) for node in tagger.walk()] if tagger else []
        for at in shared:
            weights["attrs"][at], weights["params"][at] = {}, {}
        weights["params"] = [{k: _rounded(v) for k, v in p.items()} for p in weights["params"]]
        cfg = cfg | {"architecture": architecture}
        write_packed(self.path, {"cfg": cfg, "weights": weights, "tagger_nodes": shared})


def find_built_in(lang: str, factory: str) -> BuiltIn | None:
    folder = get_lang(lang).weights
    return built_in if folder and (built_in := BuiltIn(folder, factory)).path.exists() else None


def _rounded(values: np.ndarray) -> Any:
    if values.size < _LEAST_ROUNDED:
        return values.astype("float16")
    steps = np.maximum(values.std(axis=0) * _STEP, np.abs(values).max(axis=0) / 127) + 1e-12
    return {"steps": steps, "counts": (values / steps).round().astype("int8")}


def _expanded(stored: Any) -> np.ndarray:
    if isinstance(stored, dict):
        return stored["counts"] * stored["steps"]
    return stored.astype("float32")
