"""One splitter decides for the models, the output and the cutting of long paragraphs."""

import textwrap

import pytest
import spacy
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st
from pinned import read_sentences

from spacy_vmwe.text.sentences import Splitter, sure_sentence_start
from spacy_vmwe.text.words import Words

NLP = spacy.blank("en")
TEXTS = [doc.text for doc in read_sentences(NLP.vocab)][:170]


def starts(text):
    doc = NLP(text)
    return [doc[at].idx for at in Words([doc]).sentence_starts()[0]]


@pytest.mark.parametrize(
    "marked",
    [
        "She woke. |Up the hill we went.",
        "i woke. |up we went",
        "She picked Capt. Jones up. |Prof. Li met J. K. Smith.",
        "He is a Capt. |She is not.",
        "She lives in the U.S. |They do not.",
        "She gave Yahoo! up. |Why? |because.",
        '"Stop!" she said. |"Go." |He left... and came back?! |No.',
        "A heading\n\n|and a paragraph",
        "A heading\n|The paragraph under it is a good deal longer.",
        "Nobody knew what to give\n|Up to ten people came",
        "I picked\nJohn up at the station.",
        "SHE GAVE IT\nUP",
        "Things to do:\n|1. Wake up\n|2. Get out of bed",
        "we gave in\n|out of them all this was by far the longest line\n|off we go\n|up and away",
    ],
)
def test_sentences_begin_at_the_bars(marked):
    expected = [0] + [at - n for n, at in enumerate(i for i, c in enumerate(marked) if c == "|")]
    assert starts(marked.replace("|", "")) == expected


@pytest.mark.parametrize("width", [20, 40, 72, 100])
def test_hard_wrapping_changes_no_sentence(width):
    for first in range(0, len(TEXTS), 5):
        text = " ".join(TEXTS[first : first + 5])
        assert starts(textwrap.fill(text, width, break_on_hyphens=False)) == starts(text)


@pytest.mark.parametrize("case", [str, str.lower])
def test_lines_without_stops_are_sentences(case):
    lines = [case(text.rstrip(".?!")) for text in TEXTS]
    found = list(Splitter.for_vocab(NLP.vocab).line_starts("\n".join(lines)))
    assert len(found) > (0.96 if case is str else 0.75) * len(lines)


PARTS = ["Capt", "Prof", "John", "The", "today", "up", "e.g", "Yahoo", "B", ".", ". ", "! ", " "]


@seeded
@given(st.lists(st.sampled_from([*PARTS, " ", '" ', "... "]), max_size=30).map("".join))
def test_a_paragraph_is_cut_only_where_a_sentence_begins(text):
    assert sure_sentence_start(text, 0, len(text)) in (None, *starts(text))
