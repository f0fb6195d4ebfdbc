"""A language's built-in weights, by factory. Each file states the network that it fits."""

from importlib.util import find_spec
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


def package_name(code: str) -> str:
    return f"{code}_vmwe"


def weights_folder(code: str) -> Path | None:
    """Where a language's weights are: in this package, in an installed one, or nowhere."""
    lang = get_lang(code)
    if lang.weights or not lang.dictionary or not (spec := find_spec(package_name(code))):
        return lang.weights
    # A user's own packaged pipeline may have the same name.
    folder = Path(spec.origin or "").parent
    return folder if BuiltIn(folder, _TAGGER).path.exists() else None


def find_built_in(code: str, factory: str) -> BuiltIn | None:
    folder = weights_folder(code)
    return built_in if folder and (built_in := BuiltIn(folder, factory)).path.exists() else None


def why_not_built_in(code: str, factory: str) -> str:
    """As one or two sentences of a message."""
    name = get_lang(code).name
    if find_built_in(code, factory):
        return "The built-in ones need the default model, scheme and suggester."
    if weights_folder(code):
        return f"{name} has none for {factory}, but it has some for {_TAGGER}."
    if get_lang(code).dictionary:
        return (
            f"Those for {name} are a package of their own: in a clone of spacy-vmwe, run "
            f"`pip install ./languages/{code}`."
        )
    return "None are built in for this language."


def _rounded(values: np.ndarray) -> Any:
    if values.size < _LEAST_ROUNDED:
        return values.astype("float16")
    steps = np.maximum(values.std(axis=0) * _STEP, np.abs(values).max(axis=0) / 127) + 1e-12
    return {"steps": steps, "counts": (values / steps).round().astype("int8")}


def _expanded(stored: Any) -> np.ndarray:
    if isinstance(stored, dict):
        return stored["counts"] * stored["steps"]
    return stored.astype("float32")
