"""Sentences laid out step by step, so that recurrences run over many at once without padding."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

WINDOW = 256
MARGIN = 32
_WORDS_AT_ONCE = 8192


class Packing:
    """Windows sorted by falling length: all their first words, then all their second words...

    `steps` holds each step's slice of positions, `source` each position's word, and `mirror`
    the position of the word that stands as far from the window's other end. A word that is in
    two windows is `owned` by one.
    """

    def __init__(self, windows: np.ndarray) -> None:
        """windows: a row of (start, end, owned start, owned end) for each."""
        self.windows = windows = windows[(windows[:, 0] - windows[:, 1]).argsort(kind="stable")]
        lengths = windows[:, 1] - windows[:, 0]
        self.step, self.window = (np.arange(lengths[0])[:, None] < lengths).nonzero()
        self.offsets = self.step.searchsorted(np.arange(lengths[0] + 1))
        self.steps = list(pairwise(self.offsets.tolist()))
        rows = windows[self.window]
        self.source = rows[:, 0] + self.step
        self.mirror = self.offsets[rows[:, 1] - 1 - self.source] + self.window
        self.owned = (rows[:, 2] <= self.source) & (self.source < rows[:, 3])

    @property
    def previous(self) -> np.ndarray:
        """For each position past the first step, the position of the word before it."""
        first = self.offsets[1]
        return self.offsets[self.step[first:] - 1] + self.window[first:]


def windows(bounds: np.ndarray, size: int = WINDOW, margin: int = MARGIN) -> np.ndarray:
    """One window a sentence. A longer sentence gets overlapping windows; nothing is cropped."""
    spans = np.empty((len(bounds) - 1, 4), dtype=np.intp)
    spans[:, 0::2] = bounds[:-1, None]
    spans[:, 1::2] = bounds[1:, None]
    too_long = spans[:, 1] - spans[:, 0] > size
    if not too_long.any():
        return spans
    stride = size - 2 * margin
    pieces = [
        (max(start, at - margin), min(end, at + stride + margin), at, min(end, at + stride))
        for start, end, _, _ in spans[too_long].tolist()
        for at in range(start, end, stride)
    ]
    return np.concatenate([spans[~too_long], np.array(pieces)])


def pack(bounds: np.ndarray) -> Iterator[Packing]:
    """Pack the sentences between `bounds` in groups small enough to bound memory."""
    if bounds[-1] == 0:
        return
    spans = windows(bounds)
    if bounds[-1] <= 2 * _WORDS_AT_ONCE:
        yield Packing(spans)
        return
    groups = (spans[:, 1] - spans[:, 0]).cumsum() // _WORDS_AT_ONCE
    for group in np.split(spans, np.diff(groups).nonzero()[0] + 1):
        yield Packing(group)
