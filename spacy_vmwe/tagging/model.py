"""The tagger's network: any tok2vec layer, then one linear layer, and perhaps a judge."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc
from thinc.api import Linear, Model
from thinc.types import Floats1d, Floats2d

from ..dictionary.matcher import Match
from ..layers.word_vectors import vector_width, word_vectors
from ..text.packing import Packing
from ..text.words import Words

InT = tuple[Words, list[Packing]]


class Tagged(NamedTuple):
    #: Of shape (words, columns). `Codec` knows what they mean.
    logits: Floats2d
    #: With a judge: the dictionary's matches, and their log-odds.
    matches: Sequence[Match] = ()
    odds: Floats1d | None = None


def TaggerModel(
    tok2vec: Model, judge: Model | None = None, vectors: Model | None = None
) -> Model[InT, Tagged]:
    """judge: scores the matches of the language's dictionary. vectors: a `WordTable`."""
    output = Linear()
    return Model(
        "vmwe_tagger",
        forward,
        init=init,
        layers=[tok2vec, output, *filter(None, [judge, vectors])],
        refs={"tok2vec": tok2vec, "output_layer": output, "judge": judge, "vectors": vectors},
    )


def forward(model: Model, inputs: InT | list[Doc], is_train: bool) -> tuple[Tagged, Callable]:
    # spaCy's own tools call a component's model on docs.
    words, packings = (Words(inputs), None) if isinstance(inputs, list) else inputs
    tok2vec, output = model.layers[:2]
    words = _with_vectors(model, words)
    states, backprop_states = word_vectors(tok2vec, words, is_train, packings)
    W: Any = output.get_param("W")
    # The layer's own product goes through BLIS, whose set-up outweighs a short sentence.
    tagged = Tagged(states @ W.T + output.get_param("b"))
    if judge := model.maybe_get_ref("judge"):
        matches = judge.attrs["dictionary"](words)
        odds, backprop_odds = judge((words, states, matches), is_train)
        tagged = tagged._replace(matches=matches, odds=odds)

    def backprop(gradient: Tagged) -> None:
        d_logits: Any = gradient.logits
        output.inc_grad("W", d_logits.T @ states)
        output.inc_grad("b", d_logits.sum(axis=0))
        backprop_states(d_logits @ W + (backprop_odds(gradient.odds) if judge else 0))

    return tagged, backprop


def _with_vectors(model: Model, words: Words) -> Words:
    table = model.maybe_get_ref("vectors")
    return table.predict(words) if table else words


def init(model: Model, X: Words, Y: Any) -> None:
    """Y: the initial bias of each column."""
    tok2vec, output = model.layers[:2]
    if table := model.maybe_get_ref("vectors"):
        X = X.with_vectors(model.ops.alloc2f(0, table.get_dim("nO")))
    output.set_dim("nI", width := vector_width(tok2vec, X), force=True)
    output.set_dim("nO", len(Y), force=True)
    output.initialize()
    output.set_param("W", output.get_param("W") * 0.3)
    output.set_param("b", model.ops.asarray1f(Y))
    if judge := model.maybe_get_ref("judge"):
        judge.initialize(X=X, Y=width)
