"""Scoring dictionary matches in context, from a tagger's states.

The dictionary lies outside the weights, so an entry that training never saw gets a score too.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Floats1d, Floats2d

from ..dictionary.lexicon import TrainingData
from ..dictionary.matcher import Match
from ..layers.cohesion import Cohesion
from ..layers.feature_table import FeatureTable, add_keys, learn_keys
from ..text.words import Words
from .match_features import IN_CONTEXT, TEMPLATES, MatchTable, feature_keys, tabulate

InT = tuple[Words, Floats2d, Sequence[Match]]


def Judge(
    width: int,
    cohesion_width: int,
    hidden_records: float,
    min_count: int,
    max_rows: int,
    tag_weight: float = 0.0,
) -> Model[InT, Floats1d]:
    """Give each match its log-odds of being the entry's expression.

    cohesion_width: 0, unless the tagger has word vectors.
    hidden_records: the share of matches that training presents as entries it has never seen.
    tag_weight: the tags' share of a match's score. With none, they also yield to a match that
        differs from them by a word.
    """
    cohesion = Cohesion(cohesion_width) if cohesion_width else None
    return Model(
        "judge",
        forward,
        init=init,
        layers=[FeatureTable(width, scale=0.02), *filter(None, [cohesion])],
        params=dict.fromkeys(["W", "V", "b", "u"]),
        refs={"cohesion": cohesion},
        attrs={
            "fit": fit,
            "extend": extend,
            "dictionary": None,
            "templates": list(TEMPLATES),
            "gap_edges": [1, 2, 3, 5],
            "hidden_records": hidden_records,
            "tag_weight": tag_weight,
            "min_count": min_count,
            "max_rows": max_rows,
            "dropout_rate": 0.0,
        },
    )


def forward(model: Model, inputs: InT, is_train: bool) -> tuple[Any, Callable]:
    words, states, matches = inputs
    ops: Any = model.ops
    xp, cohesion = ops.xp, model.maybe_get_ref("cohesion")
    if not matches:
        return ops.alloc1f(0), lambda d_odds: xp.zeros_like(states)
    table = tabulate(words, matches, model.attrs["gap_edges"])
    W, V, b, u = (xp.asarray(model.get_param(name)) for name in "WVbu")
    summed, backprop_table = model.layers[0](_keys(model, table, is_train), is_train)
    present = table.members >= 0
    shares = ops.asarray2f(present / present.sum(axis=1, keepdims=True))[:, :, None]
    members, ends = xp.asarray(table.members), xp.asarray(table.ends)
    pooled = xp.hstack(
        [states[ends].reshape(len(ends), -1), (states[members] * shares).sum(axis=1)]
    )
    summed += pooled @ W + b
    idioms = table.has_content.nonzero()[0] if cohesion else ()
    if cohesion and len(idioms):
        context, backprop_context = cohesion((words, table.members[idioms]), is_train)
        summed[xp.asarray(idioms)] += context @ V
    # The first column goes straight to the output, so that a feature always has some effect.
    active = (summed > 0).astype("float32")
    if is_train and model.attrs["dropout_rate"]:
        active *= ops.get_dropout_mask(active.shape, model.attrs["dropout_rate"])
    active[:, 0] = 1
    hidden = summed * active

    def backprop(d_odds: Any) -> Floats2d:
        d_summed = d_odds[:, None] * u * active
        model.inc_grad("u", d_odds @ hidden)
        model.inc_grad("b", d_summed.sum(axis=0))
        model.inc_grad("W", pooled.T @ d_summed)
        backprop_table(d_summed)
        if len(idioms):
            model.inc_grad("V", context.T @ d_summed[xp.asarray(idioms)])
            backprop_context(d_summed[xp.asarray(idioms)] @ V.T)
        d_verb, d_last, d_mean = xp.split(d_summed @ W.T, 3, axis=1)
        d_members = (d_mean[:, None] * shares)[xp.asarray(present)]
        rows = np.concatenate([*table.ends.T, table.members[present]])
        d_rows = ops.as_contig(xp.concatenate([d_verb, d_last, d_members]))
        ops.scatter_add(d_states := xp.zeros_like(states), ops.asarray1i(rows), d_rows)
        return d_states

    return hidden @ u, backprop


def _keys(model: Model, table: MatchTable, is_train: bool) -> np.ndarray:
    templates, everyone = model.attrs["templates"], np.ones(len(table.members), dtype=bool)
    # The first template is the entry alone.
    entries = feature_keys(table, templates[:1], everyone)[:, 0]
    has_record = model.layers[0].attrs["known"].find(entries) > 0
    if is_train:
        has_record &= np.random.random(len(has_record)) >= model.attrs["hidden_records"]
    return feature_keys(table, templates, has_record)


def _training_keys(model: Model, words: Words, *records: bool) -> np.ndarray:
    templates = model.attrs["templates"]
    if not (matches := model.attrs["dictionary"](words)):
        return np.zeros((0, len(templates)), dtype=np.uint64)
    table = tabulate(words, matches, model.attrs["gap_edges"])
    return np.vstack(
        [feature_keys(table, templates, np.full(len(matches), has)) for has in records]
    )


def fit(model: Model, data: TrainingData) -> None:
    keys = _training_keys(model, data.words, True, False)
    # An entry's own row is kept however rarely it was seen.
    entries = np.unique(keys[:, 0]).repeat(len(keys) and 50 * model.attrs["min_count"])
    with_records, without = np.split(keys, 2)
    keys = np.concatenate([with_records.ravel(), without[without != with_records], entries])
    learn_keys(model.layers[0], keys, model.attrs["min_count"], model.attrs["max_rows"])


def extend(model: Model, data: TrainingData) -> None:
    model.attrs["templates"] = list(dict.fromkeys([*model.attrs["templates"], *IN_CONTEXT]))
    model.attrs["hidden_records"] = 0.0
    add_keys(model.layers[0], _training_keys(model, data.words, True))


def init(model: Model, X: Words, Y: int) -> None:
    """Y: the width of the states."""
    ops: Any = model.ops
    table, cohesion = model.layers[0], model.maybe_get_ref("cohesion")
    width = table.initialize().get_dim("nO")
    n_context = cohesion.initialize(X=X).get_dim("nO") if cohesion else 0
    for name, rows in ("W", 3 * Y), ("V", n_context):
        values = np.random.normal(0, max(rows, 1) ** -0.5, (rows, width))
        model.set_param(name, ops.asarray2f(values))
    model.set_param("b", ops.alloc1f(width))
    model.set_param("u", ops.asarray1f([1, *np.random.normal(0, width**-0.5, width - 1)]))
