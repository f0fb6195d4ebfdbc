"""Probabilities over the legal tag sequences of packed sentences: a constrained linear chain."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..text.packing import Packing
from .schemes import OUTSIDE, opens

# Eight steps of the least likely tag stay within the range of a float64.
_LOWEST_LOGIT = -40.0
_RESCALE_EVERY = 8


class Grammar:
    """Which tags may start a sentence, follow each other and end one."""

    def __init__(self, tags: Sequence[str], allows: Callable[[str, str], bool]) -> None:
        self.tags = tags
        moves = np.array([[allows(a, b) for b in tags] for a in tags], dtype=float)
        self.moves = np.stack([moves, moves.T])
        edges = [[allows("", tag) for tag in tags], [allows(tag, "") for tag in tags]]
        self.edges = np.array(edges, dtype=float)[:, None]
        joins = np.array([[a != OUTSIDE and not opens(b) for b in tags] for a in tags])
        inside = np.array([tag != OUTSIDE for tag in tags])
        self.breaks = (moves * ~joins * inside[:, None]).T
        self.may_end = self.edges[1] * inside
        self.joined_to = [(moves * joins)[:, b].nonzero()[0].tolist() for b in range(len(tags))]


class Run(NamedTuple):
    """Adjacent tags that belong together, with the probability that exactly they are there."""

    probability: float
    window: int
    layer: int
    first_step: int
    tags: tuple[int, ...]


class Lattice:
    """Forward-backward over logits of shape (positions, layers, tags); layers are independent."""

    def __init__(self, logits: np.ndarray, packing: Packing, grammar: Grammar) -> None:
        self.packing, self.grammar = packing, grammar
        _, self.n_layers, n_tags = logits.shape
        shifted = np.maximum(logits - logits.max(axis=2, keepdims=True), _LOWEST_LOGIT)
        # Both directions advance together; the second runs over the mirrored sentences.
        passed = np.empty((2, *logits.shape))
        np.exp(shifted, out=passed[0])
        passed[1] = passed[0][packing.mirror]
        arriving = np.empty_like(passed)
        self._sweep(passed.reshape(2, -1, n_tags), arriving.reshape(2, -1, n_tags))
        self._passed, self._arriving = passed[0], arriving[0]
        self._ahead = passed[1][packing.mirror]
        self._behind = arriving[1][packing.mirror]
        joint = self._passed * self._behind
        self._totals = joint.sum(axis=2, keepdims=True)
        self.marginals = joint / self._totals

    def _sweep(self, passed: np.ndarray, arriving: np.ndarray) -> None:
        layers, moves = self.n_layers, self.grammar.moves
        arriving[:, : self.packing.steps[0][1] * layers] = self.grammar.edges
        state = None
        for step, (start, end) in enumerate(self.packing.steps):
            incoming = arriving[:, start * layers : end * layers]
            if state is not None:
                np.matmul(state[:, : (end - start) * layers], moves, out=incoming)
            state = passed[:, start * layers : end * layers]
            state *= incoming
            if step % _RESCALE_EVERY == _RESCALE_EVERY - 1:
                state /= state.sum(axis=2, keepdims=True)

    def runs(self, floor: float) -> list[Run]:
        """Every run whose probability is at least `floor`, which must be positive."""
        positions, layers = (self.marginals[:, :, 0] <= 1 - floor).nonzero()
        if not len(positions):
            return []
        packing, grammar = self.packing, self.grammar
        steps, windows = packing.step[positions], packing.window[positions]
        is_last = packing.mirror[positions] < packing.offsets[1]
        following = np.where(is_last, 0, packing.offsets[steps + 1] + windows)
        ahead = self._ahead[following, layers]
        closing = np.where(is_last[:, None], grammar.may_end, ahead @ grammar.breaks)
        endings = self._passed[positions, layers] * closing / self._totals[positions, layers]
        runs: list[Run] = []
        for row, tag in np.argwhere(endings >= floor).tolist():
            place = int(windows[row]), int(layers[row]), int(steps[row])
            self._extend(runs, *place, tag, float(endings[row, tag]), floor)
        return runs

    def _extend(
        self,
        runs: list[Run],
        window: int,
        layer: int,
        step: int,
        tag: int,
        mass: float,
        floor: float,
    ) -> None:
        """Grow a run leftwards from its end. Its probability only falls, so pruning is exact."""
        steps = self.packing.steps
        pending: list[tuple[int, tuple[int, ...], float]] = [(step, (tag,), mass)]
        while pending:
            step, tags, mass = pending.pop()
            begins_here = mass
            if step and (earlier := self.grammar.joined_to[tags[0]]):
                before = self._passed[steps[step - 1][0] + window, layer].tolist()
                scale = mass / self._arriving.item(steps[step][0] + window, layer, tags[0])
                for previous in earlier:
                    share = before[previous] * scale
                    begins_here -= share
                    if share >= floor:
                        pending.append((step - 1, (previous, *tags), share))
            if begins_here >= floor:
                runs.append(Run(begins_here, window, layer, step, tags))


def best_runs(runs: Sequence[Run]) -> list[Run]:
    """The likeliest runs that do not collide."""
    taken: set[tuple[int, int, int]] = set()
    kept = []
    for run in sorted(runs, reverse=True):
        cells = [(run.window, run.layer, run.first_step + i) for i in range(len(run.tags))]
        if taken.isdisjoint(cells):
            taken.update(cells)
            kept.append(run)
    return kept
