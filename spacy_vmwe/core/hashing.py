"""Features as 64-bit keys, combined a whole array at a time."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from .state import State

_ODD = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(29)
#: For the few strings, such as headwords, that are hashed again and again.
cached_hash = lru_cache(maxsize=1 << 16)(hash_string)


def hash_strings(strings: Iterable[str]) -> np.ndarray:
    return np.array([hash_string(string) for string in strings], dtype=np.uint64)


def combine(first: np.ndarray, *rest: np.ndarray) -> np.ndarray:
    """One key for each tuple of values. Order matters, and the arrays broadcast."""
    keys = first.astype(np.uint64, copy=False)
    for values in rest:
        keys = scramble(keys) + values.astype(np.uint64, copy=False)
    return keys


def scramble(keys: np.ndarray) -> np.ndarray:
    """Spread keys out, so that sums of different sets of them differ. Zero stays zero."""
    keys = keys * _ODD
    return (keys ^ (keys >> _SHIFT)) * _ODD


class KeySet(State):
    """Keys numbered from 1 in ascending order. Zero, the absent key, has the number 0."""

    def __init__(self, keys: Any = ()) -> None:
        self.keys = np.union1d(np.asarray(keys, dtype=np.uint64), np.zeros(1, dtype=np.uint64))
        self.prepare()

    def __len__(self) -> int:
        return len(self.keys)

    def stored(self) -> dict[str, Any]:
        return {"keys": self.keys}

    def prepare(self) -> None:
        # A key's leading bits lead straight to its number, or to -1 if several keys share them.
        bits = len(self.keys).bit_length() + 2
        self._shift = np.uint64(64 - bits)
        slots = (self.keys >> self._shift).astype(np.intp)
        self._directory = np.zeros(1 << bits, dtype=np.int32)
        self._directory[slots] = np.arange(len(slots))
        self._directory[slots[1:][slots[1:] == slots[:-1]]] = -1

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Each key's number, or 0 if it is unknown."""
        numbers = self._directory.take((keys >> self._shift).view(np.int64))
        unsure = numbers < 0
        numbers[unsure] = self.keys.searchsorted(keys[unsure], side="right") - 1
        numbers *= self.keys.take(numbers) == keys
        return numbers
