"""Where a sentence ends: at a stop, or at the end of a line that was not merely wrapped."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from spacy.attrs import IS_STOP  # type: ignore[attr-defined]
from spacy.pipeline import Sentencizer
from spacy.vocab import Vocab

from ..lang import get_lang

STOPS = "".join(Sentencizer.default_punct_chars) + "…"
CLOSERS = "\"'”’»)]」』"
_STOP = rf"[{re.escape(STOPS)}]+[{re.escape(CLOSERS)}]*"
_WIDE_STOPS = "。！？｡"
_ENDS_WITH_STOP = re.compile(rf"{_STOP}(?:\s|$)")
_CANDIDATE = re.compile(rf"([^\s{re.escape(STOPS)}]{{0,8}})({_STOP})(\s*)(?=(\S{{1,20}}))")
_LINE = re.compile(r"[^\r\n\u2028]*(?:\r\n?|[\n\u2028]|$)")
_LIST_MARK = re.compile(r"(?:[•◦▪‣*]|[0-9]{1,2}[.)])\s")
_WORD = re.compile(r"\w+")
# A line is judged with this many of its paragraph's lines on either side.
_NEIGHBOURS = 8
# Proportional type leaves full lines of unequal length.
_FULL = 0.8


class Splitter(NamedTuple):
    """is_common: whether a word is so common that only a sentence's start explains its capital."""

    is_common: Callable[[str], bool]
    abbreviations: Collection[str]

    @classmethod
    def for_vocab(cls, vocab: Vocab) -> "Splitter":
        getters = getattr(vocab, "lex_attr_getters", None) or {}
        is_stop = getters.get(IS_STOP, lambda word: False)
        return cls(is_stop, get_lang(vocab.lang or "").abbreviations)

    def ends_at_stop(self, before: str, stop: str, after: str) -> bool:
        """stop: the marks, with any closing quotes, or a token such as "Prof." that holds its own.

        before, after: the words on either side.
        """
        marks = stop.rstrip(CLOSERS)
        is_initial = len(before) == 1 and before.isupper()
        if marks.strip(STOPS) or (marks == "." and (is_initial or before in self.abbreviations)):
            return self.opens(after)
        if after[:1].islower() and marks != ".":
            # A quotation, a pause or a name such as "Yahoo!" lies inside its sentence.
            is_name = before[:1].isupper() and not self.is_common(before.lower())
            return marks == stop and marks.strip(".…") != "" and not is_name
        return True

    def opens(self, word: str) -> bool:
        """Whether only the start of a sentence explains the word's capital."""
        return len(word) > 1 and word.istitle() and self.is_common(word.lower())

    def line_starts(self, text: str) -> Iterator[int]:
        """The offsets of the lines that begin a sentence because of how the text is laid out."""
        paragraph: list[tuple[int, str]] = []
        for match in _LINE.finditer(text + "\n"):
            if line := match[0].strip():
                paragraph.append((match.start(), line))
            elif paragraph:
                lines = [line for _, line in paragraph]
                for at, (offset, _) in enumerate(paragraph):
                    if offset and (not at or self._starts_afresh(lines, at)):
                        yield offset
                paragraph = []

    def _starts_afresh(self, lines: list[str], at: int) -> bool:
        previous, line = lines[at - 1], lines[at]
        if _ENDS_WITH_STOP.search(previous[-1:]) or previous.endswith((",", "-", "\xad")):
            return False
        near = lines[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
        width = max(map(len, near))

        def is_full(above: str, below: str) -> bool:
            return len(above) + 1 + len(below.partition(" ")[0]) > _FULL * width

        if len(near) > 3 and median(each.count(" ") for each in near) > 1:
            unstopped = [(a, b) for a, b in pairwise(near) if a[-1] not in STOPS + CLOSERS]
            is_ragged = 3 * sum(is_full(*pair) for pair in unstopped) < 2 * len(unstopped)
            if is_ragged and len(unstopped) > 2:
                return True
        if _LIST_MARK.match(line):
            return not is_full(previous, line) or sum(bool(_LIST_MARK.match(x)) for x in near) > 1
        if not (word := _WORD.search(line)) or word[0].islower():
            return False
        if previous.isupper() and line.isupper():
            return False
        continued = sum(each[0].islower() for each in near[1:])
        if 4 * continued < len(near) and not any(map(_ENDS_WITH_STOP.search, near)):
            return len(near) > 2 or self.opens(word[0])
        # A heading, above its paragraph.
        return not is_full(previous, line) and self.opens(word[0])


class _ShortWords:
    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and len(word) < (7 if word.istitle() else 5)


# Before a text is tokenized its language is unknown, and any short word may be an abbreviation.
_CAUTIOUS = Splitter(lambda word: False, _ShortWords())  # type: ignore[arg-type]


def sure_sentence_start(text: str, start: int, end: int) -> int | None:
    """The first offset in a range at which a sentence begins, whatever the language."""
    for match in _CANDIDATE.finditer(text, start, end):
        before, stop, space, after = match.groups()
        is_whole = match.start() > start and not after[0].islower()
        if stop[0] in _WIDE_STOPS or (
            is_whole and space and _CAUTIOUS.ends_at_stop(before, stop, after)
        ):
            return match.end()
    return None
