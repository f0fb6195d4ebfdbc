"""A dictionary match as sparse features: its shape, its neighbours and its entry's record."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..core.hashing import cached_hash, hash_strings, scramble
from ..dictionary.matcher import Match
from ..text.words import Words

#: A template joins atoms. Those with `entry` are the record, which a new entry lacks.
TEMPLATES = [
    "entry",
    *(f"entry {atom}" for atom in ("departures", "gap", "after", "before", "verb", "rival")),
    *(f"category {atom}" for atom in ("departures", "known", "last", "verb", "before", "wording")),
    *(f"category last {atom}" for atom in ("after", "gap", "inside")),
    *(f"category {atoms}" for atoms in ("gap size", "size rival", "departures gap", "verb_next")),
]
#: So specific that they can carry a correction to a trained model, and little else.
IN_CONTEXT = ["entry before verb verb_next after"]
_ATOMS = "entry category departures size wording gap rival known".split()  # noqa: SIM905
_ATOMS += ["verb", "last", "before", "after", "verb_next", "inside"]


class MatchTable(NamedTuple):
    """Matches as arrays. `members` is padded with -1."""

    members: np.ndarray
    ends: np.ndarray
    atoms: np.ndarray
    has_content: np.ndarray


def tabulate(words: Words, matches: Sequence[Match], gap_edges: Sequence[int]) -> MatchTable:
    width = max([len(match.indices) for match in matches])
    members = np.array([(match.indices + (-1,) * width)[:width] for match in matches])
    rows = [
        (
            cached_hash(match.entry.headword),
            cached_hash(match.pattern.category),
            match.departures,
            min(len(match.pattern.parts), 5),
            sum([part.gap << 3 * at for at, part in enumerate(match.pattern.parts[:4])]),
            rival,
            match.verb,
            match.last,
            match.pattern.has_content,
        )
        for match, rival in zip(matches, _rivals(matches))
    ]
    *described, rival, verb, last, has_content = np.array(rows, dtype=np.uint64).T
    verb, last = verb.astype(np.intp), last.astype(np.intp)
    first, final = members[:, 0], members.max(axis=1)
    gap = np.searchsorted(gap_edges, final - first + 1 - (members >= 0).sum(axis=1), side="right")
    places = np.stack([verb, last, first - 1, final + 1, verb + 1, final - 1])
    sentences = words.sentence_of[verb]
    is_inside = (words.bounds[sentences] <= places) & (places < words.bounds[sentences + 1])
    keys = words.form_keys[words.types("ORTH")[1][places.clip(0, len(words) - 1)]]
    atoms = np.vstack([*described, gap.astype(np.uint64), rival, rival * 0, keys * is_inside])
    return MatchTable(members, np.stack([verb, last], axis=1), atoms, has_content > 0)


def _rivals(matches: Sequence[Match]) -> list[int]:
    """As bits: whether a match on the same verb has more words, the same words, or ends sooner."""
    by_verb = defaultdict(list)
    for match in matches:
        by_verb[match.verb].append(match)
    kinds = []
    for match in matches:
        kind = 0
        for other in by_verb[match.verb]:
            if other is not match:
                own = set(match.indices)
                is_idiom = other.pattern.has_content
                kind |= (own < set(other.indices)) << is_idiom
                kind |= 4 * (other.indices == match.indices and other.departures < match.departures)
                kind |= 8 * (other.indices[-1] < match.indices[-1] and own.isdisjoint([other.last]))
        kinds.append(kind)
    return kinds


@lru_cache(maxsize=8)
def _compiled(templates: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each template: an odd factor for each atom, a salt, and whether it is a record."""
    factors = np.zeros((len(templates), len(_ATOMS)), dtype=np.uint64)
    for row, template in zip(factors, templates):
        for name in template.split():
            row[_ATOMS.index(name)] = hash_string(f"{template} {name}") | 1
    return factors, hash_strings(templates), factors[:, 0] != 0


def feature_keys(table: MatchTable, templates: Sequence[str], has_record: np.ndarray) -> np.ndarray:
    """Keys of shape (matches, templates). Without `has_record`, a match's record keys are zero."""
    factors, salts, is_record = _compiled(tuple(templates))
    atoms = table.atoms.copy()
    atoms[_ATOMS.index("known")] = has_record
    keys = scramble(scramble(atoms).T @ factors.T + salts)
    return keys * (has_record[:, None] | ~is_record)
