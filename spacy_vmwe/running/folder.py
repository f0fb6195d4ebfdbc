"""One output for each input, so that a rerun can skip what is done."""

import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import VmweError
from ..core.files import atomic_file, refuse_overwriting, replacement, shards, uncompressed_name
from ..core.ownership import changed_error, file_digest, read_record
from .fingerprint import digest, file_version
from .loading import PipelineChoice
from .processes import Runner
from .settings import InputFormat, Settings
from .sources import Source
from .writing import tag_sources


class Job(NamedTuple):
    """`stamp` stands for the input, the pipeline and the settings, as they are now."""

    source: str
    output: Path
    settings: Settings
    stamp: str

    @property
    def record_file(self) -> Path:
        """Holds the output's source, stamp and digest. One file a job needs no lock."""
        return self.output.parent / ".finished" / self.output.name

    @property
    def is_done(self) -> bool:
        return read_record(self.record_file).get("stamp") == self.stamp and self.output.exists()

    def run(self, runner: Runner, advance: Callable[[int], object] = int) -> None:
        with replacement(self.output) as new:
            tag_sources([Source(self.source, self.settings)], new, self.settings, runner, advance)
            written = file_digest(new)
            # Whenever this process dies, the record vouches for the file that is in place.
            self._record(None, [written, self.replaceable_digest()])
        self._record(self.stamp, [written])

    def replaceable_digest(self) -> str | None:
        """That of any earlier output. Stop unless we wrote it, as it is, for this input."""
        if not os.path.lexists(self.output):
            return None
        record = read_record(self.record_file) or self._record_from_bare_stamp()
        if not (record and self.output.is_file()):
            raise VmweError(
                f"{self.output} is not from an earlier run, and would be lost. Name another folder."
            )
        if set(record["source"]).isdisjoint(self._source_names()):
            raise VmweError(
                f"{self.output} is the result for {record['source'][0]}, and {self.source} would "
                "replace it. Tag them into different folders."
            )
        if (present := file_digest(self.output)) not in record["digests"]:
            raise changed_error(self.output)
        return present

    def _record(self, stamp: str | None, digests: list[str | None]) -> None:
        with atomic_file(self.record_file) as file:
            json.dump({"source": self._source_names(), "stamp": stamp, "digests": digests}, file)

    def _source_names(self) -> list[str]:
        """From the root and from the output, so that the two can be moved together."""
        source = Path(self.source).parent.resolve() / Path(self.source).name
        names = [str(source)]
        # No path leads from one Windows drive to another.
        with suppress(ValueError):
            names.append(os.path.relpath(source, self.output.parent.resolve()))
        return names

    def _record_from_bare_stamp(self) -> dict[str, Any]:
        """Version 0.1 wrote only a stamp, just after the output."""
        stamp = self.record_file
        if not (stamp.is_file() and self.output.is_file()):
            return {}
        if not re.fullmatch(rb"[0-9a-f]{64}", stamp.read_bytes()):
            return {}
        is_edited = self.output.stat().st_mtime_ns > stamp.stat().st_mtime_ns
        digests = [] if is_edited else [file_digest(self.output)]
        return {"source": self._source_names(), "digests": digests}


def plan_jobs(
    inputs: Sequence[str], folder: Path, choice: PipelineChoice, settings: Settings
) -> list[Job]:
    """Name each output after its input. Paths are absolute, for workers in other folders."""
    pipeline = digest(choice)
    jobs: dict[Path, Job] = {}
    for name in map(os.path.abspath, inputs):
        if not (os.path.isfile(name) or os.path.isdir(name)):
            raise VmweError(f"--output-dir takes files as input, and {name} is not one.")
        kind = settings.output_format or format_of(name, settings).default_output
        output = folder.absolute() / (uncompressed_name(name).stem + kind.extension)
        if output in jobs:
            raise VmweError(
                f"{jobs[output].source} and {name} would both be written to {output}. "
                "Tag them into different folders."
            )
        chosen = replace(settings, output_format=kind)
        versions = [(str(path), file_version(path)) for path in shards(name) if path.exists()]
        jobs[output] = Job(name, output, chosen, digest(versions, pipeline, chosen))
    refuse_overwriting(inputs, jobs)
    for job in jobs.values():
        if not job.is_done:
            job.replaceable_digest()
    return list(jobs.values())


def format_of(name: str, settings: Settings) -> InputFormat:
    # Reading the start of a pipe would wait for it. `plan_jobs` refuses one.
    if os.path.isfile(name) or os.path.isdir(name):
        # An unreadable file fails again in its own job, without stopping the others.
        with suppress(VmweError, OSError):
            return Source(name, settings).format
    return InputFormat.text
