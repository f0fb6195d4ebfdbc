"""Tagging some sources into one output."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from ..core.files import StrPath, atomic_file
from ..corpus.sentence import CUPT_COLUMNS, Sentence
from ..corpus.writing import header_line, reread, separator, with_header
from ..output.escaping import printable
from ..output.page import PAGE_END, page_start
from ..output.spreadsheet import COLUMNS, csv_encoding, csv_rows
from .processes import Runner
from .settings import InputFormat, OutputFormat, Settings
from .sources import Batch, Source, word_count


def tag_sources(
    sources: Sequence[Source],
    output: StrPath,
    settings: Settings,
    run: Runner,
    advance: Callable[[int], object] = int,
) -> None:
    """`advance` is told how many more words have been read."""
    kind = settings.output_format or sources[0].format.default_output
    settings = replace(settings, output_format=kind)
    # A tagged cupt file keeps its encoding, like the rest of it.
    keeps_bytes = kind == OutputFormat.cupt and sources[0].format == InputFormat.cupt
    encoding = csv_encoding(output) if kind == OutputFormat.csv else "utf-8"
    with atomic_file(output, settings.encoding if keeps_bytes else encoding) as file:
        on_terminal = file.isatty() and kind != OutputFormat.text
        for text in _output(sources, settings, run, advance):
            file.write(printable(text, keep="\t\r\n") if on_terminal else text)


def _output(
    sources: Sequence[Source], settings: Settings, run: Runner, advance: Callable[[int], object]
) -> Iterator[str]:
    def batches(source: Source) -> Iterable[Batch]:
        for batch in source.batches():
            first = batch[0]
            # A file without a header must not fall under that of the file before it.
            if isinstance(first, Sentence) and first.first_line == 1 and source is not sources[0]:
                batch[0] = reread(first, with_header(first.lines, first.columns))  # type: ignore[call-overload]
            advance(sum(map(word_count, batch)))
            yield batch

    if settings.output_format == OutputFormat.cupt:
        previous = ""
        for source in sources:
            yield separator(previous)
            if not source.format.is_corpus:
                yield header_line(CUPT_COLUMNS) + "\n"
            previous = ""
            for previous in run(batches(source), settings):
                yield previous
        return
    is_page = settings.output_format == OutputFormat.html
    yield page_start() if is_page else ""
    yield csv_rows([COLUMNS]) if settings.output_format == OutputFormat.csv else ""
    yield from run((batch for source in sources for batch in batches(source)), settings)
    yield PAGE_END if is_page else ""
