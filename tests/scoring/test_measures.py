from itertools import permutations

import spacy
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.scoring.examples import score_examples
from spacy_vmwe.scoring.measures import Counts, score, shared_tokens
from spacy_vmwe.spans import set_mentions

POSITIONS = st.sets(st.integers(0, 6), min_size=1).map(lambda each: tuple(sorted(each)))


@seeded
@given(st.sets(POSITIONS, max_size=4), st.sets(POSITIONS, max_size=4))
def test_token_matching_equals_brute_force(gold, predicted):
    padded = [*predicted, *[()] * (4 - len(predicted))]
    best = max(
        sum(len(set(a) & set(b)) for a, b in zip(gold, order)) for order in permutations(padded)
    )
    assert shared_tokens(gold, predicted) == best


def test_duplicates_collapse_and_only_category_rows_see_categories():
    gold = [Mention((0, 2), "VID"), Mention((0, 2), "VID")]
    scores = score([(gold, [Mention((0, 2), "IAV"), Mention((4,), "IAV")])])
    assert (scores.mwe, scores.token) == (Counts(1, 2, 1), Counts(2, 3, 2))
    assert scores.categories["VID"].mwe == Counts(0, 0, 1)
    assert Counts().f1 == 0


def example(predicted, found, reference, gold):
    vocab = spacy.blank("xx").vocab
    docs = [Doc(vocab, words=words.split("|")) for words in (predicted, reference)]
    for doc, expressions in zip(docs, (found, gold)):
        if expressions is not None:
            set_mentions(doc, [Mention(indices, "VID") for indices in expressions])
    return Example(*docs)


def test_gold_is_aligned_a_token_at_a_time():
    split = example("gave|\n|i|t|u|p", [(0, 4, 5)], "gave|it|up", [(0, 2)])
    assert score_examples([split], spans_key="vmwe")["spans_vmwe_f"] == 1


def test_gold_that_cannot_be_aligned_is_missed():
    merged = example("gave|itup", [(0, 1)], "gave|it|up", [(0, 2)])
    scores = score_examples([merged], spans_key="vmwe")
    assert (scores["spans_vmwe_f"], scores["spans_vmwe_token_f"]) == (0, 0.5)


def test_unannotated_references_are_skipped():
    blind, right = example("a|b", [(0,)], "a|b", None), example("a|b", [(1,)], "a|b", [(1,)])
    assert score_examples([blind], spans_key="vmwe")["spans_vmwe_f"] is None
    per_type = score_examples([blind, right], spans_key="vmwe")["spans_vmwe_per_type"]
    assert per_type == {"VID": {"p": 1, "r": 1, "f": 1}}
