"""Suggesters propose the word sets that a finder then judges."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np
from spacy.symbols import SCONJ

from ..core.state import State
from ..dictionary.lexicon import Lexicon, TrainingData
from ..spans import get_mentions
from ..text.words import Words
from .conventions import PARTICLE, PRONOUN, Conventions, is_verb_class
from .neighbours import Neighbours
from .tree_patterns import Pattern, PatternIndex, pattern_of

Candidate = tuple[int, ...]


class Suggester(State):
    """Subclass this to propose your own candidates, and register a function that returns it."""

    needs_parse = False
    #: The model's word classes and relations. The finder sets this.
    conventions = Conventions()

    def fit(self, data: TrainingData) -> None:
        """Learn from the corpus. What `stored` returns is saved with the model."""

    def extend(self, data: TrainingData) -> None:
        """Learn from a few more sentences, keeping what was learned before."""

    def stored(self) -> dict[str, Any]:
        return {}

    def __call__(self, words: Words, is_train: bool) -> tuple[list[Candidate], list[Candidate]]:
        """Ascending word indices, each set within one sentence, in two lists.

        The finder judges all of the first. It skips those of the second whose shape was
        frequent in training and never an expression.
        """
        raise NotImplementedError


class PatternSuggester(Suggester):
    """Matches of the training lexicon, and of the expressions' tree patterns or else `Neighbours`.

    min_precision: drop a pattern if a smaller share of its matches were expressions.
    """

    def __init__(self, min_precision: float) -> None:
        self.min_precision = min_precision
        self.lexicons = [Lexicon(choices=2)]
        self.patterns: list[Pattern] = []
        self.neighbours: Neighbours | None = None
        self.prepare()

    def stored(self) -> dict[str, Any]:
        stored = {"lexicons": [each.stored() for each in self.lexicons], "patterns": self.patterns}
        return stored | ({"neighbours": self.neighbours.stored()} if self.neighbours else {})

    def restore(self, fields: dict[str, Any]) -> None:
        self.lexicons = [Lexicon() for _ in fields["lexicons"]]
        for lexicon, stored in zip(self.lexicons, fields["lexicons"]):
            lexicon.restore(stored)
        self.patterns, self.neighbours = fields["patterns"], None
        if "neighbours" in fields:
            self.neighbours = Neighbours()
            self.neighbours.restore(fields["neighbours"])
        self.prepare()

    def prepare(self) -> None:
        self._index = PatternIndex(self.patterns)

    def fit(self, data: TrainingData) -> None:
        words = data.words
        has_lemmas = bool(words.annotated(["LEMMA"]))
        # Without lemmas, the first few letters are the best guess at one.
        self.lexicons = [Lexicon(stem, choices=2) for stem in ((0,) if has_lemmas else (0, 4))]
        for lexicon in self.lexicons:
            lexicon.fit(data, has_lemmas)
        self.patterns, self.neighbours = [], None
        if words.annotated(["DEP"]):
            self.patterns = self._learn_patterns(data)
        else:
            self.neighbours = Neighbours()
            self.neighbours.fit(data, self.conventions)
        self.prepare()

    def extend(self, data: TrainingData) -> None:
        for lexicon in self.lexicons:
            lexicon.extend(data)

    def _learn_patterns(self, data: TrainingData) -> list[Pattern]:
        classes = self.conventions.word_classes(data.words)
        heads, listed = data.words.heads.tolist(), classes.tolist()
        # Patterns are for the expressions that the rest of the corpus would not have taught.
        known = {
            match.indices
            for each in self.lexicons
            for match in each.match(data.words, True)
            if each.buckets[match.entry, match.fold, 0]
        }
        gold = {mention.indices for mention in data.mentions} - known
        seen = Counter(pattern_of(indices, heads, listed) for indices in sorted(gold))
        patterns = [pattern for pattern in seen if pattern]
        matches = Counter(
            number for number, _ in PatternIndex(patterns).find(data.words, self.conventions)
        )
        return [p for at, p in enumerate(patterns) if seen[p] >= self.min_precision * matches[at]]

    def __call__(self, words: Words, is_train: bool) -> tuple[list[Candidate], list[Candidate]]:
        known = [m.indices for lexicon in self.lexicons for m in lexicon.match(words, is_train)]
        if not self.patterns:
            return known, self.neighbours(words, self.conventions) if self.neighbours else []
        return known, [members for _, members in self._index.find(words, self.conventions)]


class ParticleSuggester(Suggester):
    """A verb with a particle, preposition or adverb that depends on it (Nagy and Vincze, 2014).

    neighbours: also take such a word right after the verb or its pronoun, whatever the parse.
    """

    needs_parse = True

    def __init__(self, neighbours: bool) -> None:
        self.neighbours = neighbours

    def __call__(self, words: Words, is_train: bool) -> tuple[list[Candidate], list[Candidate]]:
        classes, heads = self.conventions.word_classes(words), words.heads
        is_verb = is_verb_class(classes)
        is_small = classes == PARTICLE
        has_role = partial(self.conventions.has_role, words)
        direct = has_role("modifiers") | (has_role("small_modifiers") & is_small)
        direct = (direct & is_verb[heads]) | has_role("particles")
        cased = has_role("case_markers") & is_small & is_verb[heads[heads]]
        cased &= has_role("obliques")[heads]
        smalls = [direct.nonzero()[0], cased.nonzero()[0]]
        verbs = [heads[smalls[0]], heads[heads[smalls[1]]]]
        if self.neighbours:
            # Taggers take "for" in "called for him to go" to be a conjunction.
            is_small |= words["POS"] == SCONJ
            next_to = (is_verb[:-1] & is_small[1:]).nonzero()[0]
            split = (is_verb[:-2] & (classes[1:-1] == PRONOUN) & is_small[2:]).nonzero()[0]
            verbs += [next_to, split]
            smalls += [next_to + 1, split + 2]
        pairs = np.sort(np.stack([np.concatenate(verbs), np.concatenate(smalls)], axis=1))
        sentences = words.sentence_of[pairs]
        pairs = pairs[(sentences[:, 0] == sentences[:, 1]) & (pairs[:, 0] != pairs[:, 1])]
        return list(map(tuple, pairs.tolist())), []


class MarkedSuggester(Suggester):
    """The expressions that the docs already hold under `spans_key`, to be accepted or rejected."""

    def __init__(self, spans_key: str) -> None:
        self.spans_key = spans_key

    def __call__(self, words: Words, is_train: bool) -> tuple[list[Candidate], list[Candidate]]:
        marked = words.from_docs(get_mentions(doc, self.spans_key) or () for doc in words.docs)
        return [mention.indices for mention in marked], []
