"""A language's built-in weights, by factory. Each file states the network that it fits."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly
from thinc.api import Model

from ..core.packed import read_packed, write_packed
from ..lang import get_lang


class BuiltIn(NamedTuple):
    """`FACTORY.xz` holds `cfg` and half-precision weights, and `FACTORY.json` the network."""

    folder: Path
    factory: str

    @property
    def _path(self) -> Path:
        return self.folder / f"{self.factory}.xz"

    def read(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A component's `cfg`, and its weights as `Model.from_dict` takes them."""
        stored = read_packed(self._path)
        cfg = stored["cfg"] | {"architecture": srsly.read_json(self._path.with_suffix(".json"))}
        return cfg, _with_precision(stored["weights"], "float32")

    def write(self, cfg: dict[str, Any], architecture: dict[str, Any], model: Model) -> None:
        srsly.write_json(self._path.with_suffix(".json"), architecture)
        weights = _with_precision(model.to_dict(), "float16")
        write_packed(self._path, {"cfg": cfg, "weights": weights})


def find_built_in(lang: str, factory: str) -> BuiltIn | None:
    folder = get_lang(lang).weights
    return BuiltIn(folder, factory) if folder and (folder / f"{factory}.xz").exists() else None


def _with_precision(weights: dict[str, Any], dtype: str) -> dict[str, Any]:
    params = [
        {name: np.asarray(values, dtype=dtype) for name, values in node.items()}
        for node in weights["params"]
    ]
    return {**weights, "params": params}
