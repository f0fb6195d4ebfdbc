"""Features as 64-bit keys, combined a whole array at a time."""

from collections.abc import Iterable

import numpy as np
from spacy.strings import hash_string

_ODD = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(29)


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


def find(known: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Each key's place in `known`, which is sorted and starts with 0; 0 for an unknown key."""
    places = known.searchsorted(keys, side="right") - 1
    places *= known[places] == keys
    return places
