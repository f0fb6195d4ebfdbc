"""A trainable component as saved: its `cfg` in JSON, and its weights, which `cfg` vouches for."""

import zlib
from typing import Any

import srsly

from ..core.errors import VmweError

FORMAT = 2


def stamped(cfg: dict[str, Any], weights: bytes | None) -> bytes:
    """`cfg` as it is saved beside these weights."""
    checksum = {} if weights is None else {"checksum": zlib.crc32(weights)}
    return srsly.json_dumps(cfg | checksum, indent=2).encode()


def read_cfg(name: str, saved: bytes | None) -> dict[str, Any]:
    return read_json(name, "cfg", saved, {"labels", "calibrated_threshold"})


def read_json(name: str, file: str, saved: bytes | None, keys: set[str]) -> dict[str, Any]:
    """Refuse a newer format before anything else of it is read."""
    if saved is None:
        raise damaged(name, f"its {file} file is missing")
    try:
        stored: Any = srsly.json_loads(saved)
        is_newer = stored.get("format", FORMAT) > FORMAT
        is_whole = is_newer or keys <= stored.keys()
    except (ValueError, TypeError, AttributeError):
        is_whole = False
    if not is_whole:
        raise damaged(name, f"its {file} file cannot be read")
    if is_newer:
        raise VmweError(f"{name} was saved by a newer spacy-vmwe. Upgrade to open it.")
    return stored


def read_weights(name: str, saved: bytes, checksum: int | None) -> dict[str, Any]:
    """The weights as `Model.from_dict` takes them."""
    if checksum not in (None, zlib.crc32(saved)):
        raise damaged(name, "its model file has changed since it was saved")
    try:
        weights: Any = srsly.msgpack_loads(saved)
        return {part: weights[part] for part in ("nodes", "attrs", "params", "shims")}
    except (ValueError, TypeError, KeyError):
        raise damaged(name, "its model file cannot be read") from None


def damaged(name: str, cause: str) -> VmweError:
    return VmweError(f"The saved {name} is damaged: {cause}. Restore it, or train it again.")
