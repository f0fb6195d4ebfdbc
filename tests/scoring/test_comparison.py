import random

import numpy as np
import pytest
from cupt_samples import parse, short
from scipy.stats import bootstrap

from spacy_vmwe.scoring.comparison import PairedCounts, compare
from spacy_vmwe.scoring.measures import score

KINDS = parse(short("a/1:VID b/1 c/*", "a/* b/* c/*", "a/1:VID b/2:VID c/1;2", "a/* b/1:VID c/1"))


def triples(size, accuracies):
    """Gold sentences, each with what two systems made of it."""
    chance = random.Random(0)
    golds = chance.choices(KINDS, k=size)
    return [
        (gold, *(gold if chance.random() < a else chance.choice(KINDS) for a in accuracies))
        for gold in golds
    ]


def compared(rows):
    counts = PairedCounts()
    for row in rows:
        counts.add(*row)
    return compare([counts])


@pytest.mark.parametrize("measure", ["mwe", "token"])
def test_the_interval_is_that_of_resampling_the_sentences_one_by_one(measure):
    rows = triples(150, (0.7, 0.5))
    scores = [[score([(gold.marked, s.marked)]) for s in systems] for gold, *systems in rows]
    counts = np.array([[list(vars(getattr(s, measure)).values()) for s in row] for row in scores])

    def lead(drawn):
        correct, predicted, gold = counts[drawn].sum(axis=0).T
        return np.subtract(*(2 * correct / (predicted + gold)))

    np.random.seed(0)
    expected = bootstrap([np.arange(150)], lead, method="percentile").confidence_interval
    found = compared(rows)[measure]
    assert found.difference == pytest.approx(lead(np.arange(150)))
    assert (found.low, found.high) == pytest.approx(expected, abs=0.006)


def test_a_ten_point_lead_needs_enough_sentences():
    right, wrong = KINDS[0], KINDS[3]
    rows = [(right, right, wrong)] * 7 + [(right, wrong, right)] * 4 + [(right, right, right)] * 19
    few, many = compared(rows)["mwe"], compared(rows * 30)["mwe"]
    assert [few.difference, many.difference] == pytest.approx([0.1, 0.1])
    assert (few.significant, many.significant) == (False, True)
    assert many.p_value < 0.05 < few.p_value


def test_the_order_of_sentences_and_of_systems_does_not_matter():
    rows = triples(100, (0.7, 0.5))
    first, swapped = compared(rows), compared([(gold, b, a) for gold, a, b in rows])
    assert compared(rows[::-1]) == first
    assert (first["mwe"].low, first["mwe"].high) == pytest.approx(
        (-swapped["mwe"].high, -swapped["mwe"].low), abs=0.01
    )


def test_systems_that_find_nothing_do_not_differ():
    found = compared([(KINDS[0], KINDS[1], KINDS[1])] * 3)["mwe"]
    assert (found.low, found.high, found.p_value, found.significant) == (0, 0, 1, False)
