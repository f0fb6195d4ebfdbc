"""How well the words around a match go with its own, which tells a literal use from an idiom.

"Whistle" suits "referee" and "match". Where it suits nothing near it, it is likely figurative.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Floats2d

from ..text.words import Words

InT = tuple[Words, np.ndarray]


def Cohesion(width: int, reach: int = 14) -> Model[InT, Floats2d]:
    """Take each match's content words, padded with -1, and pool a small layer over its context."""
    return Model(
        "cohesion",
        forward,
        init=init,
        dims={"nO": 2 * width},
        params={"W": None, "b": None},
        attrs={"reach": reach},
    )


def forward(model: Model, inputs: InT, is_train: bool) -> tuple[Floats2d, Callable]:
    words, members = inputs
    xp: Any = model.ops.xp
    reach, vectors = model.attrs["reach"], words.vectors
    around = members[:, :1] + np.arange(-reach, reach + 1)
    sentences = words.sentence_of[members[:, :1]]
    is_context = (words.bounds[sentences] <= around) & (around < words.bounds[sentences + 1])
    is_context &= (around[:, :, None] != members[:, None, :]).all(axis=2)
    context = vectors[xp.asarray(around.clip(0, len(words) - 1))]
    own = vectors[xp.asarray(members)] * xp.asarray(members >= 0)[:, :, None]
    mean = own.sum(axis=1, keepdims=True) / xp.asarray((members >= 0).sum(axis=1))[:, None, None]
    likeness = context @ own.swapaxes(1, 2)
    products = context * mean.astype("float32")
    X = xp.concatenate(
        [
            context,
            products * 8,
            products.sum(axis=2, keepdims=True) * 4,
            likeness.max(axis=2, keepdims=True) * 4,
        ],
        axis=2,
    ).reshape(around.size, -1)
    hidden = (X @ model.get_param("W") + model.get_param("b")).reshape(*around.shape, -1)
    active = (hidden > 0) & xp.asarray(is_context)[:, :, None]
    hidden *= active
    highest = hidden.max(axis=1)

    def backprop(dY: Any) -> None:
        d_highest, d_sum = xp.split(dY[:, None], 2, axis=2)
        d_hidden = (d_highest * (hidden == highest[:, None]) + d_sum / 8) * active
        d_hidden = d_hidden.reshape(len(X), -1)
        model.inc_grad("W", X.T @ d_hidden)
        model.inc_grad("b", d_hidden.sum(axis=0))

    return xp.concatenate([highest, hidden.sum(axis=1) / 8], axis=1), backprop


def init(model: Model, X: Words, Y: Any = None) -> None:
    shape = 2 * X.vectors.shape[1] + 2, model.get_dim("nO") // 2
    values: Any = np.random.normal(0, 0.15, shape)
    model.set_param("W", model.ops.asarray2f(values))
    model.set_param("b", model.ops.alloc1f(shape[1]))
