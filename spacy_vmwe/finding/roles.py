"""The words in and around each candidate, by the part that they play.

`v` is the verb, `n` the main content word, `p` the last particle or preposition and `r` another
member. Around them stand `g`, the word that `p` governs, `s` and `o`, the verb's subject and
object, and `h`, its head. `v+1` is the word after the verb; `v/0` its nearest other dependent.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ..core.hashing import combine, scramble
from ..text.words import Words
from .conventions import DEPENDENTS, OTHER, PARTICLE, PUNCTUATION, Conventions
from .suggesters import Candidate

_NEIGHBOURS = (("v", -1), ("v", 1), ("n", -1), ("n", 1), ("p", -1), ("p", 1))
ROLES = ["v", "n", "p", "r", "g", "s", "o", "h"]
ROLES += [f"{role}{offset:+}" for role, offset in _NEIGHBOURS]
ROLES += [f"{role}/{at}" for role, count in DEPENDENTS.items() for at in range(count)]


class Tree:
    """A batch's classes and heads, with one more entry, at index -1, that stands for no word."""

    def __init__(self, words: Words, used: Sequence[str], conventions: Conventions) -> None:
        self.conventions = conventions
        self.words, self.size, self.parsed = words, len(words), "DEP" in used
        has_classes = "POS" in used or conventions.verb_stems
        classes = conventions.word_classes(words) if has_classes else np.full(self.size, OTHER)
        self.classes = np.append(classes, 0)
        self.heads = np.append(words.heads if self.parsed else np.arange(self.size), -1)
        self.relations = self.column(words["DEP"] * np.uint64(self.parsed))

    def column(self, values: np.ndarray) -> np.ndarray:
        return np.concatenate([values.astype(np.uint64), np.zeros(1, dtype=np.uint64)])

    def dependent(self, kind: str) -> np.ndarray:
        """Each word's last dependent of one kind, such as its subject."""
        found = np.full(self.size + 1, -1)
        if self.parsed:
            dependents = self.conventions.has_role(self.words, kind).nonzero()[0]
            found[self.heads[dependents]] = dependents
        return found

    def dependents(self, count: int) -> np.ndarray:
        """Each word's nearest dependents, leaving out punctuation."""
        words = np.arange(self.size)
        words = words[(self.heads[:-1] != words) & (self.classes[:-1] != PUNCTUATION)]
        words = words[np.lexsort((np.abs(self.heads[words] - words), self.heads[words]))]
        parents = self.heads[words]
        ranks = np.arange(len(words)) - parents.searchsorted(parents)
        table = np.full((self.size + 1, count), -1)
        table[parents[ranks < count], ranks[ranks < count]] = words[ranks < count]
        return table


class Layout:
    """Candidates as a matrix of members, padded with -1, and how each member hangs on the verb."""

    def __init__(self, tree: Tree, candidates: Sequence[Candidate]) -> None:
        self.tree = tree
        self.sizes = np.fromiter(map(len, candidates), dtype=np.intp, count=len(candidates))
        filled = np.arange(self.sizes.max(initial=1)) < self.sizes[:, None]
        self.members = members = np.full(filled.shape, -1)
        members[filled] = np.fromiter(chain.from_iterable(candidates), dtype=np.intp)
        heads = tree.heads[members]
        hangs = (heads[:, :, None] == members[:, None, :]).any(axis=2) & (heads != members)
        self.verbs = self._pick(
            np.take(tree.conventions.as_verb, tree.classes[members]) - hangs + 2
        )
        self.links, self.paths = self.relate(members)

    def keep(self, rows: np.ndarray) -> None:
        for name in ("sizes", "members", "verbs", "links", "paths"):
            setattr(self, name, getattr(self, name)[rows])

    def _pick(self, merit: np.ndarray) -> np.ndarray:
        """The member of the highest merit, if that is positive."""
        rows, best = np.arange(len(merit)), merit.argmax(axis=1)
        return np.where(merit[rows, best] > 0, self.members[rows, best], -1)

    def relate(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How words stand to their candidate's verb: without, then with, the relations' labels."""
        tree, verbs = self.tree, self.verbs[:, None]
        heads, verb_heads = tree.heads[words], tree.heads[verbs]
        tests = [words == verbs, heads == verbs, words == verb_heads, tree.heads[heads] == verbs]
        tests += [heads == verb_heads, tree.heads[tree.heads[heads]] == verbs, words == words]
        kinds = np.stack(tests).argmax(axis=0)
        own = np.where(kinds == 2, tree.relations[verbs], tree.relations[words]) * (kinds > 0)
        between = np.where(kinds == 4, tree.relations[verbs], tree.relations[heads]) * (kinds > 2)
        links = ((kinds + 1) * 16 + tree.classes[words]).astype(np.uint64)
        present = words >= 0
        return links * present, combine(links, own, between) * present

    @property
    def unlabelled_shape(self) -> np.ndarray:
        """The members' word classes, and how each hangs on the verb. Templates say `outline`."""
        return scramble(self.links).sum(axis=1)

    @property
    def shape(self) -> np.ndarray:
        """The same, with the relations' labels."""
        return scramble(self.paths).sum(axis=1)

    def distances(self, words: np.ndarray) -> np.ndarray:
        edges = self.tree.conventions.distance_edges
        buckets = 1 + np.searchsorted(edges, words - self.verbs[:, None], side="right")
        return (buckets * (words >= 0)).astype(np.uint64)

    def roles(self) -> np.ndarray:
        """Word indices of shape (candidates, ROLES), with -1 where nothing plays a role."""
        tree, members, v = self.tree, self.members, self.verbs
        classes = tree.classes[members] * (members != v[:, None])
        n = self._pick(np.take(tree.conventions.as_content, classes))
        p = self._pick((classes == PARTICLE) * (members + 1))
        r = self._pick((classes > 0) & (members != n[:, None]) & (members != p[:, None]))
        dependents = tree.dependents(max(DEPENDENTS.values()))
        g = np.where(tree.heads[p] == v, dependents[p, 0], tree.heads[p])
        s, o = (tree.dependent(kind)[v] for kind in ("subjects", "objects"))
        h = np.where(tree.heads[v] == v, -1, tree.heads[v])
        named = {"v": v, "n": n, "p": p}
        centres = np.stack([named[role] for role, _ in _NEIGHBOURS], axis=1)
        beside = centres + [offset for _, offset in _NEIGHBOURS]
        sentences = np.append(tree.words.sentence_of, -1)
        beside[(centres < 0) | (sentences[beside.clip(-1)] != sentences[centres])] = -1
        below = np.hstack([dependents[named[role], :count] for role, count in DEPENDENTS.items()])
        below[(below[:, :, None] == members[:, None, :]).any(axis=2)] = -1
        return np.hstack([np.stack([v, n, p, r, g, s, o, h], axis=1), beside, below])
