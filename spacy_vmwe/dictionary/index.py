"""Finding the words of known phrases near each other, in any order and with gaps."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from itertools import islice, product

Phrase = tuple[str, ...]

# Readings of one phrase around one anchor word; it keeps hostile input linear.
_MOST_READINGS = 4
_STRETCH = 48


class PhraseIndex:
    """Phrases filed under their two longest words, which tend to be their rarest."""

    def __init__(self, phrases: Sequence[Phrase] = ()) -> None:
        self.phrases: dict[int, Phrase] = {}
        self._index: dict[str, dict[str, list[tuple[tuple[int, int], frozenset[str]]]]] = {}
        for number, phrase in enumerate(phrases):
            self.add(number, phrase)

    def add(self, number: int, phrase: Phrase) -> None:
        self.phrases[number] = phrase
        slots = sorted(range(len(phrase)), key=lambda slot: -len(phrase[slot]))
        anchor, second = slots[0], slots[min(1, len(slots) - 1)]
        filed = self._index.setdefault(phrase[anchor], {})
        filed.setdefault(phrase[second], []).append(((number, anchor), frozenset(phrase)))

    def present(self, words: Set[str]) -> list[tuple[int, int]]:
        """The phrases whose words are all among these, each with the place of its longest."""
        index = self._index
        return sorted(
            {
                hit
                for word in index.keys() & words
                for second in index[word].keys() & words
                for hit, needed in index[word][second]
                if words >= needed
            }
        )

    def find(
        self, *spellings: Sequence[str], reach: int, choices: int = 1
    ) -> list[tuple[int, tuple[int, ...]]]:
        """Match in one sentence, returning phrase numbers with a position for each phrase word.

        spellings: the sentence once for each way in which its words may match.
        reach: how far a word may stand from the phrase's longest word.
        choices: how many of the nearest occurrences of each word to try.
        """
        found = []
        for left, right, owned in stretches(0, len(spellings[0]), reach):
            part = [spelling[left:right] for spelling in spellings]
            anchors = range(owned.start - left, owned.stop - left)
            for number, reading in self._find(part, anchors, reach, choices):
                found.append((number, tuple([left + at for at in reading]) if left else reading))
        return sorted(found, key=lambda match: match[0])

    def _find(
        self,
        spellings: Sequence[Sequence[str]],
        anchors: range,
        reach: int,
        choices: int,
    ) -> list[tuple[int, tuple[int, ...]]]:
        hits = self.present(set(spellings[0]).union(*spellings[1:]))
        if not hits:
            return []
        positions = _positions(spellings, {word for hit in hits for word in self.phrases[hit[0]]})
        found = []
        for number, anchor in hits:
            phrase = self.phrases[number]
            for at in filter(anchors.__contains__, positions[phrase[anchor]]):
                options = [
                    _nearest(positions[word], at, slot - anchor, reach, choices)
                    for slot, word in enumerate(phrase)
                ]
                for reading in islice(product(*options), _MOST_READINGS):
                    if len(set(reading)) == len(phrase):
                        found.append((number, reading))
        return found


def stretches(start: int, end: int, reach: int) -> Iterator[tuple[int, int, range]]:
    """A very long sentence holds the words of nearly every phrase, so it is read in stretches.

    Each has its bounds, and the words from which matches are to be looked for.
    """
    if end - start <= 2 * (_STRETCH + reach):
        yield start, end, range(start, end)
        return
    for at in range(start, end, _STRETCH):
        yield max(start, at - reach), min(end, at + _STRETCH + reach), range(at, at + _STRETCH)


def _positions(spellings: Sequence[Sequence[str]], wanted: set[str]) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {word: [] for word in wanted}
    for spelling in spellings:
        for at, word in enumerate(spelling):
            if word in wanted:
                positions[word].append(at)
    if len(spellings) > 1:
        return {word: sorted(set(places)) for word, places in positions.items()}
    return positions


def _nearest(places: list[int], anchor: int, offset: int, reach: int, choices: int) -> list[int]:
    """The occurrences closest to where the phrase, written without gaps, would have the word."""
    if offset == 0:
        return [anchor]
    expected = anchor + offset
    if len(places) > 2 * choices + 2:
        middle = bisect_left(places, expected)
        places = places[max(0, middle - choices - 1) : middle + choices + 1]
    near = [at for at in places if 0 < abs(at - anchor) <= reach]
    if len(near) > 1:
        near.sort(key=lambda at: abs(at - expected) * (1 if (at - anchor) * offset > 0 else 2))
    return near[:choices]


def tree_breaks(members: Sequence[int], heads: Sequence[int]) -> int:
    """0 if the words form a subtree, 1 if they do with words between, otherwise 2."""
    tops = [i for i in members if heads[i] == i or heads[i] not in members]
    if len(tops) == 1:
        return 0
    return 1 if sum(heads[heads[i]] not in members or heads[i] == i for i in tops) <= 1 else 2
