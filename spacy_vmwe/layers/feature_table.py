"""An embedding table for sparse features, keyed by the features seen in training."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model, Optimizer
from thinc.types import Floats2d

from ..core.hashing import KeySet


def FeatureTable(nO: int | None, dropout: float = 0.0, scale: float = 0.0) -> Model:
    """Sum the vectors of (items, slots) feature keys. An unknown feature adds nothing.

    dropout: the share of features hidden in training.
    scale: the spread of the initial vectors.
    """
    return Model(
        "feature_table",
        forward,
        init=init,
        dims={"nO": nO},
        params={"E": None},
        attrs={"known": KeySet(), "hidden": dropout, "scale": scale},
    )


def learn_keys(table: Model, keys: np.ndarray, min_count: int, limit: int) -> None:
    """Give a row to the most frequent keys, `limit` at most. Call before initializing."""
    distinct, counts = np.unique(keys, return_counts=True)
    frequent = (-counts).argsort(kind="stable")[: min(limit, int((counts >= min_count).sum()))]
    table.attrs["known"] = KeySet(distinct[frequent])


def add_keys(table: Model, keys: np.ndarray) -> None:
    """Give a trained table a row of zeros for each new key."""
    old = table.attrs["known"]
    table.attrs["known"] = new = KeySet(np.append(old.keys, keys))
    table.set_param("E", table.get_param("E")[table.ops.xp.asarray(old.find(new.keys))])


def rows_since(table: Model, earlier: KeySet) -> Any:
    """The rows that `add_keys` has added since the table had these keys."""
    return table.ops.xp.asarray((earlier.find(table.attrs["known"].keys) == 0).nonzero()[0][1:])


def update_rows(table: Model, rows: Any, optimizer: Optimizer) -> None:
    """Apply the gradient of these rows alone."""
    if len(rows) and table.has_grad("E"):
        values: Any = table.get_param("E")
        values[rows], _ = optimizer((table.id, "rows"), values[rows], table.get_grad("E")[rows])


def forward(model: Model, keys: np.ndarray, is_train: bool) -> tuple[Floats2d, Callable]:
    ops: Any = model.ops
    if not keys.size:
        return ops.alloc2f(len(keys), model.get_dim("nO")), lambda dY: None
    rows = model.attrs["known"].find(keys)
    hidden = model.attrs["hidden"] if is_train else 0.0
    if hidden:
        rows *= np.random.random(rows.shape) >= hidden
    table: Any = model.get_param("E")
    Y = ops.gather_add(table, ops.asarray2i(rows))
    if hidden:
        Y /= 1 - hidden

    def backprop(dY: Any) -> None:
        if not model.has_grad("E"):
            model.set_grad("E", ops.xp.zeros_like(table))
        d_table: Any = model.get_grad("E")
        dY = ops.as_contig(dY / (1 - hidden))
        for slot in rows.T:
            ops.scatter_add(d_table, ops.asarray1i(np.ascontiguousarray(slot, dtype="i")), dY)
        d_table[0] = 0

    return Y, backprop


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    shape = (len(model.attrs["known"]), model.get_dim("nO"))
    table = np.random.normal(0, 1, shape) * model.attrs["scale"]
    table[0] = 0
    model.set_param("E", model.ops.asarray2f(table))
