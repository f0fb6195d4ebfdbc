"""Entries' wordings, each turned into a pattern only once a text holds one of its words."""

from collections.abc import Iterable, Set

from ..lang import Lang
from .entries import Entry
from .free_patterns import FreePatternMaker
from .index import PhraseIndex
from .notation import Reading
from .patterns import Pattern, PatternMaker


class Wordings:
    """A wording's number is its place in the list, whenever its pattern is made.

    Threads may share this: making a pattern twice does no harm, and it waits until it is filed.
    """

    def __init__(self, lang: Lang, make: PatternMaker | FreePatternMaker) -> None:
        self._lang, self._make = lang, make
        self._readings: list[tuple[Entry, Reading]] = []
        self._waiting: dict[str, list[int]] = {}
        self._index, self._filed = PhraseIndex(), set[int]()
        #: The most words that a reading has.
        self.longest = 0
        #: For the numbers that the index gives: the entry, its pattern, and that pattern fronted.
        self.made: dict[int, tuple[Entry, Pattern, Pattern | None]] = {}

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            for reading in (v for each in entry.readings() for v in self._make.variants(each)):
                number = len(self._readings)
                self._readings.append((entry, reading))
                self.longest = max(self.longest, len(reading))
                for cue in (cues := self._make.cues(reading)):
                    self._waiting.setdefault(cue, []).append(number)
                if not cues:
                    self._file(number)

    def index_for(self, keys: Set[str]) -> PhraseIndex:
        """An index that lacks no wording which these keys could match."""
        for key in self._waiting.keys() & keys:
            for number in self._waiting.get(key, ()):
                if number not in self._filed:
                    self._file(number)
            self._waiting.pop(key, None)
        return self._index

    def patterns(self) -> list[Pattern]:
        self.index_for(set(self._waiting))
        return [self.made[number][1] for number in sorted(self.made)]

    def _file(self, number: int) -> None:
        entry, reading = self._readings[number]
        if (pattern := self._make(reading, entry.category)).parts:
            self.made[number] = entry, pattern, pattern.fronted(self._lang)
            self._index.add(number, tuple([part.key for part in pattern.parts]))
        self._filed.add(number)
