"""An embedding layer that also reads the vectors that the words come with."""

from collections.abc import Callable
from typing import Any

from thinc.api import Model
from thinc.types import Floats2d

from ..core.errors import VmweError
from ..text.words import Words


def WithEncoded(embed: Model) -> Model[Words, Floats2d]:
    """Add a projection of `Words.vectors` to `embed`: a finder's encoder's, or a word table's."""
    return Model(
        "with_encoded",
        forward,
        init=init,
        layers=[embed],
        dims={"nO": embed.get_dim("nO")},
        params={"W": None},
    )


def forward(model: Model, words: Words, is_train: bool) -> tuple[Floats2d, Callable]:
    embedded, backprop_embed = model.layers[0](words, is_train)
    encoded = words.vectors

    def backprop(dY: Floats2d) -> None:
        model.inc_grad("W", encoded.T @ dY)
        backprop_embed(dY)

    return embedded + encoded @ model.get_param("W"), backprop


def init(model: Model, X: Words, Y: Any = None) -> None:
    if X.vectors is None:
        raise VmweError(
            "spacy_vmwe.WithEncoded.v1 needs a tagger with `vectors`, or a finder with a tok2vec."
        )
    model.layers[0].initialize()
    model.set_param("W", model.ops.alloc2f(X.vectors.shape[1], model.get_dim("nO")))
