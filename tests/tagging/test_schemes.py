from itertools import pairwise

import pytest
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st
from resources import SHARED, needs_shared

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.tagging.schemes import SCHEMES, decode, read_tags, recoverable

SIZE = 10
each = pytest.mark.parametrize("name", SCHEMES)
mention = st.builds(
    lambda *fields: Mention(*fields),
    st.sets(st.integers(0, SIZE - 1), min_size=1, max_size=4).map(lambda at: tuple(sorted(at))),
    st.sampled_from(["VID", "LVC.full"]),
)
mentions = st.lists(mention, max_size=4, unique_by=lambda mention: mention.indices)


def round_trip(name, gold):
    rows = SCHEMES[name].encode(gold, SIZE)
    return {found for row in rows for found in read_tags(SCHEMES[name], enumerate(row))}


@each
@seeded
@given(mentions)
def test_gold_tags_are_always_legal(name, gold):
    """An illegal target would pull the weights for ever towards what cannot be predicted."""
    for row in SCHEMES[name].encode(gold, SIZE):
        assert len(row) == SIZE
        assert all(SCHEMES[name].allows(*pair) for pair in pairwise(["", *row, ""])), row


@each
@seeded
@given(mention)
def test_one_expression_survives(name, gold):
    assert round_trip(name, [gold]) == {gold}


@pytest.mark.parametrize("name", ["layered", "bio+cat"])
@seeded
@given(mentions)
def test_enough_rows_hold_any_expressions(name, gold):
    assert round_trip(name, gold) == set(gold)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("layered", ["B-V g E-V O", "B-L g g E-L"]),
        ("bio+cat", ["B-V g I-V O", "B-L g g I-L"]),
        ("io+cat", ["I-V g I-V O", "I-L g g I-L"]),
        ("iob2", ["B-V O I-V I-L"]),
        ("iob2-double", ["B-V O I-V B-L"]),
    ],
)
def test_a_shared_verb(name, rows):
    gold = [Mention((0, 2), "V"), Mention((0, 3), "L")]
    assert [" ".join(row) for row in SCHEMES[name].encode(gold, 4)] == rows


def test_bigappy_nests_in_lower_case():
    gold = [Mention((0, 4), "V"), Mention((1, 2), "V")]
    assert SCHEMES["bigappy-unicrossy"].encode(gold, 5) == [["B-V", "b-V", "i-V", "o", "I-V"]]
    assert round_trip("bigappy-unicrossy", gold) == set(gold)


def test_the_heuristics_read_illegal_tags():
    found = decode(enumerate(["I-V", "O", "I-V", "g", "I-L", "B-V"]))
    assert found == [Mention((0, 2), "V"), Mention((4,), "L"), Mention((5,), "V")]


@needs_shared
def test_the_default_scheme_recovers_98_percent_of_every_parseme_file():
    shares = {}
    for path in (SHARED / "corpora" / "parseme").rglob("*.cupt"):
        gold = [(s.mentions, len(s.words)) for s in read_cupt(path) if s.mentions]
        if total := sum(len({m.indices for m in mentions}) for mentions, _ in gold):
            shares[path] = sum(recoverable("layered", *sentence) for sentence in gold) / total
    assert shares and {path: share for path, share in shares.items() if share < 0.98} == {}
