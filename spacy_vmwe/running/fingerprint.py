"""A pipeline's identity, which changes with anything that could change its results."""

import hashlib
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import spacy

from ..core.ownership import file_digest, files_under, pipeline_files, read_record
from ..lang import get_lang
from ..pipeline.built_in import weights_folder

_PACKAGE = Path(__file__).parent.parent


def fingerprint(model: str | None, lang: str | None = None) -> str:
    """By content, so that it is the same on workers that each have their own installation."""
    files = model_files(model)
    meta: Any = next((read_record(path) for path in files if path.name == "meta.json"), {})
    code = lang or meta.get("lang") or (model or "").partition("blank:")[2]
    folder = None if get_lang(code).weights else weights_folder(code)
    return digest(_software(), _contents([*files, *sorted(folder.glob("*.gz") if folder else ())]))


def model_files(model: str | None) -> list[Path]:
    """The files of a pipeline folder or an installed pipeline."""
    if model and Path(model).is_dir():
        return list(pipeline_files(Path(model)))
    spec = find_spec(model) if model and model.isidentifier() else None
    folders = spec.submodule_search_locations if spec else None
    return [path for folder in folders or () for path in files_under(Path(folder))]


def file_version(path: Path) -> tuple[int, ...]:
    """Copying can keep a file's modification time, but not its change time."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


@cache
def _software() -> str:
    """Our code and built-in weights. Read once, as a process goes on running what it imported."""
    return digest(spacy.__version__, _contents(list(files_under(_PACKAGE))))


def _contents(files: list[Path]) -> list[tuple[str, str]]:
    return [(path.name, _remembered_digest(path, file_version(path))) for path in files]


@lru_cache(maxsize=1000)
def _remembered_digest(path: Path, version: tuple[int, ...]) -> str:
    return file_digest(path)
