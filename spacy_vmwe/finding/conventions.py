"""The buckets, classes and weights that give a finder's features their meaning.

They are saved with each model, so the values here are only those that new models start from.
"""

from collections.abc import Collection

import numpy as np
from spacy.parts_of_speech import IDS as POS

from ..core.spelling import normalise
from ..core.state import State
from ..lang import all_langs
from ..text.words import Words
from .templates import COUNTED

VERB, AUXILIARY, NOUN, ADJECTIVE, PRONOUN, PARTICLE, DETERMINER, OTHER, PUNCTUATION = range(1, 10)
#: The most dependents of each role that a model may look at.
DEPENDENTS = {"v": 5, "n": 4, "p": 1}


class Conventions(State):
    def __init__(self) -> None:
        #: The universal tags of each word class, from `VERB` on. Any other tag is `OTHER`.
        self.tags = ["VERB", "AUX", "NOUN PROPN", "ADJ", "PRON", "ADP ADV PART", "DET", "", "PUNCT"]
        #: How well each word class suits a role; the first entry is for no word.
        self.as_verb = [-9, 8, 6, 2, 4, 0, 0, 0, 0, 0]
        self.as_content = [0, 1, 1, 3, 2, 0, 0, 0, 0, 0]
        self.distance_edges = [-12, -7, -4, -3, -2, -1, 1, 2, 3, 4, 6, 9, 14]
        self.gap_edges = [1, 2, 3, 4, 6, 10]
        self.dependents, self.counted = dict(DEPENDENTS), dict(COUNTED)
        # A corpus of any language may have been parsed with any family's labels.
        families = [lang.relations for lang in all_langs()]
        self.relations = {
            kind: sorted({label for each in families for label in each.roles.get(kind, "").split()})
            for kind in {kind for each in families for kind in each.roles}
        }
        self.relations = dict(sorted(self.relations.items()))
        self.directions = sorted(set().union(*(lang.directions for lang in all_langs())))
        #: The tagger's share of a score, for the categories named and for any other.
        self.tagger_weights = {"": 0.2}
        #: For a corpus without tags: how its verbs begin. Any other word passes for a noun.
        self.verb_stems: list[str] = []
        self.stem_length = 3
        self.prepare()

    def prepare(self) -> None:
        self._verb_stems = set(self.verb_stems)
        self._class_of = np.full(max(POS.values()) + 1, OTHER)
        for word_class, tags in enumerate(self.tags, VERB):
            self._class_of[[POS[tag] for tag in tags.split()]] = word_class

    def word_classes(self, words: Words) -> np.ndarray:
        """Coarse classes. Verbal nouns and participles count as verbs, as they head expressions."""
        if self.verb_stems:
            return np.array(words.map("ORTH", self._guessed_class), dtype=np.intp)
        classes = self._class_of[words["POS"]]
        verbal = np.array(words.map("MORPH", _has_verb_form), dtype=bool)
        return np.where(verbal & ((classes == NOUN) | (classes == ADJECTIVE)), VERB, classes)

    def _guessed_class(self, form: str) -> int:
        if normalise(form)[: self.stem_length] in self._verb_stems:
            return VERB
        return NOUN if form[0].isalnum() else PUNCTUATION

    def has_role(self, words: Words, kind: str) -> np.ndarray:
        """kind: a key of a language's `Relations.roles`."""
        return has_relation(words, self.relations[kind])

    def tagger_weight(self, category: str) -> float:
        return self.tagger_weights.get(category, self.tagger_weights[""])


def is_verb_class(classes: np.ndarray) -> np.ndarray:
    return (classes == VERB) | (classes == AUXILIARY)


def _has_verb_form(morphology: str) -> bool:
    return "VerbForm=" in morphology


def has_relation(words: Words, relations: Collection[str]) -> np.ndarray:
    labels, inverse = words.types("DEP")
    return np.array([label in relations for label in labels], dtype=bool)[inverse]
