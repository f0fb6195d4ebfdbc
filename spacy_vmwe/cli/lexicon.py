"""`spacy-vmwe lexicon`."""

from enum import Enum
from typing import Annotated

from typer import Option

from ..core.errors import VmweError
from ..core.files import STANDARD_STREAM, atomic_file
from ..core.own_output import own_output
from ..output.escaping import printable
from ..output.spreadsheet import csv_encoding
from ..output.word_list import WordList
from ..output.word_list_views import as_csv, as_page, as_table
from ..running.listing import gather
from ..running.settings import OutputFormat, format_by_name
from ..spans import DEFAULT_KEY
from .options import Force, Output
from .progress import note, progress_bar
from .refusals import refuse_any
from .tagging_options import TaggingOptions, with_tagging_options


class ListFormat(str, Enum):
    text = "text"
    csv = "csv"
    html = "html"


# Each view, and how many uses of one kind it shows.
_VIEWS = {
    OutputFormat.text: (as_table, 3),
    OutputFormat.csv: (as_csv, 0),
    OutputFormat.html: (as_page, 50),
}


@with_tagging_options
def lexicon(
    options: TaggingOptions,
    output: Output = STANDARD_STREAM,
    output_format: Annotated[
        ListFormat | None, Option("--format", help="[default: by the output's name, or text]")
    ] = None,
    force: Force = False,
) -> None:
    """List the expressions in documents or in a corpus, by headword."""
    refuse_any({"--force needs --output.": force and output == STANDARD_STREAM})
    options.check(output)
    named = OutputFormat(output_format) if output_format else format_by_name(output, list(_VIEWS))
    view, most_uses = _VIEWS[named or OutputFormat.text]
    settings = options.settings(keep_existing=True)
    sources, words = options.sources(settings), WordList(most_uses)
    options.refuse_unused(lambda: (source.format for source in sources))
    with own_output(output, force):
        with progress_bar() as bar:
            n_annotated, has_tagged = gather(
                words, sources, settings, options.choice(), options.n_process, bar.update
            )
        if n_annotated and not has_tagged and (unused := options.for_pipeline()):
            raise VmweError(
                f"{unused[0]} does nothing here, as an annotated corpus is listed as it stands. "
                "To list a model's results, run tag first."
            )
        if options.spans_key != DEFAULT_KEY and not n_annotated:
            raise VmweError(f"No doc has the span group {options.spans_key!r}.")
        entries = words.entries()
        with atomic_file(output, csv_encoding(output) if view is as_csv else "utf-8") as file:
            on_terminal = file.isatty()
            for text in view(entries):
                file.write(printable(text, keep="\r\n") if on_terminal else text)
    if not entries:
        note("No expressions were found.")
    if n_annotated and has_tagged:
        note(f"The counts join {n_annotated:,} annotated sentences and what was found in the rest.")
    if view is as_csv and any(any(entry.slips()) for entry in entries):
        note("The corpus has likely slips, which the text and html formats show.")
