from itertools import combinations

from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.finding.selection import overlap_kind, overlap_kinds, select

KINDS = ["IRV in VID", "VID in VID", "IRV with VID", "VID with VID", "IRV with IRV"]
mention = st.builds(
    Mention,
    st.sets(st.integers(0, 6), min_size=1, max_size=3).map(lambda at: tuple(sorted(at))),
    st.sampled_from(["VID", "IRV"]),
    st.sampled_from([0.1, 0.4, 0.6, 0.9]),
)
candidates = st.lists(mention, max_size=8, unique_by=lambda mention: mention.indices)


@seeded
@given(candidates, st.sets(st.sampled_from(KINDS)))
def test_a_candidate_loses_only_to_a_better_one_that_it_may_not_overlap(scored, allowed):
    def clash(one, other):
        return {*one.indices} & {*other.indices} and overlap_kind(one, other) not in allowed

    taken = select(scored, allowed)
    assert not any(clash(*pair) for pair in combinations(taken, 2))
    for loser in set(scored) - set(taken):
        assert any(clash(loser, winner) and winner.score >= loser.score for winner in taken)
    assert select(scored[::-1], allowed) == taken
    assert select([m for m in scored if m.score > 0.5], allowed) == [
        m for m in taken if m.score > 0.5
    ]


def test_sharing_is_learned_from_one_case_and_nesting_from_several():
    shared = [Mention((0, 1), "LVC.full"), Mention((0, 3), "LVC.cause")]
    nested = [
        Mention(tuple(range(at, at + size)), category)
        for at in (10, 20)
        for size, category in [(2, "IRV"), (3, "VID")]
    ]
    assert overlap_kinds(shared + nested[:2]) == ["LVC with LVC"]
    assert overlap_kinds(shared + nested) == ["IRV in VID", "LVC with LVC"]
