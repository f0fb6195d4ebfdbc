"""Reading text, compressed or not, and writing so that a failure leaves nothing half done."""

import gzip
import io
import lzma
import os
import shutil
import stat
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO

from .errors import VmweError
from .ownership import PIPELINE, FolderKind

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"
BOM = "\ufeff"
# Room for a photograph in base64.
MAX_LINE_CHARACTERS = 50_000_000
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


def read_lines(path: StrPath, encoding: str = "utf-8", option: str = "--encoding") -> Iterator[str]:
    """Stream a file's lines exactly as they are, with their endings and any byte order mark.

    option: how the user names this file's encoding.
    """
    done = 0
    with open_bytes(path) as file, _as_text(file, encoding) as text:
        try:
            for line in iter(partial(text.readline, MAX_LINE_CHARACTERS + 1), ""):
                if len(line) > MAX_LINE_CHARACTERS:
                    limit = f"longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
                    raise line_error(path, done + 1, limit)
                if "\0" in line:
                    raise _encoding_error(
                        path, done + 1, f"holds a NUL, so is not {encoding} text", option
                    )
                done += 1
                yield line
        except UnicodeError as error:
            # The decoder works a block ahead of the lines handed out.
            block = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            raise _encoding_error(
                path, done + block.count(b"\n") + 1, f"not {encoding} text", option
            ) from None


def line_error(path: StrPath, line: int, cause: str) -> VmweError:
    return VmweError(f"{display_name(path)}, line {line}: {cause}.")


def _encoding_error(path: StrPath, line: int, cause: str, option: str) -> VmweError:
    advice = f"Name the file's encoding with {option}, such as cp1252 or utf-16"
    return line_error(path, line, f"{cause}. {advice}")


def shards(path: StrPath) -> list[Path]:
    """The `.spacy` files in a folder. Any other path stands for itself."""
    return sorted(Path(path).rglob("*.spacy")) if os.path.isdir(path) else [Path(path)]


def refuse_overwriting(inputs: Iterable[StrPath], outputs: Iterable[StrPath]) -> None:
    """Stop if an output is or holds an input, under any name. `-` may be a redirected file."""
    read = {file for path in inputs for file in (Path(path), *shards(path))}
    taken = {_identity(path, sys.stdin) for path in read} - {None}
    for output in outputs:
        if _identity(output, sys.stdout) in taken:
            name = "Standard output" if str(output) == STANDARD_STREAM else output
            raise VmweError(f"{name} is also an input, and would be lost. Name another output.")
        if os.path.isdir(output):
            folder = Path(output).resolve()
            if held := [
                path for path in read if path.exists() and folder in path.resolve().parents
            ]:
                raise VmweError(f"{output} holds the input {min(held)}. Name another output.")


def _identity(path: StrPath, stream: IO[str]) -> tuple[int, int] | None:
    """None for what is missing, and for a pipe or a terminal, where nothing is lost."""
    try:
        status = os.stat(stream.fileno() if str(path) == STANDARD_STREAM else path)
    except (OSError, AttributeError):
        # A closed standard stream is None.
        return None
    is_stored = stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)
    return (status.st_dev, status.st_ino) if is_stored else None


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


def _writable(path: StrPath) -> Path:
    """The path behind any links."""
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise VmweError(f"{path} is read-only.")
    return target


@contextmanager
def replacement(path: StrPath, name: str = "new") -> Iterator[Path]:
    """Yield a place, called `name`, for a file that replaces `path` only on success."""
    target = _writable(path)
    with _scratch_beside(target) as scratch:
        yield scratch / name
        if target.exists():
            shutil.copymode(target, scratch / name)
        os.replace(scratch / name, target)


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
        with replacement(path) as new, open(new, "wb") as raw:
            with _through_compression(raw, path, "wb") as file:
                yield file
            raw.flush()
            os.fsync(raw.fileno())


@contextmanager
def atomic_file(path: StrPath, encoding: str = "utf-8") -> Iterator[TextIO]:
    """`atomic_bytes` for text. Line endings are written as given; `-` is standard output."""
    with atomic_bytes(path) as file, _as_text(file, encoding) as text:
        yield text


@contextmanager
def atomic_directory(path: StrPath, kind: FolderKind = PIPELINE) -> Iterator[Path]:
    """Yield an empty folder whose files replace our earlier ones in `path`, only on success.

    A user's files there stay. A folder with none of ours, or an edited one, is refused on entry.
    """
    target = _writable(path)
    if target.exists() and any(target.iterdir()) and not kind.own_files(target):
        raise VmweError(
            f"{path} is not from an earlier run, and its files would be lost. Name a new folder."
        )
    if Path.cwd().is_relative_to(target):
        raise VmweError(f"{path} holds the working directory. Name a new folder.")
    with _scratch_beside(target) as scratch:
        new = scratch / "new"
        new.mkdir()
        yield new
        kind.write_record(new)
        try:
            if target.exists():
                _exchange_files(target, new, kind, scratch)
            else:
                new.rename(target)
        except (VmweError, OSError) as error:
            # The new folder may have taken hours to make.
            kept = new.rename(scratch.with_name(scratch.name[1:].replace(".partial-", ".new-")))
            raise VmweError(f"{path} is unchanged, and the output is in {kept}: {error}") from None


def _exchange_files(target: Path, new: Path, kind: FolderKind, scratch: Path) -> None:
    """File by file, so that a user's never move. The record is the last out and the first in."""
    old_files, record = kind.own_files(target), kind.record_in(new)
    new_entries = [record, *sorted(set(new.rglob("*")) - {record})]
    with ExitStack() as undo:
        for number, path in enumerate(old_files):
            undo.callback(_move_back, scratch / str(number), path)
            path.rename(scratch / str(number))
        folders = {folder for path in old_files for folder in path.parents}
        for folder in sorted(folders - {target, *target.parents}, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        for entry in new_entries:
            path = target / entry.relative_to(new)
            if entry.is_dir() and path.is_dir() and not path.is_symlink():
                continue
            if os.path.lexists(path):
                raise VmweError(f"{path} is in the way.")
            if entry.is_dir():
                path.mkdir()
                undo.callback(path.rmdir)
            else:
                undo.callback(_move_back, path, entry)
                entry.rename(path)
        undo.pop_all()


def _move_back(moved: Path, origin: Path) -> None:
    if moved.exists():
        origin.parent.mkdir(parents=True, exist_ok=True)
        moved.rename(origin)
