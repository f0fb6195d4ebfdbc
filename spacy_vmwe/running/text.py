"""Raw text as pieces of bounded size, tidied for the pipeline without losing their offsets."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple
from unicodedata import is_normalized, normalize

from ..corpus.boundaries import SENTENCE_END
from ..files import BOM, line_error

# A paragraph is cut at the first sentence end after PIECE_CHARACTERS. If there is none by
# MAX_PIECE_CHARACTERS it is cut at a line break or, failing that, a space.
PIECE_CHARACTERS = 2_000
MAX_PIECE_CHARACTERS = 200_000
# spaCy's tokenizer takes quadratic time over a run of symbols, so a long one is broken up.
_SYMBOL_RUN = rf"(?P<symbols>(?:(?:[^\w\s{BOM}]|_)[^\W_]?){{100}})(?=\S)"
_UNTIDY = re.compile(rf"[\s{BOM}]{{2,}}|^ |[^\S ]|{BOM}|\w[\u0300-\u036f]{{1,8}}|{_SYMBOL_RUN}")


class Piece(NamedTuple):
    """Some text as written, with the number of characters before it in its source."""

    text: str
    source: str
    offset: int


def read_pieces(lines: Iterable[str], source: str, by_line: bool = False) -> Iterator[Piece]:
    """Paragraphs, in which a line break is just a space, or with `by_line` single lines."""
    held: list[str] = []
    offset = size = 0
    first_line = 1
    for line in chain(lines, [""]):
        held.append(line if held else line.removeprefix(BOM))
        size += len(line)
        ends = by_line or not line.strip()
        if not ends and size < 2 * MAX_PIECE_CHARACTERS:
            continue
        text, start = "".join(held), 0
        while len(text) - start > (0 if ends else MAX_PIECE_CHARACTERS):
            cut = _cut(text, start)
            if cut is None:
                limit = f"over {MAX_PIECE_CHARACTERS:,} characters with no space or sentence end"
                raise line_error(source, first_line + text.count("\n", 0, start), limit)
            if not text[start:cut].isspace():
                yield Piece(text[start:cut], source, offset + start)
            start = cut
        held, offset, size = [text[start:]], offset + start, len(text) - start
        first_line += text.count("\n", 0, start)


def _cut(text: str, start: int) -> int | None:
    limit = start + MAX_PIECE_CHARACTERS
    if stop := SENTENCE_END.search(text, start + PIECE_CHARACTERS, limit):
        return stop.end()
    if len(text) <= limit:
        return len(text)
    breaks = (text.rfind(space, start, limit) for space in "\n\r \t")
    return next((at + 1 for at in breaks if at >= 0), None)


class Tidied:
    """Text with single spaces and composed accents, so that how it was saved changes nothing."""

    def __init__(self, written: str) -> None:
        # From each of `_places` in `text` on, `written` is the matching shift further along.
        self._places, self._shifts = [0], [0]
        self.text = written.rstrip()
        words = self.text.split()
        # Most text needs no change, and these checks are much quicker than the pattern.
        if (
            self.text != " ".join(words)
            or max(map(len, words), default=0) > 100
            or BOM in self.text
            or not is_normalized("NFC", self.text)
        ):
            self.text = _UNTIDY.sub(self._replace, self.text)

    def _replace(self, match: re.Match[str]) -> str:
        old = match[0]
        if match["symbols"]:
            new = old + " "
        elif old[0].isspace() or old[0] == BOM:
            new = " " if old.strip(BOM) and match.start() else ""
        else:
            new = normalize("NFC", old)
        if len(new) != len(old):
            self._shifts.append(self._shifts[-1] + len(old) - len(new))
            self._places.append(match.end() - self._shifts[-1])
        return new

    def locate(self, offset: int) -> int:
        """Where an offset in the tidy text lies in the written one."""
        return offset + self._shifts[bisect_right(self._places, offset) - 1]
