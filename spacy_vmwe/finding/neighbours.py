"""Guessing candidates without a parse: a likely verb with a word near it, or one likely word."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ..core.spelling import normalise
from ..core.state import State
from ..dictionary.lexicon import TrainingData
from ..text.words import Words
from .conventions import PUNCTUATION, Conventions, is_verb_class

# A beginning counts once it has been met with this many different partners or continuations.
_LEAST_PARTNERS, _LEAST_CONTINUATIONS = 2, 3


def verb_stems(data: TrainingData, length: int) -> list[str]:
    """Without tags, an expression's verb is taken to be its word with the most partners."""
    stems, partners = _beginnings(data.words, length), _beginnings(data.words, length + 1)
    expressions = [mention.indices for mention in data.mentions]
    company = _company((stems[i], partners[j]) for each in expressions for i in each for j in each)
    verbs = [max(each, key=lambda i: len(company[stems[i]])) for each in expressions]
    company = _company(
        (stems[verb], partners[i])
        for verb, each in zip(verbs, expressions)
        for i in each
        if i != verb
    )
    return sorted(stem for stem, others in company.items() if len(others) >= _LEAST_PARTNERS)


class Neighbours(State):
    def __init__(self) -> None:
        #: How far from a verb any word is tried, and one that begins like a known member.
        self.near, self.far = 2, 5
        self.member_length, self.prefix_length = 4, 2
        #: How the words of longer expressions begin, and how those of one word do.
        self.members: list[str] = []
        self.prefixes: list[str] = []
        self.prepare()

    def prepare(self) -> None:
        self._members, self._prefixes = set(self.members), set(self.prefixes)

    def fit(self, data: TrainingData, conventions: Conventions) -> None:
        starts = _beginnings(data.words, self.member_length)
        is_verb = is_verb_class(conventions.word_classes(data.words))
        longer = (m.indices for m in data.mentions if len(m.indices) > 1)
        self.members = sorted({starts[i] for each in longer for i in each if not is_verb[i]})
        singles = (starts[m.indices[0]] for m in data.mentions if len(m.indices) == 1)
        company = _company((start[: self.prefix_length], start) for start in singles)
        self.prefixes = sorted(p for p in company if len(company[p]) >= _LEAST_CONTINUATIONS)
        self.prepare()

    def __call__(self, words: Words, conventions: Conventions) -> list[tuple[int, ...]]:
        classes, starts = conventions.word_classes(words), _beginnings(words, self.member_length)
        is_member = np.array([start in self._members for start in starts])
        verbs, offsets = is_verb_class(classes).nonzero()[0], np.arange(-self.far, self.far + 1)
        others = (verbs[:, None] + offsets).clip(0, len(words) - 1)
        is_tried = (others != verbs[:, None]) & (classes[others] != PUNCTUATION)
        is_tried &= words.sentence_of[others] == words.sentence_of[verbs, None]
        is_tried &= is_member[others] | (np.abs(offsets) <= self.near)
        pairs = np.sort(np.stack([verbs[is_tried.nonzero()[0]], others[is_tried]], axis=1))
        length = self.prefix_length
        singles = [(i,) for i, start in enumerate(starts) if start[:length] in self._prefixes]
        return [*map(tuple, pairs.tolist()), *singles]


def _beginnings(words: Words, length: int) -> list[str]:
    return words.map("ORTH", lambda form: normalise(form)[:length])


def _company(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    company = defaultdict(set)
    for word, other in pairs:
        company[word].add(other)
    return company
