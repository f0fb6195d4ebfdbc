"""An input of any kind as batches of work."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from ..corpus.cupt import EXTENSIONS, parse_cupt
from ..corpus.docbin import read_docbin
from ..corpus.sentence import Sentence
from ..files import BOM, extension, read_lines
from .settings import InputFormat, Settings
from .text import Piece, read_pieces

Batch = list[Piece] | list[Sentence]

BATCH_WORDS = 5_000
_CHARACTERS_A_WORD = 5
_OPENS_CUPT = re.compile(
    rf"{BOM}?(#\s*(global\.columns|(source_)?sent_id|text|newdoc id)\s*=|1(-\d+)?(\t[^\t]+){{9}})"
)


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
        """As the settings say, or else the extension, or else the first line."""
        if self._settings.input_format:
            return self._settings.input_format
        if self._is_literal:
            return InputFormat.text
        if extension(self.name) == ".spacy":
            return InputFormat.spacy
        if extension(self.name) in EXTENSIONS:
            return InputFormat.cupt
        opening = list(islice(self._lines, 1))
        self._lines = chain(opening, self._lines)
        return InputFormat.cupt if _OPENS_CUPT.match("".join(opening)) else InputFormat.text

    def batches(self) -> Iterator[Batch]:
        units: Iterable[Piece | Sentence]
        if self.format == InputFormat.spacy:
            units = read_docbin(self.name, spans_key=None)
        elif self.format == InputFormat.cupt:
            units = parse_cupt(self._lines, self.name)
        else:
            units = read_pieces(self._lines, self.name, self._settings.by_line)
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


def word_count(unit: Piece | Sentence) -> int:
    """For text, an estimate that also holds where words are not spaced."""
    return len(unit.text) // _CHARACTERS_A_WORD + 1 if isinstance(unit, Piece) else len(unit.words)
