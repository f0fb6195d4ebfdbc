"""The lattice against enumeration of every legal tag sequence."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.tagging.codec import Codec
from spacy_vmwe.tagging.lattice import Lattice, Run, best_runs
from spacy_vmwe.tagging.schemes import SCHEMES, opens
from spacy_vmwe.text.packing import Packing, pack, windows

BOUNDS = np.array([0, 2, 6, 7])
each = pytest.mark.parametrize("name", SCHEMES)


def sequences(codec, logits):
    """Each legal sequence of tag numbers with its probability."""
    tags, allows = codec.tags, codec.scheme.allows
    paths = [()]
    for _ in logits:
        paths = [
            (*path, number)
            for path in paths
            for number, tag in enumerate(tags)
            if allows(tags[path[-1]] if path else "", tag)
        ]
    paths = [path for path in paths if allows(tags[path[-1]], "")]
    weights = np.exp(logits[np.arange(len(logits)), np.array(paths)].sum(axis=1))
    return zip(paths, weights / weights.sum())


def runs_in(path, tags):
    cuts = [at for at in range(len(path)) if not at or not path[at - 1] or opens(tags[path[at]])]
    return [(start, path[start:end]) for start, end in pairwise([*cuts, len(path)]) if path[start]]


def enumerated(name, bounds=BOUNDS, categories="AB"):
    codec, packing = Codec(name, "constrained", categories, 2), Packing(windows(bounds))
    logits = np.random.default_rng(0).normal(0, 1.5, (bounds[-1], 2, len(codec.tags)))
    marginals, runs = np.zeros_like(logits), Counter()
    for window, (start, end, _, _) in enumerate(packing.windows):
        for layer in range(2):
            for path, probability in sequences(codec, logits[start:end, layer]):
                marginals[np.arange(start, end), layer, path] += probability
                for run in runs_in(path, codec.tags):
                    runs[(window, layer, *run)] += probability
    return Lattice(logits[packing.source], packing, codec.grammar), marginals[packing.source], runs


@each
def test_marginals_and_runs(name):
    lattice, marginals, runs = enumerated(name)
    np.testing.assert_allclose(lattice.marginals, marginals, atol=1e-9)
    for floor in (0.01, 0.3):
        expected = {run: probability for run, probability in runs.items() if probability >= floor}
        assert {run[1:]: run.probability for run in lattice.runs(floor)} == pytest.approx(expected)


def test_marginals_past_the_first_rescaling():
    lattice, marginals, _ = enumerated("io+cat", np.array([0, 10]), "A")
    np.testing.assert_allclose(lattice.marginals, marginals, atol=1e-9)


@each
def test_extreme_logits_stay_finite(name):
    codec, packing = Codec(name, "constrained", "AB", 1), Packing(windows(np.array([0, 250])))
    logits = np.random.default_rng(0).normal(0, 1000, (250, 1, len(codec.tags))).astype("float32")
    np.testing.assert_allclose(Lattice(logits, packing, codec.grammar).marginals.sum(axis=2), 1)


def test_the_likeliest_runs_win_their_cells():
    runs = [Run(0.3, 0, 0, 1, (1, 2)), Run(0.6, 0, 0, 2, (1, 2)), Run(0.2, 0, 1, 2, (1, 2))]
    assert best_runs(runs) == runs[1:]


@each
@pytest.mark.parametrize("decoder", ["constrained", "argmax"])
def test_following_the_gradient_decodes_to_the_gold(name, decoder):
    codec, bounds = Codec(name, decoder, "AB", 1), np.array([0, 4, 604])
    # The long sentence's windows meet at 196, in the middle of an expression.
    gold = [Mention((0, 1), "B"), Mention((195, 196), "A"), Mention((602, 603), "B")]
    packings, scores = list(pack(bounds)), np.tile(codec.prior(), (604, 1))
    for _ in range(4):
        scores -= 8 * codec.gradient(scores, packings, bounds, gold)
    assert sorted(m[:2] for m in codec.decode(scores, packings, 0.5)) == [m[:2] for m in gold]
