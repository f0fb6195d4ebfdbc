import pytest
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.dictionary.index import PhraseIndex, tree_breaks

word = st.sampled_from(["a", "b", "cc", "dd", "eee"])
phrases = st.lists(st.lists(word, min_size=1, max_size=4).map(tuple), min_size=1, max_size=5)
sentences = st.lists(word, max_size=14)


@seeded
@given(phrases, sentences, st.integers(1, 6), st.integers(1, 2))
def test_a_match_is_the_phrase_within_reach(phrases, sentence, reach, choices):
    found = PhraseIndex(phrases).find(sentence, reach=reach, choices=choices)
    assert len(set(found)) == len(found)
    for number, places in found:
        phrase = phrases[number]
        anchor = phrase.index(max(phrase, key=len))
        assert tuple(sentence[at] for at in places) == phrase and len({*places}) == len(phrase)
        for at in places:
            assert abs(at - places[anchor]) <= reach


@seeded
@given(phrases, sentences, st.integers(1, 2))
def test_every_unbroken_occurrence_is_found(phrases, sentence, choices):
    expected = {
        (number, tuple(range(at, at + len(phrase))))
        for number, phrase in enumerate(phrases)
        for at in range(len(sentence))
        if tuple(sentence[at : at + len(phrase)]) == phrase
    }
    assert expected <= {*PhraseIndex(phrases).find(sentence, reach=4, choices=choices)}


@seeded
@given(st.permutations(["a", "b", "cc", "dd", "eee"]))
def test_words_are_found_in_any_order_and_spelling(sentence):
    forms = [word.upper() if word == "b" else word for word in sentence]
    lemmas = [word if word == "b" else "" for word in sentence]
    found = PhraseIndex([("b", "eee", "a")]).find(forms, lemmas, reach=4)
    assert found == [(0, tuple(map(sentence.index, ["b", "eee", "a"])))]


def test_repeats_give_a_bounded_number_of_readings():
    found = PhraseIndex([("take", "it", "up")]).find(
        ["take", "it", "up"] * 500, reach=25, choices=2
    )
    assert 500 <= len(found) <= 4 * 500


@pytest.mark.parametrize(("members", "breaks"), [((0, 1), 0), ((0, 2), 1), ((0, 3), 2)])
def test_tree_breaks(members, breaks):
    assert tree_breaks(members, heads=[0, 0, 1, 2]) == breaks
