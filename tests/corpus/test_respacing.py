import pytest
import spacy
from cupt_samples import parse, seeded, short
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.corpus.contractions import onto_words, running_text
from spacy_vmwe.corpus.respacing import respaced
from spacy_vmwe.corpus.surface import project, token_ranges


def read(rows):
    """A word is form/MISC/MWE, and + stands for no space after it."""
    text = short(rows.replace("+", "SpaceAfter=No"), columns="FORM MISC PARSEME:MWE")
    return parse(text)[0]


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ("senza/+/* preoccupar-/_/1:IRV si/+/1 ./_/*", "senza preoccuparsi."),
        ("per/_/* andar-/+/1:VID se-/+/1 ne/+/1 oggi/_/*", "per andarsene oggi"),
        ("deve/_/1:MVC far-/+/1 lo/_/*", "deve farlo"),
        ("farà/+/1:VID la/+/1 spesa/_/1", "farà la spesa"),
        ("l'/+/* ex-/_/* ministro/+/* parla/_/*", "l'ex- ministro parla"),
    ],
)
def test_italian_is_written_as_people_write_it(rows, text):
    sentence = respaced(read(rows), "it")
    written, ranges = running_text(sentence)
    tokens = token_ranges(spacy.blank("it")(written))
    back = onto_words(project(sentence.mentions, ranges, tokens), tokens, sentence)
    assert (written, back) == (text, sentence.mentions)


def test_other_languages_keep_the_spacing_of_their_corpora():
    assert running_text(respaced(read("był/+/* em/_/* tam/_/*"), "pl"))[0] == "byłem tam"


@seeded
@given(st.lists(st.tuples(st.sampled_from(["far-", "se-", "ne", "casa", ","]), st.booleans())))
def test_every_word_keeps_its_letters_and_its_place(words):
    rows = [f"{word}/{'+' if is_glued else '_'}/*" for word, is_glued in [("io", True), *words]]
    sentence = respaced(read(" ".join(rows)), "it")
    text, ranges = running_text(sentence)
    assert ranges == sorted(ranges) and len(ranges) == len(sentence.words)
    assert all(w.strip("-") in text[start:end] for w, (start, end) in zip(sentence.words, ranges))
