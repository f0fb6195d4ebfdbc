"""What a tagger is told about the lexicon matches around each word."""

import numpy as np

from ..dictionary.index import tree_breaks
from ..dictionary.lexicon import Lexicon, Match
from ..text.words import Words

# The best match that holds a word gives five features, the next two, and one spanning it one.
_SLOTS = 8


def lexicon_features(lexicon: Lexicon, words: Words, parsed: bool, is_train: bool) -> np.ndarray:
    """Keys of shape (words, slots), zero where there is no match."""
    keys = np.zeros((len(words), _SLOTS), dtype=np.uint64)
    matches = lexicon.match(words, is_train)
    if not matches:
        return keys
    heads = words.heads.tolist() if parsed else None
    entries, folds = [match.entry for match in matches], [match.fold for match in matches]
    # Labels are folded into small numbers, so that one integer can hold a whole feature.
    labels = ((lexicon.category_keys[entries] & 0xFFFF) + 1).tolist()
    sources = (lexicon.source_keys[entries] & 0xFFFF).tolist()
    described = [
        (
            _gap(match, lexicon.gap_buckets),
            tree_breaks(match.indices, heads) if heads else 0,
            rate,
            count,
            label,
            source,
            match,
        )
        for match, (count, rate), label, source in zip(
            matches, lexicon.buckets[entries, folds].tolist(), labels, sources
        )
    ]
    described.sort(key=lambda row: 3 * row[1] + row[0] - row[2] - len(row[6].indices))
    first: dict[int, tuple[int, ...]] = {}
    second: dict[int, tuple[int, ...]] = {}
    spanned: dict[int, int] = {}
    for gap, breaks, rate, count, label, source, match in described:
        indices = match.indices
        layout = (gap * 2 + match.in_order) * 4 + breaks
        for i in indices:
            role = 1 + (i == indices[0]) + 2 * (i == indices[-1])
            if i not in first:
                first[i] = (
                    (count * 16 + rate) * 8 + role,
                    layout * 8 + role,
                    (label * 8 + min(len(indices), 4)) * 8 + role,
                    ((rate * 4 + breaks) * 4 + min(gap, 3)) * 8 + role,
                    ((source * 4 + min(gap, 3)) * 8 + min(len(indices), 4)) * 8 + role,
                )
            elif i not in second:
                second[i] = (rate * 8 + role, layout * 8 + role)
        for i in range(indices[0] + 1, indices[-1]):
            if i not in indices:
                spanned.setdefault(i, (rate * 4 + breaks) + 1)
    keys[list(first), :5] = list(first.values())
    if second:
        keys[list(second), 5:7] = list(second.values())
    if spanned:
        keys[list(spanned), 7] = list(spanned.values())
    return keys


def _gap(match: Match, buckets: list[int]) -> int:
    skipped = match.indices[-1] - match.indices[0] + 1 - len(match.indices)
    return buckets[min(skipped, len(buckets) - 1)]
