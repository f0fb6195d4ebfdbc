"""The built-in English weights: xz-compressed msgpack, with parameters at half precision."""

import lzma
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from thinc.api import Model

FOLDER = Path(__file__).parent


def read(name: str) -> Any:
    return srsly.msgpack_loads(lzma.decompress((FOLDER / f"{name}.xz").read_bytes()))


def write(name: str, data: Any) -> None:
    (FOLDER / f"{name}.xz").write_bytes(lzma.compress(srsly.msgpack_dumps(data)))


def read_model(name: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """A component's `cfg`, and its weights as `Model.from_dict` takes them."""
    stored = read(name)
    return stored["cfg"], _with_precision(stored["weights"], "float32")


def read_labels() -> Any:
    """Each model's categories. spaCy asks for them too often to read the weights each time."""
    return srsly.read_json(FOLDER / "labels.json")


def write_model(name: str, cfg: dict[str, Any], model: Model) -> None:
    srsly.write_json(FOLDER / "labels.json", read_labels() | {name: cfg["labels"]})
    write(name, {"cfg": cfg, "weights": _with_precision(model.to_dict(), "float16")})


def _with_precision(weights: dict[str, Any], dtype: str) -> dict[str, Any]:
    params = [
        {name: np.asarray(values, dtype=dtype) for name, values in node.items()}
        for node in weights["params"]
    ]
    return {**weights, "params": params}
