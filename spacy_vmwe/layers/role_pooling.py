"""A candidate's vector, from the vectors of its verb, its noun and its particle."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Floats2d

from ..text.words import Words
from .word_vectors import vector_width, word_vectors

InT = tuple[Words, np.ndarray]
OutT = tuple[Floats2d, Floats2d]
_ROLES = 3
# Standardised vectors are shrunk to this length, which balances them against sparse features.
_LENGTH = 6.0
_SAMPLE_DOCS = 300


def RolePooling(tok2vec: Model) -> Model[InT, OutT]:
    """Take word indices of shape (candidates, roles), with -1 for none, and sum projections.

    The second output is every word's standardised vector. No gradient comes back through it.
    """
    return Model(
        "role_pooling",
        forward,
        init=init,
        layers=[tok2vec],
        dims={"nO": None},
        params={"W": None, "mean": None, "scale": None},
        attrs={"dropout_rate": 0.0},
    )


def forward(model: Model, inputs: InT, is_train: bool) -> tuple[OutT, Callable]:
    words, roles = inputs
    ops: Any = model.ops
    W: Any = model.get_param("W")
    scale: Any = model.get_param("scale")
    vectors, backprop_vectors = word_vectors(model.layers[0], words, is_train)
    if is_train and model.attrs["dropout_rate"] and len(vectors):
        scale = scale * ops.get_dropout_mask(vectors.shape, model.attrs["dropout_rate"])
    standard = (vectors - model.get_param("mean")) * scale
    # Each word is projected once for each role. The extra row is for no word.
    projected: Any = ops.xp.concatenate([standard @ W, ops.alloc3f(_ROLES, 1, W.shape[2])], axis=1)
    rows = [ops.asarray1i(np.ascontiguousarray(role % (len(words) + 1))) for role in roles.T]

    def backprop(dY: Floats2d) -> None:
        d_projected = ops.xp.zeros_like(projected)
        for d_role, role_rows in zip(d_projected, rows):
            if len(role_rows):
                ops.scatter_add(d_role, role_rows, dY)
        model.inc_grad("W", standard.T @ d_projected[:, :-1])
        backprop_vectors((d_projected[:, :-1] @ W.swapaxes(1, 2)).sum(axis=0) * scale)

    pooled = ops.xp.stack([role[at] for role, at in zip(projected, rows)]).sum(axis=0)
    return (pooled, standard), backprop


def init(model: Model, X: Words, Y: int) -> None:
    """Y: the output width."""
    ops: Any = model.ops
    tok2vec = model.layers[0]
    width = vector_width(tok2vec, X)
    mean, spread = ops.alloc1f(width), ops.alloc1f(width) + 1
    # A few dimensions dwarf the rest in most encoders. A listener has no vectors to measure yet.
    if not any("listener" in node.name for node in tok2vec.walk()):
        sample = X.docs[:: max(1, len(X.docs) // _SAMPLE_DOCS)]
        vectors: Any = word_vectors(tok2vec, Words(sample), False)[0]
        mean, spread = vectors.mean(axis=0), vectors.std(axis=0)
        spread += 0.1 * spread.mean() + 1e-6
    model.set_dim("nO", Y, force=True)
    model.set_param("mean", mean)
    model.set_param("scale", _LENGTH / width**0.5 / spread)
    model.set_param("W", ops.alloc3f(_ROLES, width, Y))
