"""A single output file, which may replace only an earlier one of ours."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import VmweError
from .files import STANDARD_STREAM, StrPath, atomic_file
from .ownership import file_digest, read_record

_RECORDS = ".spacy-vmwe"


@contextmanager
def own_output(path: StrPath, force: bool = False) -> Iterator[None]:
    """Stop if writing `path` would lose a user's file. Afterwards, record the new one as ours.

    After `--output *.txt`, the shell has made the first input the output. Content cannot tell:
    our cupt looks like anyone's, and a user may have corrected it.
    """
    if str(path) in (STANDARD_STREAM, "/dev/stdout"):
        yield
        return
    target = Path(os.path.realpath(path))
    # One record a file needs no lock.
    record = target.parent / _RECORDS / target.name
    if not force and target.is_file() and target.stat().st_size:
        written = read_record(record).get("digest")
        if not written or written != file_digest(target):
            cause = (
                "has been changed since it was written" if written else "is not from an earlier run"
            )
            raise VmweError(
                f"{path} {cause}, and would be lost. If it is meant as the output, add --force."
            )
    yield
    if target.is_file():
        with atomic_file(record) as file:
            json.dump({"digest": file_digest(target)}, file)
