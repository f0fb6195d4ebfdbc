"""The finder's network: a linear model over sparse features, with a small hidden layer beside."""

from collections.abc import Callable
from typing import Any

from thinc.api import Linear, Model
from thinc.types import Floats2d

from ..errors import VmweError
from ..layers.feature_table import FeatureTable, learn_keys
from ..layers.word_vectors import vector_width, word_vectors
from ..words import Words
from .features import N_NUMBERS, CandidateFeatures, Described
from .templates import FEATURE_SETS, chosen_templates

InT = tuple[Words, Described]
_POOLED_ROLES = 3


def FinderModel(
    features: str,
    without: list[str],
    hidden_width: int,
    dropout: float,
    min_count: int,
    max_rows: int,
    hopeless: int,
    tok2vec: Model | None,
) -> Model[InT, Floats2d]:
    """Score candidates: the log-odds of being an expression, then a logit for each category.

    features, without: a set from `templates`, and the groups to leave out of it.
    tok2vec: any layer or listener; its vectors for the verb, noun and particle are used.
    """
    groups = [name for name in FEATURE_SETS.get(features, ()) if " " not in name]
    if not groups or not set(without) < set(groups):
        raise VmweError(
            f"Unknown features {features!r} without {without}. The sets are "
            f"{', '.join(FEATURE_SETS)}; this one's groups are {', '.join(groups) or 'none'}."
        )
    layers = [FeatureTable(None, dropout), Linear(), *([tok2vec] if tok2vec else [])]
    return Model(
        "vmwe_finder",
        forward,
        init=init,
        layers=layers,
        params={"numbers": None, "bias": None, **({"vectors": None} if tok2vec else {})},
        refs={"tok2vec": tok2vec},
        attrs={
            "features": CandidateFeatures(chosen_templates(features, without), hopeless),
            "hidden_width": hidden_width,
            "min_count": min_count,
            "max_rows": max_rows,
            "dropout_rate": 0.0,
        },
    )


def forward(model: Model, inputs: InT, is_train: bool) -> tuple[Floats2d, Callable]:
    words, described = inputs
    ops: Any = model.ops
    table, output = model.layers[:2]
    n_scores = output.get_dim("nO")
    numbers = ops.asarray2f(described.numbers)
    summed, backprop_table = table(described.keys, is_train)
    summed += numbers @ model.get_param("numbers") + model.get_param("bias")
    pooled, backprop_pooled = _pool(model, words, described, is_train)
    summed += pooled
    active = summed[:, n_scores:] > 0
    if is_train and model.attrs["dropout_rate"] and len(summed):
        active = active * ops.get_dropout_mask(active.shape, model.attrs["dropout_rate"])
    hidden = summed[:, n_scores:] * active
    weights: Any = output.get_param("W")

    def backprop(d_scores: Any) -> None:
        output.inc_grad("W", d_scores.T @ hidden)
        d_summed = ops.xp.hstack([d_scores, (d_scores @ weights) * active])
        model.inc_grad("numbers", numbers.T @ d_summed)
        model.inc_grad("bias", d_summed.sum(axis=0))
        backprop_table(d_summed)
        backprop_pooled(d_summed)

    return summed[:, :n_scores] + hidden @ weights.T, backprop


def _pool(model: Model, words: Words, described: Described, is_train: bool) -> tuple[Any, Callable]:
    """Project each word once for each role, then add up the projections of a candidate's words."""
    tok2vec = model.maybe_get_ref("tok2vec")
    if tok2vec is None:
        return 0, lambda d_summed: None
    ops: Any = model.ops
    vectors, backprop_vectors = word_vectors(tok2vec, words, is_train)
    # Encoders differ in scale; unit length makes one learning rate suit them all.
    scale = _VECTOR_LENGTH / (ops.xp.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    if is_train and model.attrs["dropout_rate"] and len(vectors):
        scale = scale * ops.get_dropout_mask(vectors.shape, model.attrs["dropout_rate"])
    inputs = vectors * scale
    weights: Any = model.get_param("vectors")
    projected = ops.xp.concatenate(
        [inputs @ weights, ops.alloc3f(_POOLED_ROLES, 1, weights.shape[2])], axis=1
    )
    roles = ops.xp.asarray(described.roles.T) % (len(words) + 1)

    def backprop(d_summed: Any) -> None:
        d_projected = ops.xp.zeros_like(projected)
        for d_role, rows in zip(d_projected, roles):
            ops.scatter_add(d_role, ops.as_contig(ops.asarray1i(rows)), d_summed)
        model.inc_grad("vectors", inputs.T @ d_projected[:, :-1])
        backprop_vectors((d_projected[:, :-1] @ weights.swapaxes(1, 2)).sum(axis=0) * scale)

    return sum(role[rows] for role, rows in zip(projected, roles)), backprop


_VECTOR_LENGTH = 10.0


def init(model: Model, X: InT, Y: int) -> None:
    """X: the whole training set. Y: the number of categories."""
    words, described = X
    ops: Any = model.ops
    table, output = model.layers[:2]
    hidden_width = model.attrs["hidden_width"]
    width = 1 + Y + hidden_width
    learn_keys(table, described.keys, model.attrs["min_count"], model.attrs["max_rows"])
    table.set_dim("nO", width, force=True)
    output.set_dim("nI", hidden_width, force=True)
    output.set_dim("nO", 1 + Y, force=True)
    table.initialize()
    output.initialize()
    numbers = ops.xp.random.normal(0, 0.2, (N_NUMBERS, width))
    numbers[:, : 1 + Y] = 0
    model.set_param("numbers", ops.asarray2f(numbers))
    model.set_param("bias", ops.asarray1f([-3.0] + [0.0] * (width - 1)))
    if tok2vec := model.maybe_get_ref("tok2vec"):
        model.set_param("vectors", ops.alloc3f(_POOLED_ROLES, vector_width(tok2vec, words), width))
