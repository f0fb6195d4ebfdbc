"""One vector a word from any tok2vec layer or listener."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..core.errors import VmweError
from ..text.packing import Packing, pack
from ..text.words import Words


def word_vectors(
    tok2vec: Model, words: Words, is_train: bool, packings: list[Packing] | None = None
) -> tuple[Floats2d, Callable]:
    """Run `tok2vec` on the whole batch, as a listener requires, and drop whitespace tokens."""
    if "encode" in tok2vec.attrs:
        packings = list(pack(words.bounds)) if packings is None else packings
        return tok2vec.attrs["encode"](tok2vec, words, packings, is_train)
    ops: Any = tok2vec.ops
    by_doc, backprop_docs = tok2vec(list(words.docs), is_train)
    # Some layers give an empty doc an array of no width.
    filled = [vectors for vectors in by_doc if len(vectors)]
    tokens = ops.xp.concatenate(filled) if filled else ops.alloc2f(0, tok2vec.get_dim("nO"))
    if len(words) and not is_train and "listener" in tok2vec.name and not tokens.any():
        raise VmweError(
            "This model listens to a tok2vec or transformer component that did not run. "
            "Enable that component, and place it earlier in the pipeline."
        )
    rows = ops.xp.asarray(words.token_rows)

    def backprop(dY: Floats2d) -> None:
        d_tokens = ops.alloc2f(*tokens.shape)
        d_tokens[rows] = dY
        backprop_docs([d_tokens[start:end] for start, end in pairwise(words.doc_offsets.tolist())])

    return tokens[rows], backprop


def forward_on_docs(
    model: Model, docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    """The tok2vec interface for our own layers, whose `encode` attribute works on `Words`."""
    words = Words(docs)
    vectors, backprop_words = word_vectors(model, words, is_train)
    rows = model.ops.xp.asarray(words.token_rows)
    padded = model.ops.alloc2f(int(words.doc_offsets[-1]), vectors.shape[1])
    padded[rows] = vectors

    def backprop(d_docs: list[Floats2d]) -> list[Doc]:
        backprop_words(model.ops.xp.concatenate(d_docs)[rows])
        return []

    return [padded[start:end] for start, end in pairwise(words.doc_offsets.tolist())], backprop


def vector_width(tok2vec: Model, words: Words) -> int:
    """Initialize `tok2vec` and find its output width, wherever the layer keeps it."""
    sample = [doc for doc in words.docs[:100] if len(doc)][:10]
    tok2vec.initialize(X=words if "encode" in tok2vec.attrs else sample)
    for node in tok2vec.walk():
        if (node is tok2vec or "listener" in node.name) and node.has_dim("nO"):
            return node.get_dim("nO")
    return tok2vec.predict(sample)[0].shape[1]
