"""Finding the words of known phrases near each other, in any order and with gaps."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice, product

Phrase = tuple[str, ...]

# Readings of one phrase around one anchor word; it keeps hostile input linear.
_MOST_READINGS = 4
_STRETCH = 48


class PhraseIndex:
    """Phrases filed under their two longest words, which tend to be their rarest."""

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self.phrases = phrases
        self._index: dict[str, dict[str, list[tuple[int, int]]]] = {}
        for number, phrase in enumerate(phrases):
            slots = sorted(range(len(phrase)), key=lambda slot: -len(phrase[slot]))
            anchor, second = slots[0], slots[min(1, len(slots) - 1)]
            filed = self._index.setdefault(phrase[anchor], {})
            filed.setdefault(phrase[second], []).append((number, anchor))

    def find(
        self, *spellings: Sequence[str], reach: int, choices: int = 1, ordered: bool = False
    ) -> list[tuple[int, tuple[int, ...]]]:
        """Match in one sentence, returning phrase numbers with a position for each phrase word.

        spellings: the sentence once for each way in which its words may match.
        reach: how far a word may stand from the phrase's longest word.
        choices: how many of the nearest occurrences of each word to try.
        ordered: keep each word on its own side of the longest word.
        """
        length = len(spellings[0])
        if length <= 2 * (_STRETCH + reach):
            return self._find(spellings, range(length), reach, choices, ordered)
        # A very long sentence holds the words of nearly every phrase, so it is read in stretches.
        found = []
        for start in range(0, length, _STRETCH):
            left, right = max(0, start - reach), start + _STRETCH + reach
            part = [spelling[left:right] for spelling in spellings]
            anchors = range(start - left, start - left + _STRETCH)
            for number, reading in self._find(part, anchors, reach, choices, ordered):
                found.append((number, tuple([left + at for at in reading])))
        return sorted(found, key=lambda match: match[0])

    def _find(
        self,
        spellings: Sequence[Sequence[str]],
        anchors: range,
        reach: int,
        choices: int,
        ordered: bool,
    ) -> list[tuple[int, tuple[int, ...]]]:
        present = set(spellings[0]).union(*spellings[1:])
        hits = [
            hit
            for word in present & self._index.keys()
            for second in present & self._index[word].keys()
            for hit in self._index[word][second]
            if present.issuperset(self.phrases[hit[0]])
        ]
        if not hits:
            return []
        positions = _positions(spellings, {word for hit in hits for word in self.phrases[hit[0]]})
        found = []
        for number, anchor in sorted(hits):
            phrase = self.phrases[number]
            for at in filter(anchors.__contains__, positions[phrase[anchor]]):
                options = [
                    _nearest(positions[word], at, slot - anchor, reach, choices, ordered)
                    for slot, word in enumerate(phrase)
                ]
                for reading in islice(product(*options), _MOST_READINGS):
                    if len(set(reading)) == len(phrase):
                        found.append((number, reading))
        return found


def _positions(spellings: Sequence[Sequence[str]], wanted: set[str]) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {word: [] for word in wanted}
    for spelling in spellings:
        for at, word in enumerate(spelling):
            if word in wanted:
                positions[word].append(at)
    if len(spellings) > 1:
        return {word: sorted(set(places)) for word, places in positions.items()}
    return positions


def _nearest(
    places: list[int], anchor: int, offset: int, reach: int, choices: int, ordered: bool
) -> list[int]:
    """The occurrences closest to where the phrase, written without gaps, would have the word."""
    if offset == 0:
        return [anchor]
    expected = anchor + offset
    if len(places) > 2 * choices + 2:
        middle = bisect_left(places, expected)
        places = places[max(0, middle - choices - 1) : middle + choices + 1]
    near = [
        at
        for at in places
        if 0 < abs(at - anchor) <= reach and not (ordered and (at - anchor) * offset < 0)
    ]
    if len(near) > 1:
        near.sort(key=lambda at: abs(at - expected) * (1 if (at - anchor) * offset > 0 else 2))
    return near[:choices]


def tree_breaks(members: Sequence[int], heads: Sequence[int]) -> int:
    """0 if the words form a subtree, 1 if they do with words between, otherwise 2."""
    tops = [i for i in members if heads[i] == i or heads[i] not in members]
    if len(tops) == 1:
        return 0
    return 1 if sum(heads[heads[i]] not in members or heads[i] == i for i in tops) <= 1 else 2
