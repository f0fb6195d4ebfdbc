"""Data files that ship in a package: msgpack, compressed as the file's name says."""

from pathlib import Path
from typing import Any

import srsly

from .files import atomic_bytes, open_bytes


def read_packed(path: Path) -> Any:
    with open_bytes(path) as file:
        return srsly.msgpack_loads(file.read())


def write_packed(path: Path, data: Any) -> None:
    with atomic_bytes(path) as file:
        file.write(srsly.msgpack_dumps(data))
