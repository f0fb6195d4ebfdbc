"""The file of the English dictionary."""

import pytest
import spacy

from spacy_vmwe.dictionary.alignment import FRONTED, ODD_GAP
from spacy_vmwe.dictionary.entries import read_entries
from spacy_vmwe.dictionary.matcher import built_in_matcher
from spacy_vmwe.dictionary.notation import expand
from spacy_vmwe.lang import get_lang
from spacy_vmwe.text.words import Words

EN = get_lang("en")
CATEGORIES = {"VID", "IAV", "MVC", "VPC.full", "VPC.semi", "LVC.full", "LVC.cause"}
FILLERS = {"someone": "Ann", "something": "tea", "someone's": "Ann's", "one's": "our"}
FILLERS |= {"oneself": "ourselves", "something's": "its"}


@pytest.fixture(scope="module")
def entries():
    return read_entries(EN.dictionary, EN)


def test_the_quick_reading_is_the_checked_one(entries):
    assert built_in_matcher("en").entries == entries


def test_headwords_are_many_sorted_and_distinct(entries):
    headwords = [entry.headword for entry in entries]
    assert len({headword.lower() for headword in headwords}) == len(headwords) >= 6000
    assert headwords == sorted(headwords, key=str.lower)


def test_each_entry_has_a_category_and_a_meaning(entries):
    assert [each for each in entries if each.category not in CATEGORIES or not each.meaning] == []


def test_each_entry_matches_its_own_headword(entries):
    readings = (expand(entry.headword)[-1] for entry in entries)
    texts = (f"So we {' '.join(FILLERS.get(word, word) for word in each)} ." for each in readings)
    words = Words(list(spacy.blank("en").pipe(texts)))
    sure = [m for m in built_in_matcher("en").find(words) if not m.departures & (ODD_GAP | FRONTED)]
    owners = words.doc_offsets.searchsorted([match.verb for match in sure], side="right") - 1
    matched = {m.entry.headword for m, owner in zip(sure, owners) if m.entry == entries[owner]}
    assert [entry.headword for entry in entries if entry.headword not in matched] == []
