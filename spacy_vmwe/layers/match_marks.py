"""What a tagger is told about the dictionary's matches at each word."""

from collections.abc import Sequence

import numpy as np

from ..core.hashing import cached_hash
from ..dictionary.matcher import Match

# The closest match that holds a word gives three features, and the next one.
_SLOTS = 4


def match_marks(n_words: int, matches: Sequence[Match]) -> np.ndarray:
    """Keys of shape (words, slots), zero where there is no match."""
    keys = np.zeros((n_words, _SLOTS), dtype=np.uint64)
    marks: dict[int, list[int]] = {}
    for match in sorted(matches, key=lambda m: (m.departures.bit_count(), -len(m.indices))):
        indices, category = match.indices, cached_hash(match.pattern.category) >> 24
        gap = (indices[-1] - indices[0] + 1 - len(indices)).bit_length()
        for word in indices:
            role = (word == match.verb) + 2 * (word == indices[0]) + 4 * (word == indices[-1])
            shape = ((category << 16) + match.departures) * 8 + role
            if word not in marks:
                extent = (category * 32 + min(gap, 3) * 8 + min(len(indices), 4)) * 8 + role
                marks[word] = [
                    shape,
                    extent,
                    cached_hash(match.entry.headword) ^ (word == match.verb),
                    0,
                ]
            elif not marks[word][-1]:
                marks[word][-1] = shape
    if marks:
        keys[list(marks)] = np.array(list(marks.values()), dtype=np.uint64)
    return keys
