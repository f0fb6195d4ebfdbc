"""One output for each input, so that a rerun can skip what is done."""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..errors import VmweError
from ..files import atomic_file, refuse_overwriting, uncompressed_name
from .loading import PipelineChoice
from .processes import Runner
from .settings import OutputFormat, Settings
from .sources import Source
from .writing import default_format, tag_sources


class Job(NamedTuple):
    """`stamp` stands for the input, the pipeline and the settings, as they are now."""

    source: str
    output: Path
    settings: Settings
    stamp: str

    @property
    def stamp_file(self) -> Path:
        return self.output.parent / ".finished" / self.output.name

    @property
    def is_done(self) -> bool:
        stamped = self.stamp_file.exists() and self.stamp_file.read_text() == self.stamp
        return stamped and self.output.exists()

    def run(self, runner: Runner, advance: Callable[[int], object] = int) -> None:
        self._record("started")
        sources = [Source(self.source, self.settings)]
        tag_sources(sources, self.output, self.settings, runner, advance)
        self._record(self.stamp)

    def _record(self, state: str) -> None:
        with atomic_file(self.stamp_file) as file:
            file.write(state)


def plan_jobs(
    inputs: Sequence[str], folder: Path, choice: PipelineChoice, settings: Settings
) -> list[Job]:
    """Name each output after its input. Paths are absolute, for workers in other folders."""
    model = Path(choice.model or "", "meta.json")
    pipeline = _digest(choice, _version(model) if choice.model and model.exists() else None)
    jobs: dict[Path, Job] = {}
    for name in map(os.path.abspath, inputs):
        if not (os.path.isfile(name) or os.path.isdir(name)):
            raise VmweError(f"--output-dir takes files as input, and {name} is not one.")
        kind = settings.output_format or _default_format(name, settings)
        output = folder.absolute() / (uncompressed_name(name).stem + kind.extension)
        if output in jobs:
            raise VmweError(
                f"{jobs[output].source} and {name} would both be written to {output}. "
                "Tag them into different folders."
            )
        chosen = replace(settings, output_format=kind)
        jobs[output] = Job(name, output, chosen, _digest(name, _version(name), pipeline, chosen))
    refuse_overwriting(inputs, jobs)
    for job in jobs.values():
        if job.output.exists() and not job.stamp_file.exists():
            raise VmweError(
                f"{job.output} is not from an earlier run, and would be lost. Name another folder."
            )
    return list(jobs.values())


def _default_format(name: str, settings: Settings) -> OutputFormat:
    try:
        return default_format(Source(name, settings))
    except (VmweError, OSError):
        # An unreadable file fails again in its own job, without stopping the others.
        return OutputFormat.text


def _version(path: str | Path) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_size, status.st_mtime_ns


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
