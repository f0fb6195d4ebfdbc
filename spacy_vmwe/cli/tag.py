"""`spacy-vmwe tag`."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..core.errors import VmweError
from ..core.files import STANDARD_STREAM, extension, refuse_overwriting, remove_scratch
from ..running.cluster import run_on_cluster
from ..running.fingerprint import fingerprint, model_files
from ..running.folder import Job, format_of, plan_jobs
from ..running.loading import PhraseFile, PipelineChoice
from ..running.processes import runner
from ..running.settings import InputFormat, OutputFormat, Settings
from ..running.sources import Source
from ..running.writing import tag_sources
from .failures import describe
from .options import Encoding
from .progress import note, progress_bar
from .refusals import refuse_any

_FORMATS = {kind.extension: kind for kind in OutputFormat} | {
    ".json": OutputFormat.jsonl,
    ".htm": OutputFormat.html,
    ".conllup": OutputFormat.cupt,
}


def tag(
    inputs: Annotated[
        list[str] | None,
        Argument(metavar="INPUT", help="Text, cupt, CoNLL-U, parsemetsv or .spacy; or -."),
    ] = None,
    text: Annotated[
        str | None, Option("--text", metavar="TEXT", help="Tag this text instead of files.")
    ] = None,
    lang: Annotated[
        str | None, Option(metavar="CODE", help="The text's language, such as de. [default: en]")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME_OR_DIR", help="A pipeline. [default: the built-in one]")
    ] = None,
    phrases: Annotated[
        Path | None, Option(metavar="FILE", help="Your own phrases, one a line.")
    ] = None,
    only_phrases: Annotated[
        bool, Option("--only-phrases", help="Find nothing but those phrases.")
    ] = False,
    only_dictionary: Annotated[
        bool, Option("--only-dictionary", help="Match the dictionary by rule, with no model.")
    ] = False,
    judge_phrases: Annotated[
        bool, Option("--judge-phrases", help="Let the model score those phrases in context.")
    ] = False,
    phrases_encoding: Annotated[
        str, Option(metavar="NAME", help="The encoding of the file of phrases.")
    ] = "utf-8",
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="[default: standard output]")
    ] = None,
    output_dir: Annotated[
        Path | None, Option(metavar="DIR", help="Write one file an input, and skip finished ones.")
    ] = None,
    output_format: Annotated[
        OutputFormat | None,
        Option("--format", help="[default: by the output's name, or the input]"),
    ] = None,
    input_format: Annotated[
        InputFormat | None, Option(help="[default: by the name or the first line]")
    ] = None,
    lines: Annotated[bool, Option("--lines", help="Treat each line as a text of its own.")] = False,
    encoding: Encoding = "utf-8",
    n_process: Annotated[int, Option(min=1, metavar="N", help="The number of processes.")] = 1,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    gpu_id: Annotated[
        int, Option(min=-1, metavar="N", help="The GPU to use, or -1 for none.")
    ] = -1,
) -> None:
    """Find the expressions in text or in a corpus."""
    names = inputs or ([STANDARD_STREAM] if text is None else [])
    # An unset shell variable gives an empty value, which must not pass for the default.
    values = {"--lang": lang, "--model": model, "--output": output, "--scheduler": scheduler}
    refuse_any({f"{option} is empty.": value == "" for option, value in values.items()})
    refusals = {
        "Give files or --text, not both.": inputs and text is not None,
        "Nothing to tag. Give files, --text, or - for standard input.": (
            not inputs and text is None and sys.stdin.isatty()
        ),
        "--text is not valid Unicode.": text and text.encode(errors="ignore").decode() != text,
        "Give --output or --output-dir, not both.": output and output_dir,
        "--output-dir needs input files.": output_dir and not inputs,
        "--scheduler needs --output-dir.": scheduler and not output_dir,
        "--n-process cannot go with --scheduler or --gpu-id.": n_process > 1
        and (scheduler or gpu_id >= 0),
        "--only-phrases needs --phrases.": only_phrases and not phrases,
        "--judge-phrases needs --phrases, and no --only-phrases.": (
            judge_phrases and (only_phrases or not phrases)
        ),
        "--only-dictionary cannot go with --only-phrases or --judge-phrases.": (
            only_dictionary and (only_phrases or judge_phrases)
        ),
        "--phrases-encoding needs --phrases.": phrases_encoding != "utf-8" and not phrases,
        "--phrases and the text cannot both come from standard input.": (
            str(phrases) == STANDARD_STREAM and STANDARD_STREAM in names
        ),
        "--text cannot be read as .spacy.": text is not None and input_format == InputFormat.spacy,
        "tag writes text, jsonl, cupt or html. For .spacy, write cupt and convert it.": (
            output and extension(output) == ".spacy"
        ),
    }
    refuse_any(refusals)
    output = output or STANDARD_STREAM
    for name in set(names) - {STANDARD_STREAM}:
        os.stat(name)
    if model and os.path.isdir(model):
        model = os.path.abspath(model)
    refuse_overwriting([*names, *([phrases] if phrases else []), *model_files(model)], [output])
    listed = PhraseFile.read(phrases, phrases_encoding) if phrases else None
    lang = lang and lang.lower()
    choice = PipelineChoice(
        model,
        listed,
        only_phrases,
        judge_phrases,
        gpu_id,
        fingerprint(model, lang),
        lang,
        only_dictionary,
    )
    to_terminal = output == STANDARD_STREAM and not output_dir and sys.stdout.isatty()
    colour = to_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    output_format = output_format or _FORMATS.get(extension(output))
    settings = Settings(input_format, output_format, encoding, lines, colour)
    if output_dir:
        _refuse_unused(settings, lambda: (format_of(name, settings) for name in names))
        jobs = plan_jobs(names, output_dir, choice, settings)
        _tag_into(output_dir, jobs, choice, n_process, scheduler)
        return
    sources = [Source(name, settings) for name in names] or [Source("text", settings, text)]
    _refuse_unused(settings, lambda: (source.format for source in sources), text)
    with runner(choice, n_process) as run, progress_bar(hidden=to_terminal) as bar:
        tag_sources(sources, output, settings, run, bar.update)


def _refuse_unused(
    settings: Settings,
    formats: Callable[[], Iterable[InputFormat]],
    text: str | None = None,
) -> None:
    """Stop if an option applies to none of the inputs. Finding their formats may open them."""
    if settings.by_line and InputFormat.text not in formats():
        raise VmweError("--lines is for text. A corpus is tagged by its own sentences.")
    if settings.encoding != "utf-8" and (
        text is not None or all(kind == InputFormat.spacy for kind in formats())
    ):
        raise VmweError("--encoding is that of input files, and does nothing for --text or .spacy.")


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
