"""Fixed vectors for common words, cut down from a spaCy pipeline's and saved in the model."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import spacy
from thinc.api import Model, to_numpy

from ..core.hashing import KeySet, hash_strings
from ..core.spelling import normalise
from ..core.state import State
from ..dictionary.lexicon import TrainingData
from ..text.words import Words


class _Table(State):
    """Unit vectors in 8 bits. Row 0, for unknown words, is zero."""

    def __init__(self, width: int) -> None:
        self.known, self.rows, self.scale = KeySet(), np.zeros((1, width), np.int8), 1.0

    def stored(self) -> dict[str, Any]:
        return {"known": self.known.keys, "rows": self.rows, "scale": self.scale}

    def restore(self, fields: dict[str, Any]) -> None:
        super().restore(fields | {"known": KeySet(fields["known"])})


def WordTable(source: str, width: int, max_words: int) -> Model[Words, Words]:
    """Give words their vectors, for `WithEncoded` and a judge to read.

    source: a pipeline with word vectors. It is read once, at initialization.
    """
    attrs = {"fit": fit, "table": _Table(width), "source": source, "max_words": max_words}
    return Model("word_table", forward, dims={"nO": width}, attrs=attrs)


def forward(model: Model, words: Words, is_train: bool) -> tuple[Words, Callable]:
    table, (_, form_of) = model.attrs["table"], words.types("ORTH")
    rows = table.rows.take(table.known.find(words.form_keys), axis=0)
    vectors = model.ops.xp.asarray((rows * np.float32(table.scale)).take(form_of, axis=0))
    return words.with_vectors(vectors), lambda dY: None


def fit(model: Model, data: TrainingData) -> None:
    vocab, table = spacy.load(model.attrs["source"], enable=[]).vocab, model.attrs["table"]
    counts = Counter(data.words.map("ORTH", normalise))
    # The source lists its words from the commonest down, which settles ties.
    listed = [vocab.strings[key] for key in vocab.vectors]
    # Floret vectors list no words, and short ones tend to be the commoner.
    listed = listed or sorted(filter(str.isalpha, vocab.strings), key=len)
    ranks = {word: rank for rank, word in enumerate(listed) if word == normalise(word)}
    chosen = sorted(ranks, key=lambda word: -counts[word] - 2e5 / (ranks[word] + 1e3))
    chosen = chosen[: model.attrs["max_words"]]
    vectors = _unit(np.array([to_numpy(vocab.get_vector(word)) for word in chosen], dtype=float))
    vectors -= vectors.mean(axis=0)
    _, spreads, axes = np.linalg.svd(vectors, full_matrices=False)
    width = model.get_dim("nO")
    # Half whitened, so that frequency and word class do not drown what a word is about.
    vectors = _unit(vectors @ axes[:width].T / spreads[:width] ** 0.5)
    keys = hash_strings(chosen)
    table.known, table.scale = KeySet(keys), float(vectors.std() / 8)
    table.rows = np.zeros((len(table.known), width), np.int8)
    table.rows[table.known.find(keys)] = (vectors / table.scale).round().clip(-127, 127)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
