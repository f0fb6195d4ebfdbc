"""Each word's properties as feature keys."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..core.hashing import hash_strings
from ..core.spelling import normalise
from ..core.state import State
from ..dictionary.lexicon import TrainingData
from ..lang.base_forms import base_form
from .conventions import PRONOUN, VERB, Conventions
from .roles import Tree
from .wordnet import MOTION

_OF_LEMMA = ["lemma", "stem", "prefix2", "prefix4", "suffix2", "suffix3", "suffix4", "initial"]
_OF_LEMMA += ["direction", "frequent", "particle", "motion", "sense", "verb sense"]
_ANNOTATED = {"pos": "POS", "tag": "TAG", "morph": "MORPH", "dep": "DEP"}
PROPERTIES = [*_OF_LEMMA, "form", "case", "pronoun", *_ANNOTATED]

_FREQUENT_VERBS = 15
_LONGEST_WORD = 60


class WordProperties(State):
    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self.used: list[str] = []
        self.optional: list[str] = []
        self.inflections: dict[str, str] = {}
        self.base_forms = ""
        self.senses: dict[str, dict[str, int]] = {}
        self.frequent: list[str] = []
        self.particles: list[str] = []
        self.prepare()

    def stored(self) -> dict[str, Any]:
        names = ("used", "optional", "inflections", "base_forms", "senses", "frequent", "particles")
        return {name: getattr(self, name) for name in names}

    def prepare(self) -> None:
        self._described: dict[str, bytes] = {}

    def base(self, lemma: str) -> str:
        lemma = lemma[:_LONGEST_WORD]
        lemma = base_form(self.base_forms, lemma) if self.base_forms else normalise(lemma)
        return self.inflections.get(lemma, lemma)

    def fit(self, data: TrainingData) -> None:
        words = data.words
        self.used = words.annotated(["LEMMA", *_ANNOTATED.values()])
        self.optional = words.patchy(self.used)
        self.inflections, self.senses = dict(data.inflections), dict(data.senses)
        self.base_forms = "" if "LEMMA" in self.used else data.base_forms
        lemmas = np.array(words.map("LEMMA" if "LEMMA" in self.used else "ORTH", self.base), object)
        verbs = Counter(lemmas[self._conventions.word_classes(words) == VERB])
        self.frequent = [verb for verb, _ in verbs.most_common(_FREQUENT_VERBS)]
        particles = Counter(lemmas[self._conventions.has_role(words, "particles")])
        self.particles = [particle for particle, count in particles.items() if count > 1]
        self.prepare()

    def phrase_keys(self, phrase: Sequence[str]) -> np.ndarray:
        return hash_strings(map(self.base, phrase))

    def __call__(self, tree: Tree) -> np.ndarray:
        """Keys of shape (words + 1, PROPERTIES). The last row, for no word, is zero."""
        words = tree.words
        table = np.zeros((len(words) + 1, len(PROPERTIES)), dtype=np.uint64)
        body, classes = table[:-1], tree.classes[:-1]
        forms, form_of = words.types("ORTH")
        lemmas, lemma_of = words.types("LEMMA") if "LEMMA" in self.used else (forms, form_of)
        width = len(_OF_LEMMA)
        body[:, :width] = _stack([self._describe(lemma) for lemma in lemmas])[lemma_of]
        if "" in lemmas:
            bare = words["LEMMA"] == 0
            body[bare, :width] = _stack([self._describe(forms[at]) for at in form_of[bare]])
        body[:, width - 2] = np.where(classes == VERB, body[:, width - 1], body[:, width - 2])
        body[:, width : width + 2] = _stack([_describe_form(f[:_LONGEST_WORD]) for f in forms])[
            form_of
        ]
        body[:, width + 2] = 1 + (classes == PRONOUN)
        for at, attr in enumerate(_ANNOTATED.values(), width + 3):
            if attr in self.used:
                body[:, at] = words[attr]
        return table

    def _describe(self, word: str) -> bytes:
        word = word[:_LONGEST_WORD]
        # Read once, since another thread may empty the cache at any moment.
        if (described := self._described.get(word)) is None:
            if len(self._described) > 100_000:
                self._described.clear()
            lemma = self.base(word)
            parts = [lemma, lemma[:3], lemma[:2], lemma[:4], lemma[-2:], lemma[-3:], lemma[-4:]]
            noun, verb = (self.senses.get(kind, {}).get(lemma, 0) for kind in ("noun", "verb"))
            flags = [
                lemma[:1] == "a",
                lemma in self._conventions.directions,
                lemma in self.frequent,
            ]
            flags += [lemma in self.particles, verb == MOTION]
            numbers = np.array([*(1 + flag for flag in flags), noun, verb], dtype=np.uint64)
            self._described[word] = described = hash_strings(parts).tobytes() + numbers.tobytes()
        return described


@lru_cache(maxsize=1 << 16)
def _describe_form(form: str) -> bytes:
    return hash_strings([normalise(form), "Title" if form.istitle() else "plain"]).tobytes()


def _stack(rows: list[bytes]) -> np.ndarray:
    return np.frombuffer(b"".join(rows), dtype=np.uint64).reshape(len(rows), -1)
