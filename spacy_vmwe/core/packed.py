"""Data files that ship in a package: xz-compressed msgpack."""

import lzma
from pathlib import Path
from typing import Any

import srsly


def read_packed(path: Path) -> Any:
    return srsly.msgpack_loads(lzma.decompress(path.read_bytes()))


def write_packed(path: Path, data: Any) -> None:
    path.write_bytes(lzma.compress(srsly.msgpack_dumps(data)))
