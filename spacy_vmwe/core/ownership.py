"""Telling the files that we wrote from a user's, which no command may replace."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .errors import VmweError

_BLOCK_BYTES = 1 << 20
_OUR_MODEL = re.compile(r'^factory = "(vmwe_tagger|vmwe_finder|vpc_finder)"', re.MULTILINE)
# What spaCy and its components call their files.
_SAVED_NAME = re.compile(
    r"meta\.json|config\.cfg|tokenizer|strings\.json|vectors(\.cfg)?|key2row|lookups\.bin|cfg|model"
    r"|moves|trees|patterns(\.jsonl)?|phrases\.json|sentencizer\.json|pkuseg_(model|processors)"
)


def file_digest(path: Path) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(_BLOCK_BYTES):
            digest.update(block)
    return digest.hexdigest()


def read_record(path: Path) -> dict[str, Any]:
    """A JSON object. A missing or damaged one is empty, and so vouches for nothing."""
    try:
        record = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def files_under(path: Path) -> Iterator[Path]:
    """A file itself, or those in a folder, through any links, without hidden files and caches."""
    if path.is_file():
        yield path
    elif path.is_dir():
        for entry in sorted(path.iterdir()):
            if not entry.name.startswith((".", "__pycache__")):
                yield from files_under(entry)


def pipeline_files(folder: Path) -> Iterator[Path]:
    """The files in the parts of a saved pipeline, without whatever is kept beside them."""
    components = re.findall(r"^\[components\.([^.\]]+)\]", _config_text(folder), re.MULTILINE)
    # The sentencizer is saved as one JSON file.
    parts = {name + ending for name in components for ending in ("", ".json")}
    for name in sorted(parts | {"meta.json", "config.cfg", "tokenizer", "vocab"}):
        yield from files_under(folder / name)


def _config_text(folder: Path) -> str:
    config = folder / "config.cfg"
    return config.read_text("utf-8", errors="replace") if config.is_file() else ""


def _trained_pipeline_files(folder: Path) -> Iterable[Path]:
    """Only our `train` saves one of our models with these three scores and no others."""
    scores = read_record(folder / "meta.json").get("performance")
    names = " ".join(scores) if isinstance(scores, dict) else ""
    if re.fullmatch(r"(spans_.+)_p \1_r \1_f", names) and _OUR_MODEL.search(_config_text(folder)):
        return [path for path in pipeline_files(folder) if _SAVED_NAME.fullmatch(path.name)]
    return []


class FolderKind(NamedTuple):
    """A kind of output folder. Each folder holds a record of our files and their digests."""

    name: str
    #: Our files in a folder from version 0.1, which kept no record.
    recognise: Callable[[Path], Iterable[Path]]

    def record_in(self, folder: Path) -> Path:
        return folder / f".spacy-vmwe-{self.name}.json"

    def write_record(self, folder: Path) -> None:
        files = (path for path in sorted(folder.rglob("*")) if path.is_file())
        self.record_in(folder).write_text(json.dumps(_digests(files, folder), indent=0))

    def own_files(self, folder: Path) -> list[Path]:
        """The files that we wrote in a folder, given by its real path, with the record last."""
        record = self.record_in(folder)
        digests = read_record(record) or _digests(self.recognise(folder), folder)
        files = {folder / name: digest for name, digest in digests.items()}
        for path in filter(os.path.lexists, files):
            is_here = path.is_file() and path.resolve() == path and path.is_relative_to(folder)
            if not is_here or file_digest(path) != files[path]:
                raise changed_error(path)
        return [path for path in (*files, record) if path.exists()] if files else []


PIPELINE = FolderKind("pipeline", _trained_pipeline_files)


def changed_error(path: Path) -> VmweError:
    return VmweError(
        f"{path} has been changed since it was written, and would be lost. "
        "Move it away, or name another folder."
    )


def _digests(files: Iterable[Path], folder: Path) -> dict[str, str]:
    return {path.relative_to(folder).as_posix(): file_digest(path) for path in files}
