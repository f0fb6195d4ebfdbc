"""A bidirectional GRU layer (Cho et al., 2014) over packed sentences."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Floats2d

from ..text.packing import Packing

InT = tuple[Floats2d, Packing]


def BidirectionalGRU(nI: int, width: int) -> Model[InT, Floats2d]:
    """Map (positions, nI) to (positions, 2 * width): the forward states, then the backward ones.

    Parameters are stacked as (gate, direction, ...), the gates being reset, update and new, so
    that one call serves both directions. A gate is (1 + tanh(a)) / 2, which equals sigmoid(2a).
    Products use the array library's own BLAS, which is several times faster than `ops.gemm`.
    """
    return Model(
        "bidirectional_gru",
        forward,
        init=init,
        dims={"nI": nI, "nO": 2 * width},
        params={"W": None, "U": None, "b": None},
    )


def forward(model: Model, inputs: InT, is_train: bool) -> tuple[Floats2d, Callable]:
    X, packing = inputs
    xp: Any = model.ops.xp
    W, U, b = (xp.asarray(model.get_param(name)) for name in ("W", "U", "b"))
    # An array, because numpy would convert a plain number at every step.
    half = xp.asarray(0.5, dtype=W.dtype)
    mirror = xp.asarray(packing.mirror)
    both = xp.stack([X, X[mirror]])
    gates = both @ W
    gates += b
    states = xp.empty_like(gates[0])
    # The reset gate's share of the recurrent input, kept for the backward pass.
    recalled = xp.empty_like(states) if is_train else None
    state = xp.zeros_like(states[:, : packing.steps[0][1]])
    switches, proposals = gates[:2], gates[2]
    for start, end in packing.steps:
        if end - start < state.shape[1]:
            state = state[:, : end - start]
        recurrent = state @ U
        switch, new = switches[:, :, start:end], proposals[:, start:end]
        switch += recurrent[:2]
        xp.tanh(switch, out=switch)
        switch *= half
        switch += half
        memory = recurrent[2]
        memory *= switch[0]
        if recalled is not None:
            recalled[:, start:end] = memory
        new += memory
        xp.tanh(new, out=new)
        xp.subtract(state, new, out=memory)
        memory *= switch[1]
        state = xp.add(memory, new, out=states[:, start:end])

    def backprop(dY: Any) -> Floats2d:
        width = states.shape[2]
        d_states = xp.stack([dY[:, :width], dY[mirror, width:]])
        before = xp.zeros_like(states)
        before[:, packing.steps[0][1] :] = states[:, xp.asarray(packing.previous)]
        reset, update, new = gates
        # Each gate's gradient is the state's gradient times a factor known in advance.
        to_new = (1 - update) * (1 - new * new)
        d_gates = xp.empty_like(gates)
        d_gates[0] = to_new * recalled * 2 * (1 - reset)
        d_gates[1] = (before - new) * 2 * update * (1 - update)
        d_gates[2] = to_new * reset
        U_back = xp.ascontiguousarray(U.swapaxes(2, 3))
        carried = d_states[:, :0]
        for start, end in reversed(packing.steps):
            d_state, d_gate = d_states[:, start:end], d_gates[:, :, start:end]
            d_state[:, : carried.shape[1]] += carried
            d_gate *= d_state
            carried = (d_gate @ U_back).sum(axis=0)
            carried += d_state * update[:, start:end]
        model.inc_grad("U", before.swapaxes(1, 2) @ d_gates)
        d_gates[2] = to_new * d_states
        model.inc_grad("W", both.swapaxes(1, 2) @ d_gates)
        model.inc_grad("b", d_gates.sum(axis=2, keepdims=True))
        d_both = (d_gates @ W.swapaxes(2, 3)).sum(axis=0)
        return d_both[0] + d_both[1][mirror]

    return xp.concatenate([states[0], states[1][mirror]], axis=1), backprop


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    nI, width = model.get_dim("nI"), model.get_dim("nO") // 2
    scale = np.array([0.5, 0.5, 1.0]).reshape(3, 1, 1, 1)
    limit = np.sqrt(6 / (nI + width))
    W = np.random.uniform(-limit, limit, (3, 2, nI, width))
    U = np.linalg.qr(np.random.normal(size=(3, 2, width, width)))[0]
    model.set_param("W", model.ops.asarray4f(W * scale))
    model.set_param("U", model.ops.asarray4f(U * scale))
    model.set_param("b", model.ops.alloc4f(3, 2, 1, width))
