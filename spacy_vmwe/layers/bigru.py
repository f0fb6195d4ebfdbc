"""A tok2vec layer that runs stacked bidirectional GRUs over each sentence."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..core.errors import VmweError
from ..text.packing import Packing
from ..text.words import Words
from .gru import BidirectionalGRU
from .word_vectors import forward_on_docs


def BiGRU(embed: Model, width: int, depth: int) -> Model[list[Doc], list[Floats2d]]:
    """Give each token a vector of 2 * width. Whitespace is skipped, and its vectors are zero.

    embed: a layer from `Words` to (words, features).
    """
    inputs = [embed.get_dim("nO"), *[2 * width] * (depth - 1)]
    return Model(
        "bigru",
        forward_on_docs,
        init=init,
        layers=[embed, *(BidirectionalGRU(nI, width) for nI in inputs)],
        dims={"nO": 2 * width},
        attrs={"dropout_rate": 0.0, "encode": encode},
    )


def encode(
    model: Model, words: Words, packings: list[Packing], is_train: bool
) -> tuple[Floats2d, Callable]:
    ops: Any = model.ops
    Y = ops.alloc2f(len(words), model.get_dim("nO"))
    if not len(words):
        return Y, lambda dY: None
    embed, *layers = model.layers
    X, backprop_embed = embed(words, is_train)
    rate = model.attrs["dropout_rate"] if is_train else 0.0
    passes = []
    for packing in packings:
        source, owned = ops.xp.asarray(packing.source), ops.xp.asarray(packing.owned)
        states, callbacks = _drop(ops, X.take(source, axis=0), rate, [])
        for layer in layers:
            states, callback = layer((states, packing), is_train)
            states, callbacks = _drop(ops, states, rate, [*callbacks, callback])
        kept = slice(None) if packing.owned.all() else owned
        Y[source[kept]] = states[kept]
        if is_train:
            passes.append((source, owned, callbacks))

    def backprop(dY: Any) -> None:
        dX = ops.alloc2f(*X.shape)
        for source, owned, callbacks in passes:
            gradient = dY[source] * owned[:, None]
            for callback in reversed(callbacks):
                gradient = callback(gradient)
            ops.scatter_add(dX, ops.asarray1i(source), ops.as_contig(gradient))
        backprop_embed(dX)

    return Y, backprop


def _drop(ops: Any, X: Any, rate: float, callbacks: list[Callable]) -> tuple[Any, list[Callable]]:
    if not rate:
        return X, callbacks
    mask = ops.get_dropout_mask(X.shape, rate)
    return X * mask, [*callbacks, mask.__mul__]


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    if model.layers[0].attrs.get("used", ()) is None:
        raise VmweError(
            "spacy_vmwe.BiGRU.v1 learns its vocabulary from a corpus of expressions. Put it inside "
            "a vmwe_tagger or a finder, not in a shared tok2vec component."
        )
    for layer in model.layers:
        layer.initialize(X=X)
