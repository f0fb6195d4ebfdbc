"""An input of any kind as batches of work."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ..core.files import line_error, read_lines
from ..corpus.detection import corpus_format, peek, word_table_line
from ..corpus.docbin import is_docbin, read_docbin
from ..corpus.formats import PARSERS
from ..corpus.sentence import Sentence
from .settings import InputFormat, Settings
from .text import Piece, read_pieces

Batch = list[Piece] | list[Sentence]

BATCH_WORDS = 5_000
_CHARACTERS_A_WORD = 5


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
        opening, self._lines = peek(self._lines)
        if kind := corpus_format(self.name, opening):
            return InputFormat(kind)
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
            units = read_docbin(self.name, spans_key=None)
        elif self.format.value in PARSERS:
            units = PARSERS[self.format.value](self._lines, self.name)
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
