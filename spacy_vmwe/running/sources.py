"""An input of any kind as batches of work."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from ..core.errors import VmweError
from ..core.files import extension, line_error, read_lines
from ..corpus.detection import corpus_format, peek, word_table_line
from ..corpus.docbin import is_docbin, read_docbin
from ..corpus.formats import PARSERS
from ..corpus.sentence import Sentence
from .documents.markup import read_html, read_markdown
from .documents.records import read_json_lines, read_table
from .documents.subtitles import read_subtitles
from .settings import InputFormat, Settings
from .text import Block, Piece, block_pieces, read_pieces

Batch = list[Piece] | list[Sentence]

BATCH_WORDS = 5_000
_CHARACTERS_A_WORD = 5
_DOCUMENTS = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), InputFormat.html),
    **dict.fromkeys((".md", ".markdown"), InputFormat.markdown),
    **dict.fromkeys((".jsonl", ".ndjson"), InputFormat.jsonl),
    ".srt": InputFormat.srt,
    ".vtt": InputFormat.vtt,
    ".csv": InputFormat.csv,
    ".tsv": InputFormat.tsv,
}
# For a pipe, or a file under another name.
_OPENINGS = {
    InputFormat.html: re.compile(r"\s*<(!doctype html|html[\s>])", re.IGNORECASE),
    InputFormat.vtt: re.compile(r"WEBVTT\s"),
    InputFormat.srt: re.compile(r"\s*\d+ *\n[\d:,]+ --> "),
}
_UNREADABLE = {
    "Save it as .txt or .html": ".doc .docx .odt .rtf .pages .pdf .epub .mobi .ppt .pptx .odp",
    "Save it as .csv": ".xls .xlsx .ods .numbers .parquet",
    "Save it as .srt": ".ass .ssa",
    "Unpack it first": ".zip .tar .tgz .7z .rar .bz2 .zst",
    "If it has one object a line, add --input-format jsonl": ".json",
    "To read the text between its tags, add --input-format html": ".xml",
}


def refuse_unreadable(name: str) -> None:
    """Stop at a format that we know by its name, and that would be misread as plain text."""
    kind = extension(name)
    for remedy, extensions in _UNREADABLE.items():
        if kind in extensions.split() and not is_docbin(name):
            raise VmweError(f"Cannot read {kind} files such as {name}. {remedy}.")


class Source:
    """A file, standard input, or `text` under a name. It is opened when needed, and only once."""

    def __init__(self, name: str, settings: Settings, text: str | None = None) -> None:
        self.name, self._settings = name, settings
        self._is_literal = text is not None
        self._lines: Iterator[str] = (
            read_lines(name, settings.encoding) if text is None else iter(text.splitlines(True))
        )

    @cached_property
    def format(self) -> InputFormat:
        """As the settings say, or else the name and the first lines."""
        if self._settings.input_format:
            return self._settings.input_format
        if self._is_literal:
            return InputFormat.text
        if is_docbin(self.name):
            return InputFormat.spacy
        refuse_unreadable(self.name)
        opening, self._lines = peek(self._lines)
        if kind := corpus_format(self.name, opening):
            return InputFormat(kind)
        if document := _DOCUMENTS.get(extension(self.name)):
            return document
        for document, pattern in _OPENINGS.items():
            if pattern.match("\n".join(opening)):
                return document
        if line := word_table_line(opening):
            raise line_error(
                self.name,
                line,
                "this is a table of one word a line, but not cupt, CoNLL-U or parsemetsv. If tabs "
                "part its columns, name them in a first line such as '# global.columns = FORM "
                "XPOS LEMMA'. To tag it as running text, add --input-format text",
            )
        return InputFormat.text

    def batches(self) -> Iterator[Batch]:
        units: Iterable[Piece | Sentence]
        if self.format == InputFormat.spacy:
            key = self._settings.spans_key if self._settings.keep_existing else None
            units = read_docbin(self.name, key)
        elif self.format.value in PARSERS:
            units = PARSERS[self.format.value](self._lines, self.name)
        elif self.format == InputFormat.text:
            units = read_pieces(self._lines, self.name, self._settings.by_line)
        else:
            units = block_pieces(self._blocks(), self.name, self._settings.by_line)
        batch: list = []
        size = 0
        for unit in units:
            batch.append(unit)
            size += word_count(unit)
            if size >= BATCH_WORDS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _blocks(self) -> Iterator[Block]:
        lines, name, settings = self._lines, self.name, self._settings
        match self.format:
            case InputFormat.html:
                return read_html(lines, name)
            case InputFormat.markdown:
                return read_markdown(lines, name)
            case InputFormat.srt | InputFormat.vtt:
                return read_subtitles(lines, name, self.format.value, settings.by_line)
            case InputFormat.jsonl:
                return read_json_lines(lines, name, settings.column)
        delimiters = "\t,;" if self.format == InputFormat.tsv else ",;\t|"
        return read_table(lines, name, settings.column, delimiters)


def word_count(unit: Piece | Sentence) -> int:
    """For text, an estimate that also holds where words are not spaced."""
    return len(unit.text) // _CHARACTERS_A_WORD + 1 if isinstance(unit, Piece) else len(unit.words)
