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


def Cohesion(width: int, reach: int = 12) -> Model[InT, Floats2d]:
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
    context = vectors.take(xp.asarray(around.clip(0, len(words) - 1)), axis=0)
    own = vectors[xp.asarray(members)] * xp.asarray(members >= 0)[:, :, None]
    sizes = xp.asarray((members >= 0).sum(axis=1), dtype="float32")
    mean = own.sum(axis=1, keepdims=True) / sizes[:, None, None]
    likeness = context @ xp.concatenate([mean, own], axis=1).swapaxes(1, 2)
    summary = xp.stack([likeness[:, :, 0], likeness.max(axis=2)], axis=2)
    # Each word's vector, its product with the match's, and two cosines, scaled to like sizes.
    inputs_by_kind = [
        X.reshape(around.size, -1) for X in (context, context * (8 * mean), 4 * summary)
    ]
    W, width = xp.asarray(model.get_param("W")), vectors.shape[1]
    hidden: Any = sum(
        map(xp.matmul, inputs_by_kind, xp.split(W, [width, 2 * width])), model.get_param("b")
    )
    hidden = hidden.reshape(*around.shape, -1)
    active = (hidden > 0) & xp.asarray(is_context)[:, :, None]
    hidden *= active
    highest = hidden.max(axis=1)

    def backprop(dY: Any) -> None:
        d_highest, d_sum = xp.split(dY[:, None], 2, axis=2)
        d_hidden = (d_highest * (hidden == highest[:, None]) + d_sum / 8) * active
        d_hidden = d_hidden.reshape(around.size, -1)
        model.inc_grad("W", xp.vstack([X.T @ d_hidden for X in inputs_by_kind]))
        model.inc_grad("b", d_hidden.sum(axis=0))

    return xp.concatenate([highest, hidden.sum(axis=1) / 8], axis=1), backprop


def init(model: Model, X: Words, Y: Any = None) -> None:
    shape = 2 * X.vectors.shape[1] + 2, model.get_dim("nO") // 2
    values: Any = np.random.normal(0, 0.15, shape)
    model.set_param("W", model.ops.asarray2f(values))
    model.set_param("b", model.ops.alloc1f(shape[1]))
