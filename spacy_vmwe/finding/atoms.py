"""The atoms that describe a candidate as a whole."""

import numpy as np

from ..core.hashing import combine, scramble
from .conventions import PUNCTUATION, VERB
from .roles import ROLES, Layout
from .word_properties import PROPERTIES

WHOLE = ["lemmas", "stems", "forms", "outline", "shape", "size", "gap", "adjacent", "order"]
WHOLE += ["commas", "verbs", "object"]
WHOLE += [f"{role}.{relation}" for relation in ("path", "distance") for role in "npr"]
_SUMMED = [PROPERTIES.index(name) for name in ("lemma", "prefix4", "form")]


def whole_atoms(layout: Layout, roles: np.ndarray, table: np.ndarray) -> list[np.ndarray]:
    """One array for each name in `WHOLE`. table: the words' properties."""
    members = layout.members
    first, last = members[:, 0], members.max(axis=1)
    gap = last - first + 1 - layout.sizes
    before_verb = (members < layout.verbs[:, None]) * scramble(layout.links)
    direct_object = roles[:, ROLES.index("o")]
    is_member = (members == direct_object[:, None]).any(axis=1)
    others = roles[:, 1:4]

    def in_gap(word_class: int) -> np.ndarray:
        is_one = layout.tree.classes == word_class
        running = is_one.cumsum()
        count = running[last] - running[first] - is_one[members[:, 1:]].sum(axis=1)
        return 1 + np.minimum(count, 2)

    return [
        *scramble(table[members[:, :, None], _SUMMED]).sum(axis=1).T,
        layout.unlabelled_shape,
        layout.shape,
        layout.sizes,
        1 + np.searchsorted(layout.tree.conventions.gap_edges, gap, side="right"),
        1 + (gap == 0),
        before_verb.sum(axis=1) + np.uint64(1),
        in_gap(PUNCTUATION),
        in_gap(VERB),
        np.where(direct_object < 0, 1, 2 + (direct_object > last) + 2 * is_member),
        *layout.relate(others)[1].T,
        *layout.distances(others).T,
    ]


def rivalry_atoms(layout: Layout, record: np.ndarray, is_listed: np.ndarray) -> np.ndarray:
    """Whether another candidate with this verb has a better record, or is known and longer.

    record: the bucket of each candidate's rate in training, or 0 if it never was an expression.
    """
    verbs, sizes = layout.verbs, layout.sizes
    is_close = layout.members.max(axis=1) - layout.members[:, 0] < sizes + 3
    best, longest = np.zeros((2, layout.tree.size), dtype=np.intp)
    np.maximum.at(best, verbs, record)
    np.maximum.at(longest, verbs, sizes * (((record > 0) | is_listed) & is_close))
    rival = combine(best[verbs] // 3, best[verbs] == record) + np.uint64(1)
    within = 2 + np.sign(longest[verbs] - sizes) + 3 * (longest[verbs] > 0)
    return np.stack([rival, within.astype(np.uint64)])


def screening_keys(layout: Layout, table: np.ndarray) -> np.ndarray:
    """Cheap keys by which to skip a guess: its shape, and each word in its unlabelled shape."""
    lemmas = table[layout.members, PROPERTIES.index("lemma")]
    placed = combine(layout.unlabelled_shape[:, None], layout.links, lemmas) * (layout.members >= 0)
    return np.hstack([layout.shape[:, None], placed])
