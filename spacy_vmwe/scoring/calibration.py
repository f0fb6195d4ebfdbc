"""Choosing the score threshold that gives the best MWE-based F1 on held-out data."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..core.mention import Mention
from .measures import Counts

LOWEST_THRESHOLD = 0.02
USUAL_THRESHOLD = 0.25
_CHOICES = np.arange(5, 91) / 100
# In log-odds. A small dev set's F1 is jagged, and its highest spike would not carry over.
_SMOOTHING = 0.4
# The pull towards the usual threshold, in expressions lost per squared unit of log-odds.
_PULL = 1.5


class Calibration(NamedTuple):
    threshold: float
    counts: Counts
    smoothed_f1: float


def choose_threshold(
    gold: Sequence[Sequence[Mention]], found: Sequence[Sequence[Mention]], fixed: float | None
) -> Calibration:
    """Both lists have one entry a doc. With a `fixed` threshold, only measure."""
    wanted = [{mention.indices for mention in mentions} for mentions in gold]
    n_gold = sum(map(len, wanted))
    scores = np.array([mention.score for mentions in found for mention in mentions], dtype=float)
    right = np.array([m.indices in ok for ok, ms in zip(wanted, found) for m in ms], dtype=float)
    choices = _CHOICES if fixed is None else np.array([fixed])
    margins = _log_odds(scores) - _log_odds(choices)[:, None]
    kept = 1 / (1 + np.exp(-margins / _SMOOTHING))
    f1 = 2 * (kept @ right) / np.maximum(kept.sum(axis=1) + n_gold, 1)
    distance = _log_odds(choices) - _log_odds(np.array(USUAL_THRESHOLD))
    penalty = _PULL * distance**2 / max(n_gold, 1)
    best = (f1 - penalty).argmax()
    above = scores >= choices[best]
    counts = Counts(int(right[above].sum()), int(above.sum()), n_gold)
    return Calibration(float(choices[best]), counts, float(f1[best]))


def _log_odds(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, 1e-6, 1 - 1e-6)
    return np.log(clipped / (1 - clipped))
