"""Whether one system really beats another: a paired bootstrap over the test sentences."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np

from ..corpus.sentence import Sentence
from .measures import Measures

RESAMPLES = 10_000
# With fewer, even a system that won them all could have done so by chance, one time in twenty.
LEAST_DIFFERING = 6


class PairedCounts:
    """Two systems' results on one test set. Sentences with equal counts are tallied together."""

    def __init__(self) -> None:
        self.tallies: dict[str, Counter[tuple[int, ...]]] = {"mwe": Counter(), "token": Counter()}

    def add(self, gold: Sentence, predicted: Sentence, other: Sentence) -> None:
        systems = Measures(), Measures()
        for measures, sentence in zip(systems, (predicted, other)):
            measures.add(gold.marked, sentence.marked)
        for name, tally in self.tallies.items():
            tally[tuple(n for each in systems for n in astuple(getattr(each, name)))] += 1


@dataclass
class Difference:
    """One system's F1 less the other's, with its 95% interval and a two-sided p-value."""

    f1: float
    other_f1: float
    difference: float
    low: float
    high: float
    p_value: float
    #: The number of sentences on which the systems' counts differ.
    differing: int
    significant: bool


#: By measure: `mwe` and `token`.
Comparison = dict[str, Difference]


def compare(test_sets: Sequence[PairedCounts]) -> Comparison:
    """Several test sets are each resampled on their own, and then macro-averaged."""
    names = test_sets[0].tallies
    return {name: _difference([each.tallies[name] for each in test_sets]) for name in names}


def _difference(tallies: list[Counter[tuple[int, ...]]]) -> Difference:
    random = np.random.default_rng(0)
    totals, resampled, differing = [], [], 0
    for tally in tallies:
        kinds = sorted(tally)
        counts, sizes = np.array(kinds), np.array([tally[kind] for kind in kinds])
        n, shares = sizes.sum(), sizes / sizes.sum()
        totals.append(sizes @ counts)
        resampled.append([random.multinomial(n, shares) @ counts for _ in range(RESAMPLES)])
        differing += sum(tally[kind] for kind in kinds if kind[:3] != kind[3:])
    f1, other_f1 = _macro_f1(np.array(totals)).tolist()
    leads = np.subtract(*_macro_f1(np.array(resampled)).T)
    low, high = np.quantile(leads, [0.025, 0.975]).tolist()
    rarer = int(min((leads <= 0).sum(), (leads >= 0).sum()))
    p_value = min(1.0, 2 * (rarer + 1) / (RESAMPLES + 1))
    significant = differing >= LEAST_DIFFERING and (low > 0 or high < 0)
    return Difference(f1, other_f1, f1 - other_f1, low, high, p_value, differing, significant)


def _macro_f1(totals: np.ndarray) -> np.ndarray:
    """From (test sets, ..., two systems' correct, predicted and gold) to (..., two systems)."""
    correct, predicted, gold = (totals[..., at::3] for at in range(3))
    precision, recall = ((correct / np.maximum(n, 1)).mean(axis=0) for n in (predicted, gold))
    return 2 * precision * recall / np.maximum(precision + recall, 1e-12)
