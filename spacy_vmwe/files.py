"""Reading text, compressed or not, and writing so that a failure leaves nothing half done."""

import gzip
import io
import lzma
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO

from .errors import VmweError

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"
BOM = "\ufeff"
MAX_LINE_CHARACTERS = 10_000_000
_COMPRESSORS: dict[str, Callable[..., Any]] = {
    # No name or time in the header, so that equal output is equal bytes.
    ".gz": lambda file, mode: gzip.GzipFile("", mode, 6, file, mtime=0),
    ".xz": lzma.LZMAFile,
}


def uncompressed_name(path: StrPath) -> Path:
    """`a.cupt` for `a.cupt.gz`."""
    path = Path(path)
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSORS else path


def extension(path: StrPath) -> str:
    """`.cupt` for `a.CUPT.gz`."""
    return uncompressed_name(path).suffix.lower()


def display_name(path: StrPath) -> str:
    if str(path) == STANDARD_STREAM:
        return "standard input"
    return os.fsencode(path).decode(errors="replace")


def _through_compression(file: IO[bytes], path: StrPath, mode: str) -> AbstractContextManager[Any]:
    compressor = _COMPRESSORS.get(Path(path).suffix.lower())
    return compressor(file, mode) if compressor else nullcontext(file)


@contextmanager
def open_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a plain, `.gz` or `.xz` file, or standard input for `-`."""
    if str(path) == STANDARD_STREAM:
        yield sys.stdin.buffer
        return
    with open(path, "rb") as raw, _through_compression(raw, path, "rb") as file:
        try:
            yield file
        except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error) as error:
            raise VmweError(f"{path} is damaged or cut short: {error}.") from None


@contextmanager
def _as_text(file: IO[bytes], encoding: str) -> Iterator[TextIO]:
    try:
        text = io.TextIOWrapper(file, encoding, newline="")
    except LookupError:
        raise VmweError(f"Unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    try:
        yield text
    finally:
        if not text.closed:
            text.detach()


def read_lines(path: StrPath, encoding: str = "utf-8") -> Iterator[str]:
    """Stream a file's lines exactly as they are, with their endings and any byte order mark."""
    done = 0
    with open_bytes(path) as file, _as_text(file, encoding) as text:
        try:
            for line in iter(partial(text.readline, MAX_LINE_CHARACTERS + 1), ""):
                if len(line) > MAX_LINE_CHARACTERS:
                    limit = f"longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
                    raise line_error(path, done + 1, limit)
                if "\0" in line:
                    raise _encoding_error(path, done + 1, f"holds a NUL, so is not {encoding} text")
                done += 1
                yield line
        except UnicodeError as error:
            # The decoder works a block ahead of the lines handed out.
            block = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            raise _encoding_error(
                path, done + block.count(b"\n") + 1, f"not {encoding} text"
            ) from None


def line_error(path: StrPath, line: int, cause: str) -> VmweError:
    return VmweError(f"{display_name(path)}, line {line}: {cause}.")


def _encoding_error(path: StrPath, line: int, cause: str) -> VmweError:
    advice = "Name the file's encoding with --encoding, such as cp1252 or utf-16"
    return line_error(path, line, f"{cause}. {advice}")


def refuse_overwriting(inputs: Iterable[StrPath], outputs: Iterable[StrPath]) -> None:
    """Stop if an output is one of the inputs, under any name."""
    taken = set(map(_identity, inputs)) - {None}
    for output in outputs:
        if _identity(output) in taken:
            raise VmweError(f"{output} is also an input, and would be lost. Name another output.")


def _identity(path: StrPath) -> tuple[int, int] | None:
    if not (os.path.isfile(path) or os.path.isdir(path)):
        return None
    status = os.stat(path)
    return status.st_dev, status.st_ino


def remove_scratch(folder: Path, targets: Iterable[Path]) -> None:
    """Remove what killed processes left behind while writing these files of a folder."""
    prefixes = set(map(_scratch_prefix, targets))
    for entry in folder.glob(".*.partial-*"):
        if entry.name[: entry.name.rindex("-") + 1] in prefixes:
            shutil.rmtree(entry, ignore_errors=True)


def _scratch_prefix(target: Path) -> str:
    # File names have a length limit, which the target's may already be near.
    return f".{target.name[:50]}.partial-"


@contextmanager
def _scratch_beside(target: Path) -> Iterator[Path]:
    """A hidden folder on the target's file system, so that moving out of it is atomic."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        scratch = tempfile.mkdtemp(prefix=_scratch_prefix(target), dir=target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    try:
        yield Path(scratch)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def atomic_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """Write a file, compressed if its name says so, that replaces `path` only on success."""
    if str(path) in (STANDARD_STREAM, "/dev/stdout"):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device must be written to, not replaced. A folder fails here.
        with open(path, "wb") as raw:
            yield raw
    else:
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise VmweError(f"{path} is read-only.")
        with _scratch_beside(target) as scratch:
            with open(scratch / "new", "wb") as raw:
                with _through_compression(raw, path, "wb") as file:
                    yield file
                raw.flush()
                os.fsync(raw.fileno())
            if target.exists():
                shutil.copymode(target, scratch / "new")
            os.replace(scratch / "new", target)


@contextmanager
def atomic_file(path: StrPath, encoding: str = "utf-8") -> Iterator[TextIO]:
    """`atomic_bytes` for text. Line endings are written as given; `-` is standard output."""
    with atomic_bytes(path) as file, _as_text(file, encoding) as text:
        yield text


@contextmanager
def atomic_directory(path: StrPath, marker: str = "meta.json") -> Iterator[Path]:
    """Yield an empty folder that replaces `path` only on success.

    Replacing deletes, so a folder with contents must hold `marker`, the sign of an earlier output.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and any(target.iterdir()) and not (target / marker).exists():
        raise VmweError(f"{path} holds other files, which would be lost. Name a new folder.")
    if Path.cwd().is_relative_to(target):
        raise VmweError(f"{path} holds the working directory. Name a new folder.")
    with _scratch_beside(target) as scratch:
        new, old = scratch / "new", scratch / "old"
        new.mkdir()
        yield new
        try:
            if target.exists():
                target.rename(old)
            new.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
