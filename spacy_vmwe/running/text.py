"""Raw text as pieces of bounded size, tidied for the pipeline without losing their offsets."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from operator import itemgetter
from typing import NamedTuple
from unicodedata import is_normalized, normalize

from ..core.files import BOM
from ..core.spelling import TYPESET, plain
from ..text.sentences import STOPS, Splitter, sure_sentence_start

# A paragraph is cut at the first sentence end after PIECE_CHARACTERS. If there is none by
# MAX_PIECE_CHARACTERS it is cut at a line break or, failing that, a space or anywhere.
PIECE_CHARACTERS = 2_000
MAX_PIECE_CHARACTERS = 200_000
# spaCy's tokenizer takes quadratic time between two spaces, so data such as minified JSON gets
# a space at the first symbol after this many characters.
_LONGEST_RUN = 100
_UNTIDY = re.compile(
    rf"(?P<broken>(?<=[^\W\d_])[-\xad] *(?:\r\n?|\n)[ \t]*(?=(?P<rest>[^\W\d_])))"
    rf"|[\s{BOM}]{{2,}}|^ |[^\S ]|[{TYPESET}]|\w[\u0300-\u036f]{{1,8}}"
)
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_LONGEST_RUN + 1},}}")
_SYMBOL = re.compile(r"[!-/:-@\[-`{-~\u2000-\u2bff\u3001-\u303f\uff01-\uff0f\U0001f000-\U0001faff]")
_TYPESET = re.compile(f"[{TYPESET}]")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

#: Where a paragraph, record or cue begins in a block, and the fields that name it in results.
Place = tuple[int, dict[str, str | int]]


class Block(NamedTuple):
    """Text from a document, which no sentence runs out of."""

    text: str
    places: Sequence[Place]


class Piece(NamedTuple):
    """Some text as written, with the number of characters before it in its source or block."""

    text: str
    source: str
    offset: int
    is_first: bool = False
    places: Sequence[Place] = ()

    def place(self, offset: int) -> dict[str, str | int]:
        """The fields that name where an offset in this piece lies."""
        if not self.places:
            return {"offset": self.offset + offset}
        start, fields = self.places[_place_at(self.places, self.offset + offset)]
        # A cue's text is rejoined, so an offset in it would point at nothing.
        return fields if "cue" in fields else {**fields, "offset": self.offset + offset - start}


def _place_at(places: Sequence[Place], offset: int) -> int:
    return bisect_right(places, offset, key=itemgetter(0)) - 1


def block_pieces(blocks: Iterable[Block], source: str, by_line: bool = False) -> Iterator[Piece]:
    """Each block, cut as a text file would be."""
    is_first = True
    for text, places in blocks:
        for piece in read_pieces(
            [text] if text.isprintable() else _LINE.findall(text), source, by_line
        ):
            first, last = (_place_at(places, piece.offset + at) for at in (0, len(piece.text)))
            yield Piece(piece.text, source, piece.offset, is_first, places[first : last + 1])
            is_first = False


def read_pieces(lines: Iterable[str], source: str, by_line: bool = False) -> Iterator[Piece]:
    """Paragraphs, or with `by_line` single lines."""
    held: list[str] = []
    offset = size = 0
    is_first = True
    for line in chain(lines, [""]):
        held.append(line if held else line.removeprefix(BOM))
        size += len(line)
        ends = by_line or not line.strip()
        if not ends and size < 2 * MAX_PIECE_CHARACTERS:
            continue
        text, start = "".join(held), 0
        while len(text) - start > (0 if ends else MAX_PIECE_CHARACTERS):
            cut = _cut(text, start)
            if not text[start:cut].isspace():
                yield Piece(text[start:cut], source, offset + start, is_first)
                is_first = False
            start = cut
        held, offset, size = [text[start:]], offset + start, len(text) - start


def _cut(text: str, start: int) -> int:
    limit = start + MAX_PIECE_CHARACTERS
    if cut := sure_sentence_start(text, start + PIECE_CHARACTERS, limit):
        return cut
    if len(text) <= limit:
        return len(text)
    breaks = (text.rfind(space, start, limit) for space in "\n\r \t")
    return next((at + 1 for at in breaks if at >= 0), limit)


def unwrapped(piece: Piece, splitter: Splitter) -> list[Piece]:
    """The piece, cut at those line breaks that end a sentence. Any that are left are spaces."""
    text = piece.text
    starts = [] if text.rstrip().isprintable() else list(splitter.line_starts(text))
    # In subtitles with no stops, such as lyrics, only a capital shows where a sentence begins.
    if len(piece.places) > 1 and set(text).isdisjoint(STOPS):
        lines = (start - piece.offset for start, _ in piece.places[1:])
        starts = [at for at in lines if splitter.opens(text[at : at + 20].partition(" ")[0])]
    if not starts:
        return [piece]
    cuts = pairwise([0, *starts, len(text)])
    return [piece._replace(text=text[a:b], offset=piece.offset + a) for a, b in cuts]


class _Shifts:
    """From each of `places` in an edited text on, the original is the matching shift further."""

    def __init__(self) -> None:
        self._places, self._shifts = [0], [0]

    def note(self, old_end: int, shrinkage: int) -> None:
        if shrinkage:
            self._shifts.append(self._shifts[-1] + shrinkage)
            self._places.append(old_end - self._shifts[-1])

    def locate(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._places, offset) - 1]


class Tidied:
    """Text with single spaces and plain, whole words, so that how it was set changes nothing."""

    def __init__(self, written: str) -> None:
        self._tidying, self._spacing = _Shifts(), _Shifts()
        self.text = written.rstrip()
        words = self.text.split()
        # Most text needs no change, and these checks are much quicker than the patterns.
        is_plain = self.text.isascii() or (
            is_normalized("NFC", self.text) and not _TYPESET.search(self.text)
        )
        if not is_plain or self.text != " ".join(words):
            self.text = _UNTIDY.sub(self._replace, self.text)
        if max(map(len, words), default=0) > _LONGEST_RUN:
            self.text = _LONG_RUN.sub(self._space_out, self.text)

    def _replace(self, match: re.Match[str]) -> str:
        old = match[0]
        if match["broken"]:
            new = "" if match["rest"].islower() else plain(old[0])
        elif old[0].isspace() or old[0] == BOM:
            new = " " if old.strip(BOM) and match.start() else ""
        else:
            new = normalize("NFC", plain(old))
        self._tidying.note(match.end(), len(old) - len(new))
        return new

    def _space_out(self, match: re.Match[str]) -> str:
        run, cuts = match[0], [0]
        while symbol := _SYMBOL.search(run, cuts[-1] + _LONGEST_RUN - 1, len(run) - 1):
            cuts.append(symbol.end())
            self._spacing.note(match.start() + symbol.end(), -1)
        return " ".join(run[start:end] for start, end in pairwise([*cuts, len(run)]))

    def locate(self, offset: int) -> int:
        """Where an offset in the tidy text lies in the written one."""
        return self._tidying.locate(self._spacing.locate(offset))
