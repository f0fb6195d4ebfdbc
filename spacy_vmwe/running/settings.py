"""How to read the inputs and write the results."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from ..core.errors import VmweError
from ..core.files import extension
from ..spans import DEFAULT_KEY


class InputFormat(str, Enum):
    text = "text"
    cupt = "cupt"
    parsemetsv = "parsemetsv"
    spacy = "spacy"
    html = "html"
    markdown = "markdown"
    srt = "srt"
    vtt = "vtt"
    csv = "csv"
    tsv = "tsv"
    jsonl = "jsonl"

    @property
    def is_corpus(self) -> bool:
        return self in (InputFormat.cupt, InputFormat.parsemetsv, InputFormat.spacy)

    @property
    def has_columns(self) -> bool:
        return self in (InputFormat.csv, InputFormat.tsv, InputFormat.jsonl)

    @property
    def default_output(self) -> "OutputFormat":
        return OutputFormat.cupt if self.is_corpus else OutputFormat.text


class OutputFormat(str, Enum):
    text = "text"
    jsonl = "jsonl"
    csv = "csv"
    cupt = "cupt"
    html = "html"

    @property
    def extension(self) -> str:
        return ".txt" if self == OutputFormat.text else f".{self.value}"


_ALIASES = {".json": ".jsonl", ".ndjson": ".jsonl", ".htm": ".html", ".conllup": ".cupt"}


def format_by_name(output: str, formats: Sequence[OutputFormat]) -> OutputFormat | None:
    """The one of these that an output's extension asks for. None if it has no extension."""
    if not (asked := extension(output)):
        return None
    known = {kind.extension: kind for kind in formats}
    if kind := known.get(_ALIASES.get(asked, asked)):
        return kind
    raise VmweError(
        f"Cannot write {asked} files. End the output's name in one of {', '.join(known)}, "
        "or choose its content with --format."
    )


@dataclass(frozen=True)
class Settings:
    input_format: InputFormat | None = None
    #: None chooses by the input: cupt for a corpus, text for text.
    output_format: OutputFormat | None = None
    encoding: str = "utf-8"
    by_line: bool = False
    colour: bool = False
    column: str | None = None
    #: Whether a corpus's own expressions are wanted, and their span group in a `.spacy` file.
    keep_existing: bool = False
    spans_key: str = DEFAULT_KEY
