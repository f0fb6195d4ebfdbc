"""The tagger's network: any tok2vec layer, then one linear layer."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from thinc.api import Linear, Model
from thinc.types import Floats2d

from ..layers.word_vectors import vector_width, word_vectors
from ..text.packing import Packing
from ..text.words import Words

InT = tuple[Words, list[Packing]]


def TaggerModel(tok2vec: Model) -> Model[InT, Floats2d]:
    """Map words to (words, columns) scores, whose meaning `Codec` knows."""
    output = Linear()
    return Model(
        "vmwe_tagger",
        forward,
        init=init,
        layers=[tok2vec, output],
        refs={"tok2vec": tok2vec, "output_layer": output},
    )


def forward(model: Model, inputs: InT | list[Doc], is_train: bool) -> tuple[Floats2d, Callable]:
    # spaCy's own tools call a component's model on docs.
    words, packings = (Words(inputs), None) if isinstance(inputs, list) else inputs
    tok2vec, output = model.layers
    vectors, backprop_vectors = word_vectors(tok2vec, words, is_train, packings)
    W: Any = output.get_param("W")

    def backprop(d_scores: Any) -> None:
        output.inc_grad("W", d_scores.T @ vectors)
        output.inc_grad("b", d_scores.sum(axis=0))
        backprop_vectors(d_scores @ W)

    # The layer's own product goes through BLIS, whose set-up outweighs a short sentence.
    return vectors @ W.T + output.get_param("b"), backprop


def init(model: Model, X: Words, Y: Any) -> None:
    """Y: the initial bias of each column."""
    tok2vec, output = model.layers
    output.set_dim("nI", vector_width(tok2vec, X), force=True)
    output.set_dim("nO", len(Y), force=True)
    output.initialize()
    output.set_param("W", output.get_param("W") * 0.3)
    output.set_param("b", model.ops.asarray1f(Y))
