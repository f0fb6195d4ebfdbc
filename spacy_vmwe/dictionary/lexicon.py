"""The expressions seen in training, and how often their words really were an expression."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..core.hashing import hash_strings
from ..core.mention import Mention
from ..core.spelling import normalise
from ..core.state import State
from ..lang.base_forms import base_form
from ..text.words import Words
from .index import Phrase, PhraseIndex

FOLDS = 10
_COUNT_EDGES = (1, 2, 3, 5, 10, 30)
_RATE_EDGES = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9)
_CORRECTIONS = "corrections"
_LEAST_REACH, _MOST_REACH = 8, 25


@dataclass
class TrainingData:
    """What a layer may learn from before its weights are trained."""

    words: Words
    mentions: list[Mention]
    #: By the list's name, each phrase's fixed words.
    word_lists: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    inflections: Mapping[str, str] = field(default_factory=dict)
    senses: Mapping[str, dict[str, int]] = field(default_factory=dict)
    #: The language whose base forms stand in for missing lemmas, if it has any.
    base_forms: str = ""


class Match(NamedTuple):
    entry: int
    indices: tuple[int, ...]
    in_order: bool
    fold: int


def describe_counts(
    by_fold: np.ndarray,
    count_edges: Sequence[int] = _COUNT_EDGES,
    rate_edges: Sequence[float] = _RATE_EDGES,
) -> np.ndarray:
    """Bucket counts of shape (item, fold, [annotated, occurred]) as (item, view, [count, rate]).

    View k leaves out fold k and describes that fold's sentences during training: a model shown
    counts that include its own answer learns to trust them blindly. The last view has all folds.
    """
    totals = by_fold.sum(axis=1, keepdims=True, dtype=np.int64)
    counts = np.concatenate([totals - by_fold, totals], axis=1)
    annotated, occurred = counts[..., 0], counts[..., 1]
    rate = 1 + np.searchsorted(rate_edges, (annotated + 0.1) / (occurred + 0.6))
    count = np.searchsorted(count_edges, annotated, side="right")
    return np.stack([count, np.where(occurred > 0, rate, 0)], axis=-1).astype(np.uint8)


def record_views(words: Words, is_train: bool) -> np.ndarray:
    """Which of `describe_counts`' views each word may see. In training it lacks the word's fold."""
    return words.folds(FOLDS)[words.sentence_of] if is_train else np.full(len(words), FOLDS)


class Lexicon(State):
    """Multisets of lemmas, or of forms where the corpus has no lemmas.

    stem: match on this many leading characters, for inflected words without lemmas; 0 for all.
    choices: how many of the nearest occurrences of each word to try.
    """

    def __init__(self, stem: int = 0, choices: int = 1) -> None:
        self.stem, self.choices = stem, choices
        self.attr = "ORTH"
        self.reach = _LEAST_REACH
        self.count_edges, self.rate_edges = list(_COUNT_EDGES), list(_RATE_EDGES)
        #: The bucket of each number of words in a match's gaps, the last for any more.
        self.gap_buckets = [0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 6]
        self.inflections: dict[str, str] = {}
        self.base_forms = ""
        self.phrases: list[Phrase] = []
        self.categories: list[str] = []
        self.sources: list[str] = []
        self.counts = np.zeros((0, FOLDS, 2), dtype=np.int32)
        self.prepare()

    def stored(self) -> dict[str, Any]:
        names = ["stem", "choices", "attr", "reach", "inflections", "base_forms"]
        names += ["phrases", "categories", "sources", "counts"]
        names += ["count_edges", "rate_edges", "gap_buckets"]
        return {name: getattr(self, name) for name in names}

    def prepare(self) -> None:
        self.phrases = [tuple(phrase) for phrase in self.phrases]
        self._index = PhraseIndex(self.phrases)
        self.buckets = describe_counts(self.counts, self.count_edges, self.rate_edges)
        listed = np.array([bool(source) for source in self.sources], dtype=bool)
        self._visible = ((self.buckets[..., 0] > 0) | listed[:, None]).tolist()
        self.category_keys = hash_strings(self.categories)
        self.source_keys = hash_strings(self.sources)

    def key(self, word: str) -> str:
        word = base_form(self.base_forms, word) if self.base_forms else normalise(word)
        word = self.inflections.get(word, word)
        return word[: self.stem] if self.stem else word

    def keys(self, words: Words) -> list[str]:
        keys = words.map(self.attr, self.key)
        if self.attr != "ORTH" and not words[self.attr].all():
            return [key or form for key, form in zip(keys, words.map("ORTH", self.key))]
        return keys

    def fit(self, data: TrainingData, use_lemmas: bool) -> None:
        self.attr = "LEMMA" if use_lemmas else "ORTH"
        self.inflections = dict(data.inflections)
        self.base_forms = "" if use_lemmas else data.base_forms
        keys = self.keys(data.words)
        orders: dict[Phrase, Counter[Phrase]] = defaultdict(Counter)
        categories: dict[Phrase, Counter[str]] = defaultdict(Counter)
        sources: dict[Phrase, set[str]] = defaultdict(set)
        for mention in data.mentions:
            phrase = tuple(keys[i] for i in mention.indices)
            orders[_multiset(phrase)][phrase] += 1
            categories[_multiset(phrase)][mention.category] += 1
        for name, listed in data.word_lists.items():
            for fixed_words in listed:
                phrase = tuple(map(self.key, fixed_words))
                orders[_multiset(phrase)][phrase] += 1
                sources[_multiset(phrase)].add(name)
        self.phrases = [counter.most_common(1)[0][0] for counter in orders.values()]
        self.categories = [
            max(categories[m], key=categories[m].__getitem__, default="") for m in orders
        ]
        self.sources = [" ".join(sorted(sources[multiset])) for multiset in orders]
        extents = [m.indices[-1] - m.indices[0] for m in data.mentions] or [0]
        self.reach = int(np.clip(np.percentile(extents, 99), _LEAST_REACH, _MOST_REACH))
        self._index = PhraseIndex(self.phrases)
        self._count(data, keys, {multiset: entry for entry, multiset in enumerate(orders)})
        self.prepare()

    def extend(self, data: TrainingData) -> None:
        """Add the expressions that training never saw, each as if every fold had it once."""
        keys = self.keys(data.words)
        entries = {_multiset(phrase): entry for entry, phrase in enumerate(self.phrases)}
        counts = list(self.counts)
        for mention in data.mentions:
            phrase = tuple(keys[i] for i in mention.indices)
            entry = entries.setdefault(_multiset(phrase), len(entries))
            if entry == len(self.phrases):
                self.phrases.append(phrase)
                self.categories.append("")
                self.sources.append("")
                counts.append(np.zeros((FOLDS, 2), dtype=np.int32))
            if not counts[entry][:, 0].any():
                self.categories[entry], self.sources[entry] = mention.category, _CORRECTIONS
                counts[entry] = counts[entry] + 1
        self.counts = np.array(counts)
        self.prepare()

    def _count(self, data: TrainingData, keys: list[str], entries: dict[Phrase, int]) -> None:
        folds = record_views(data.words, is_train=True).tolist()
        gold = {mention.indices for mention in data.mentions}
        occurrences = gold | {indices for _, indices, _ in self._find(data.words, keys)}
        self.counts = np.zeros((len(entries), FOLDS, 2), dtype=np.int32)
        for indices in occurrences:
            entry = entries[_multiset([keys[i] for i in indices])]
            self.counts[entry, folds[indices[0]]] += (indices in gold, 1)

    def _find(self, words: Words, keys: list[str]) -> list[tuple[int, tuple[int, ...], bool]]:
        found = []
        for start, end in words.sentences():
            for entry, at in self._index.find(
                keys[start:end], reach=self.reach, choices=self.choices
            ):
                ordered = sorted(at)
                found.append((entry, tuple([start + i for i in ordered]), tuple(ordered) == at))
        return found

    def match(self, words: Words, is_train: bool) -> list[Match]:
        """Match entries. In training, a sentence sees none that only its own fold supplied."""
        found = self._find(words, self.keys(words))
        if not is_train:
            return [Match(*match, FOLDS) for match in found]
        folds = record_views(words, is_train).tolist()
        matches = (Match(*match, folds[match[1][0]]) for match in found)
        return [match for match in matches if self._visible[match.entry][match.fold]]


def _multiset(phrase: Sequence[str]) -> Phrase:
    return tuple(sorted(phrase))
