"""Lowering a candidate's odds by the odds of the candidates that share its words.

With `s` the log-odds, the result is `s[i] - log(1 + sum(exp(s[j] + c[i, j])))` over the rivals
`j`. At c = 0 this is a softmax over exclusive readings. `c` is learned for each kind of pair,
and falls for those that do occur together, as a reflexive verb does inside a longer expression.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model, to_numpy

from ..core.hashing import combine, scramble
from .features import Described

_WEIGHTS = 4096


def Competition() -> Model[tuple[np.ndarray, Described], np.ndarray]:
    attrs = {
        # The few weights of `c` must move as far as the sums of many sparse features do.
        "gain": 5.0,
        # A rival with lower log-odds changes next to nothing.
        "weakest_rival": -4.0,
        "most_rivals": 8,
    }
    return Model("competition", forward, init=init, params={"c": None}, attrs=attrs)


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.set_param("c", model.ops.alloc1f(_WEIGHTS))


def forward(
    model: Model, inputs: tuple[np.ndarray, Described], is_train: bool
) -> tuple[np.ndarray, Callable]:
    odds, described = inputs
    gain, weakest, most = (model.attrs[n] for n in ("gain", "weakest_rival", "most_rivals"))
    own, rival, shared = _pairs(described.members, odds, weakest, most)
    sizes = (described.members >= 0).sum(axis=1)
    same_verb = described.roles[own, 0] == described.roles[rival, 0]
    kind = 1 + (shared == sizes[own]) + 2 * (shared == sizes[rival]) + 4 * same_verb
    shapes = described.unlabelled_shapes
    keys = [
        combine(kind),
        combine(kind, shapes[rival]),
        combine(kind, shapes[own], shapes[rival]),
    ]
    slots = (scramble(np.stack(keys)) >> np.uint64(52)).astype(np.intp)
    c = gain * to_numpy(model.get_param("c"))[slots].sum(axis=0)
    pressure = np.exp(np.minimum(odds[rival] + c, 30), dtype=float)
    total = 1 + np.bincount(own, pressure, len(odds))

    def backprop(d_result: np.ndarray) -> np.ndarray:
        d_pairs = -d_result[own] * pressure / total[own]
        d_c: Any = np.bincount(slots.ravel(), np.tile(gain * d_pairs, len(slots)), _WEIGHTS)
        model.inc_grad("c", model.ops.asarray1f(d_c))
        return d_result + np.bincount(rival, d_pairs, len(odds))

    return odds - np.log(total), backprop


def _pairs(
    members: np.ndarray, odds: np.ndarray, weakest: float, most_a_word: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each candidate with each strong one that it overlaps, and how many words they share."""
    holders, _ = (members >= 0).nonzero()
    words = members[members >= 0]
    strong = (odds[holders] > weakest).nonzero()[0]
    strong = strong[np.lexsort((-odds[holders[strong]], words[strong]))]
    first = words[strong].searchsorted(words)
    counts = np.minimum(words[strong].searchsorted(words, side="right") - first, most_a_word)
    places = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())
    own, rival = np.repeat(holders, counts), holders[strong[places]]
    pairs, shared = np.unique((own * len(odds) + rival)[own != rival], return_counts=True)
    return *np.divmod(pairs, max(len(odds), 1)), shared
