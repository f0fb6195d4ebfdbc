"""The finder's network: a linear model over sparse features, with a small hidden layer beside."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Linear, Model, to_numpy

from ..core.errors import VmweError
from ..layers.feature_table import FeatureTable, learn_keys
from ..layers.resizing import replace_params
from ..layers.role_pooling import RolePooling
from ..text.words import Words
from .competition import Competition
from .conventions import Conventions
from .features import CandidateFeatures, Described
from .templates import FEATURE_SETS, chosen_templates

InT = tuple[Words, Described]


class Judged(NamedTuple):
    """For each candidate, the log-odds of being an expression, then a logit for each category."""

    logits: np.ndarray
    #: The words, with the vectors of `tok2vec` if there is one, for the tagger.
    words: Words


def FinderModel(
    features: str,
    without: list[str],
    hidden_width: int,
    dropout: float,
    min_count: int,
    max_rows: int,
    max_misses: int,
    tok2vec: Model | None,
    tagger: Model | None,
    dictionary: bool = False,
) -> Model[InT, Judged]:
    """Score candidates.

    features, without: a set from `templates`, and the groups to leave out of it.
    tok2vec: any layer or listener; its vectors for the verb, noun and particle are used.
    tagger: a `TaggerModel`, which the component trains alongside and takes a second opinion from.
    dictionary: also take the matches of the language's dictionary as candidates.
    """
    groups = [name for name in FEATURE_SETS.get(features, ()) if " " not in name]
    if not groups or not set(without) < set(groups):
        raise VmweError(
            f"Unknown features {features!r} without {without}. The sets are "
            f"{', '.join(FEATURE_SETS)}; this one's groups are {', '.join(groups) or 'none'}."
        )
    layers = [FeatureTable(None, dropout), Linear(), Competition()]
    conventions, templates = Conventions(), chosen_templates(features, without)
    pooling = RolePooling(tok2vec) if tok2vec else None
    return Model(
        "vmwe_finder",
        forward,
        init=init,
        layers=[*layers, *filter(None, [pooling, tagger])],
        params={"numbers": None, "bias": None},
        refs={"tok2vec": tok2vec, "pooling": pooling, "tagger": tagger},
        attrs={
            "conventions": conventions,
            "features": CandidateFeatures(templates, max_misses, conventions),
            **({"dictionary": None} if dictionary else {}),
            "hidden_width": hidden_width,
            "min_count": min_count,
            "max_rows": max_rows,
            "dropout_rate": 0.0,
        },
    )


def describe(model: Model, words: Words, is_train: bool) -> Described:
    """The candidates among some words, and their features."""
    matches = model.attrs["dictionary"](words) if "dictionary" in model.attrs else ()
    matched = {
        match.indices: f"{match.pattern.category} {match.departures}"
        for match in sorted(matches, key=lambda match: -match.departures)
    }
    candidates = model.attrs["suggester"](words, is_train)
    return model.attrs["features"](words, *candidates, is_train, matched)


def forward(model: Model, inputs: InT | list[Doc], is_train: bool) -> tuple[Judged, Callable]:
    if isinstance(inputs, list):
        # spaCy's own tools call a component's model on docs.
        inputs = (words := Words(inputs)), describe(model, words, is_train)
    words, described = inputs
    ops: Any = model.ops
    table, output, competition = model.layers[:3]
    pooling = model.maybe_get_ref("pooling")
    n_scores = output.get_dim("nO")
    numbers = ops.asarray2f(described.numbers)
    summed, backprop_table = table(described.keys, is_train)
    summed += numbers @ model.get_param("numbers") + model.get_param("bias")
    if pooling:
        (pooled, vectors), backprop_pooled = pooling((words, described.roles), is_train)
        summed += pooled
        words = words.with_vectors(vectors)
    active = summed[:, n_scores:] > 0
    if is_train and model.attrs["dropout_rate"] and len(summed):
        active = active * ops.get_dropout_mask(active.shape, model.attrs["dropout_rate"])
    hidden = summed[:, n_scores:] * active
    weights: Any = output.get_param("W")

    scores = to_numpy(summed[:, :n_scores] + hidden @ weights.T)
    scores[:, 0], backprop_odds = competition((scores[:, 0].copy(), described), is_train)

    def backprop(d_scores: Any) -> None:
        d_scores[:, 0] = backprop_odds(d_scores[:, 0])
        d_scores = ops.asarray2f(d_scores)
        output.inc_grad("W", d_scores.T @ hidden)
        d_summed = ops.xp.hstack([d_scores, (d_scores @ weights) * active])
        model.inc_grad("numbers", numbers.T @ d_summed)
        model.inc_grad("bias", d_summed.sum(axis=0))
        backprop_table(d_summed)
        if pooling:
            backprop_pooled(d_summed)

    return Judged(scores, words), backprop


def init(model: Model, X: tuple[Words, np.ndarray], Y: int) -> None:
    """X: the training words and their candidates' keys. Y: the number of categories."""
    words, keys = X
    ops: Any = model.ops
    table, output, competition = model.layers[:3]
    pooling = model.maybe_get_ref("pooling")
    hidden_width = model.attrs["hidden_width"]
    width = 1 + Y + hidden_width
    learn_keys(table, keys, model.attrs["min_count"], model.attrs["max_rows"])
    table.set_dim("nO", width, force=True)
    output.set_dim("nI", hidden_width, force=True)
    output.set_dim("nO", 1 + Y, force=True)
    table.initialize()
    output.initialize()
    numbers = ops.xp.random.normal(0, 0.2, (model.attrs["features"].n_numbers, width))
    numbers[:, : 1 + Y] = 0
    model.set_param("numbers", ops.asarray2f(numbers))
    model.set_param("bias", ops.asarray1f([-3.0] + [0.0] * (width - 1)))
    competition.initialize()
    if pooling:
        pooling.initialize(X=words, Y=width)


def add_category(model: Model) -> None:
    """Add a category's logit, just under the mean of the others, so that it wins nowhere yet."""
    table, output = model.layers[:2]
    xp, end = model.ops.xp, output.get_dim("nO")

    def wider(node: Model, name: str, axis: int = -1) -> Any:
        values = xp.moveaxis(node.get_param(name), axis, 0)
        new = values[1:end].mean(axis=0, keepdims=True) - (name == "bias")
        values = xp.concatenate([values[:end], new, values[end:]])
        return xp.ascontiguousarray(xp.moveaxis(values, 0, axis))

    width = table.get_dim("nO") + 1
    replace_params(table, width, E=wider(table, "E"))
    replace_params(output, end + 1, W=wider(output, "W", 0), b=wider(output, "b"))
    if pooling := model.maybe_get_ref("pooling"):
        replace_params(pooling, width, W=wider(pooling, "W"))
    for name in "numbers", "bias":
        model.set_param(name, wider(model, name))
