"""Subtrees of word classes that expressions have had, matched against new parses."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy import symbols

from ..text.words import Words
from .conventions import NOUN, PUNCTUATION, VERB, Conventions

# A pattern lists its nodes from the top down as (parent's place, word class, is a member).
Pattern = tuple[tuple[int, int, bool], ...]

_MOST_NODES = 5
_MOST_LINKS = 2
# These two bound the matches at one word, whatever the tree.
_MOST_LIKE_SIBLINGS = 4
_MOST_STEPS = 200


def pattern_of(members: tuple[int, ...], heads: list[int], classes: list[int]) -> Pattern | None:
    """The smallest subtree that holds the members, if it is small enough to recur."""
    paths = []
    for word in members:
        path = [word]
        while heads[path[-1]] != path[-1] and len(path) <= _MOST_NODES:
            path.append(heads[path[-1]])
        paths.append(path)
    top = next((word for word in paths[0] if all(word in path for path in paths)), None)
    if top is None:
        return None
    nodes = {word for path in paths for word in path[: path.index(top) + 1]}
    if len(nodes) > _MOST_NODES or len(nodes) - len(members) > _MOST_LINKS:
        return None
    order, pattern = [top], [(0, classes[top], top in members)]
    for place, parent in enumerate(order):
        children = [word for word in nodes if heads[word] == parent and word != parent]
        for child in sorted(children, key=lambda word: (classes[word], word in members, word)):
            order.append(child)
            pattern.append((place, classes[child], child in members))
    return tuple(pattern)


class _Branch:
    """A trie node: the patterns that end here, and the steps that lead on."""

    def __init__(self) -> None:
        self.endings: list[tuple[int, list[int]]] = []
        self.steps: dict[int, dict[int, _Branch]] = {}


class PatternIndex:
    def __init__(self, patterns: Iterable[Pattern]) -> None:
        self._tops: dict[int, _Branch] = {}
        # For a head's class and a dependent's, whether any pattern joins them.
        self._dependents = np.zeros((PUNCTUATION + 1,) * 2, dtype=bool)
        for number, pattern in enumerate(patterns):
            branch = self._tops.setdefault(pattern[0][1], _Branch())
            for parent, word_class, _ in pattern[1:]:
                self._dependents[pattern[parent][1], word_class] = True
                branch = branch.steps.setdefault(parent, {}).setdefault(word_class, _Branch())
            branch.endings.append((number, [at for at, node in enumerate(pattern) if node[2]]))

    def find(self, words: Words, conventions: Conventions) -> list[tuple[int, tuple[int, ...]]]:
        """Each match's pattern number and members."""
        classes = conventions.word_classes(words)
        children = _children(words, classes, self._dependents, conventions)
        found = []
        for word, word_class in enumerate(classes.tolist()):
            top = self._tops.get(word_class)
            if top is None or not (top.endings or word in children):
                continue
            pending: list[tuple[_Branch, tuple[int, ...]]] = [(top, (word,))]
            for branch, nodes in pending:
                for number, places in branch.endings:
                    found.append((number, tuple(sorted([nodes[place] for place in places]))))
                if len(pending) > _MOST_STEPS:
                    continue
                for place, by_class in branch.steps.items():
                    for child, child_class in children.get(nodes[place], ()):
                        if child_class in by_class and child not in nodes:
                            pending.append((by_class[child_class], (*nodes, child)))
        return found


def _children(
    words: Words, classes: np.ndarray, wanted: np.ndarray, conventions: Conventions
) -> dict[int, list[tuple[int, int]]]:
    """Each word's dependents, nearest first, with three kinds that the tree does not state.

    A conjoined noun also depends on the first noun's head (took a walk and a *shower*), and a
    noun also depends on the verb of its relative clause (the *decision* that we made). A verb's
    neighbours count too, in case the parse is wrong.
    """
    heads, everyone = words.heads, np.arange(len(words))
    conjoined = (conventions.has_role(words, "conjuncts") & (classes == NOUN)).nonzero()[0]
    relative = conventions.has_role(words, "relative_clauses").nonzero()[0]
    verbs = (classes == VERB).nonzero()[0]
    beside = np.concatenate([verbs - 1, verbs + 1]).clip(0, len(words) - 1)
    verbs = np.tile(verbs, 2)
    loose = heads[beside] != verbs
    parents = np.concatenate([heads, heads[heads[conjoined]], relative, verbs[loose]])
    dependents = np.concatenate([everyone, conjoined, heads[relative], beside[loose]])
    real = (parents != dependents) & (words.sentence_of[parents] == words.sentence_of[dependents])
    real &= wanted[classes[parents], classes[dependents]] | (classes[parents] == VERB)
    parents, dependents = parents[real], dependents[real]
    order = np.lexsort((np.abs(parents - dependents), classes[dependents], parents))
    parents, dependents = parents[order], dependents[order]
    groups = parents * 16 + classes[dependents]
    near = np.arange(len(groups)) - groups.searchsorted(groups) < _MOST_LIKE_SIBLINGS
    children: dict[int, Any] = defaultdict(list)
    pairs = zip(dependents[near].tolist(), classes[dependents[near]].tolist())
    for parent, pair in zip(parents[near].tolist(), pairs):
        children[parent].append(pair)
    # A verbal noun may also stand where a pattern has a noun.
    for word in ((classes == VERB) & (words["POS"] == symbols.NOUN)).nonzero()[0].tolist():
        if heads[word] != word and len(siblings := children[heads[word]]) < _MOST_STEPS:
            siblings.append((word, NOUN))
    return children
