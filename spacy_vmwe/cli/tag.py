"""`spacy-vmwe tag`."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Option

from ..core.errors import VmweError
from ..core.files import STANDARD_STREAM, extension, remove_scratch
from ..core.own_output import own_output
from ..running.cluster import run_on_cluster
from ..running.folder import Job, format_of, plan_jobs
from ..running.loading import PipelineChoice
from ..running.processes import runner
from ..running.settings import InputFormat, OutputFormat, format_by_name
from ..running.writing import tag_sources
from ..spans import DEFAULT_KEY
from .failures import describe
from .options import Force, Output
from .progress import note, progress_bar
from .refusals import refuse_any
from .tagging_options import TaggingOptions, with_tagging_options


@with_tagging_options
def tag(
    options: TaggingOptions,
    keep_existing: Annotated[
        bool, Option("--keep-existing", help="Keep a corpus's expressions, and add to them.")
    ] = False,
    output: Output = STANDARD_STREAM,
    output_format: Annotated[
        OutputFormat | None,
        Option("--format", help="[default: by the output's name, or the input]"),
    ] = None,
    force: Force = False,
    output_dir: Annotated[
        Path | None, Option(metavar="DIR", help="Write one file an input, and skip finished ones.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> None:
    """Find the expressions in documents or in a corpus."""
    to_file = output != STANDARD_STREAM
    refusals = {
        "--scheduler is empty.": scheduler == "",
        "Give --output or --output-dir, not both.": to_file and output_dir,
        "--force needs --output.": force and not to_file,
        "--output-dir needs input files.": output_dir and not options.inputs,
        "--scheduler needs --output-dir.": scheduler and not output_dir,
        "--n-process cannot go with --scheduler.": scheduler and options.n_process > 1,
        "--spans-key needs --keep-existing.": options.spans_key != DEFAULT_KEY
        and not keep_existing,
        "tag cannot write .spacy. Write cupt and convert it.": extension(output) == ".spacy",
    }
    refuse_any(refusals)
    options.check(output)
    to_terminal = not to_file and not output_dir and sys.stdout.isatty()
    colour = to_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    settings = options.settings(
        output_format=output_format or format_by_name(output, list(OutputFormat)),
        colour=colour,
        keep_existing=keep_existing,
    )
    sources = [] if output_dir else options.sources(settings)

    def formats() -> Iterator[InputFormat]:
        if output_dir:
            return (format_of(name, settings) for name in options.names)
        return (source.format for source in sources)

    options.refuse_unused(formats)
    if keep_existing and not any(kind.is_corpus for kind in formats()):
        raise VmweError("--keep-existing is for a corpus. Text has no annotation to keep.")
    choice = options.choice()
    if output_dir:
        jobs = plan_jobs(options.names, output_dir, choice, settings)
        _tag_into(output_dir, jobs, choice, options.n_process, scheduler)
        return
    with (
        own_output(output, force),
        runner(choice, options.n_process) as run,
        progress_bar(hidden=to_terminal) as bar,
    ):
        tag_sources(sources, output, settings, run, bar.update)


def _tag_into(
    folder: Path, jobs: Sequence[Job], choice: PipelineChoice, n_process: int, scheduler: str | None
) -> None:
    """A bad file is reported, and does not stop the others."""
    waiting = [job for job in jobs if not job.is_done]
    failed = 0
    if waiting:
        ended = (
            run_on_cluster(scheduler, waiting, choice)
            if scheduler
            else _run_locally(waiting, choice, n_process)
        )
        with progress_bar("files", len(waiting)) as bar:
            for failure in ended:
                bar.update()
                if failure:
                    failed += 1
                    note(describe(failure))
    remove_scratch(folder, (job.output for job in jobs))
    summary = f"{len(waiting) - failed} tagged, {len(jobs) - len(waiting)} already finished"
    if failed:
        raise VmweError(f"{failed} of {len(jobs)} files failed; {summary}.")
    note(f"Files: {summary}.")


def _run_locally(
    jobs: Sequence[Job], choice: PipelineChoice, n_process: int
) -> Iterator[Exception | None]:
    with runner(choice, n_process) as run, progress_bar() as bar:
        for job in jobs:
            try:
                job.run(run, bar.update)
            except (VmweError, OSError) as error:
                yield error
            else:
                yield None
