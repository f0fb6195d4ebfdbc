"""Veyn's input layer (Zampieri et al., 2018): a lemma vector beside a part-of-speech vector."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Floats2d

from ..core.errors import VmweError
from ..dictionary.lexicon import TrainingData
from ..text.words import Words
from .feature_table import FeatureTable, learn_keys


def VeynEmbed(width: int, word2vec: bool) -> Model[Words, Floats2d]:
    """Lemma falls back to form, and UPOS to XPOS. Each vector is `width` wide and trainable.

    word2vec: start from skip-gram vectors learned on the training corpus.
    """
    return Model(
        "veyn_embed",
        forward,
        layers=[FeatureTable(width, scale=0.03), FeatureTable(width, scale=0.03)],
        dims={"nO": 2 * width},
        attrs={"fit": fit, "used": None, "optional": [], "word2vec": word2vec},
    )


def forward(model: Model, words: Words, is_train: bool) -> tuple[Floats2d, Callable]:
    words.require(model.attrs["used"], model.attrs["optional"])
    lemmas, tags = _columns(words, model.attrs["used"])
    lemma_vectors, backprop_lemmas = model.layers[0](lemmas[:, None], is_train)
    tag_vectors, backprop_tags = model.layers[1](tags[:, None], is_train)

    def backprop(dY: Floats2d) -> None:
        width = lemma_vectors.shape[1]
        backprop_lemmas(dY[:, :width])
        backprop_tags(dY[:, width:])

    return model.ops.xp.hstack([lemma_vectors, tag_vectors]), backprop


def _columns(words: Words, used: list[str]) -> tuple[np.ndarray, np.ndarray]:
    absent = np.zeros(len(words), dtype=np.uint64)
    lemma, upos, xpos = (words[a] if a in used else absent for a in ("LEMMA", "POS", "TAG"))
    return np.where(lemma, lemma, words["ORTH"]), np.where(upos, upos, xpos)


def fit(model: Model, data: TrainingData) -> None:
    words = data.words
    model.attrs["used"] = words.annotated(["LEMMA"]) + words.annotated(["POS", "TAG"])[:1]
    model.attrs["optional"] = words.patchy(model.attrs["used"])
    for table, keys in zip(model.layers, _columns(words, model.attrs["used"])):
        learn_keys(table, keys, min_count=1, limit=len(keys))
        table.initialize()
        if model.attrs["word2vec"] and keys.any():
            _pretrain(table, table.attrs["known"].find(keys).tolist(), words)


def _pretrain(table: Model, rows: list[int], words: Words) -> None:
    try:
        from gensim.models import Word2Vec
    except ImportError:
        raise VmweError(
            "Pre-initialised embeddings need gensim: pip install gensim, "
            "or install this package with its `veyn` extra."
        ) from None
    vectors = Word2Vec(
        [[str(row) for row in rows[start:end]] for start, end in words.sentences()],
        vector_size=table.get_dim("nO"),
        sg=1,
        window=5,
        negative=10,
        sample=1e-3,
        min_count=1,
        epochs=15,
        workers=1,
        seed=np.random.randint(1 << 30),
    ).wv
    weights: Any = table.get_param("E")
    weights[[int(row) for row in vectors.index_to_key]] = table.ops.asarray2f(vectors.vectors)
    weights[0] = 0
