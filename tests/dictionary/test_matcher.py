import pytest
import spacy
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_vmwe.dictionary.alignment import Departure
from spacy_vmwe.dictionary.entries import Entry
from spacy_vmwe.dictionary.matcher import Matcher
from spacy_vmwe.lang import get_lang
from spacy_vmwe.text.words import Words

NLP = spacy.blank("en")
PHRASES = ["give up", "give sb a hand", "make (up) one's mind", "look for", "spill the beans/tea"]
WORDS = "give gave up a the hand hands her made mind looks for spilt beans tea - , were very"
sentences = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12)


def matcher(*phrases):
    return Matcher(list(map(Entry, phrases)), get_lang("en"), NLP.tokenizer)


def find(matcher, *sentences):
    matches = matcher.find(Words([Doc(NLP.vocab, words) for words in sentences]))
    return [(match.entry.headword, match.indices, match.departures) for match in matches]


@pytest.mark.parametrize(
    ("phrase", "text", "departures"),
    [
        ("spill the beans", "spilt the beans", 0),
        ("spill the beans", "spilt the whole beans", Departure.MODIFIED),
        ("spill the beans", "spilt the bean", Departure.OTHER_NUMBER),
        ("spill the beans", "the beans were spilt", Departure.FRONTED),
        ("make a decision", "made that decision", Departure.OTHER_ARTICLE),
        ("take sth for granted", "is taken for granted", Departure.EMPTY_SLOT),
        ("lose one's temper", "she lost my temper", Departure.OTHER_OWNER),
        ("look for", "looked tired for", Departure.ODD_GAP),
        ("smite down", "smote down", 0),
        ("know where one stands", "knew where she stood", 0),
    ],
)
def test_departures(phrase, text, departures):
    assert [each[2] for each in find(matcher(phrase), text.split())] == [departures]


@seeded
@given(st.lists(sentences, min_size=1, max_size=3))
def test_matches_depend_on_neither_batch_nor_history(batch):
    together = find(used := matcher(*PHRASES), *batch)
    alone, offset = [], 0
    for words in batch:
        found = find(matcher(*PHRASES), words)
        assert found == find(used, words)
        assert all(list(at) == sorted(set(at)) and at[-1] < len(words) for _, at, _ in found)
        alone += [(name, tuple(offset + i for i in at), how) for name, at, how in found]
        offset += len(words)
    assert alone == together


@seeded
@given(sentences)
def test_entries_do_not_affect_each_other(words):
    apart = [match for phrase in PHRASES for match in find(matcher(phrase), words)]
    assert find(matcher(*PHRASES), words) == apart


@seeded
@given(sentences, st.integers(0, 60))
def test_a_long_sentence_has_the_matches_of_its_parts(words, place):
    phrases, padding = matcher(*PHRASES), ["zzz"] * (500 + place)
    found = find(phrases, padding + words + padding)
    moved = [(name, tuple(i - len(padding) for i in at), how) for name, at, how in found]
    assert sorted(moved) == sorted(find(phrases, words))
