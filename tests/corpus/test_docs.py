import pytest
import spacy
from cupt_samples import SAMPLE, parse, seeded, short
from hypothesis import given
from hypothesis import strategies as st
from spacy.vocab import Vocab

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.docs import sentence_to_doc
from spacy_vmwe.corpus.surface import project, surface, token_ranges


def test_annotations_reach_the_doc():
    doc = sentence_to_doc(Vocab(), parse(SAMPLE)[0])
    gave = doc[1]
    assert doc.text == "She gave it up."
    assert (gave.lemma_, gave.pos_, gave.tag_, gave.dep_) == ("give", "VERB", "VBD", "ROOT")
    assert (str(gave.morph), doc[3].head) == ("Tense=Past", gave)


def test_what_the_corpus_lacks_stays_unset():
    doc = sentence_to_doc(Vocab(), parse(short("Go/_ ./_ Now/_"))[0])
    assert not any(map(doc.has_annotation, ["LEMMA", "POS", "TAG", "MORPH", "DEP"]))
    assert (len(list(doc.sents)), dict(doc.spans)) == (1, {})
    assert not sentence_to_doc(Vocab(), parse(SAMPLE)[0], spans_key=None).spans


def test_tags_that_are_not_universal_serve_as_fine_tags():
    doc = sentence_to_doc(Vocab(), parse(short("go/V/past", columns="FORM UPOS FEATS"))[0])
    assert (doc[0].pos_, doc[0].tag_) == ("", "V")


@seeded
@given(st.lists(st.sampled_from([*"0123456789_", "-1", "99"]), min_size=1, max_size=9))
def test_any_heads_make_one_sentence(heads):
    text = short(" ".join(f"w/{head}/root" for head in heads), columns="FORM HEAD DEPREL")
    doc = sentence_to_doc(Vocab(), parse(text)[0])
    assert len(list(doc.sents)) == 1
    assert [token.dep_ for token in doc].count("ROOT") == doc.has_annotation("DEP")


@pytest.mark.parametrize(
    ("rows", "text", "ranges"),
    [
        ("1-2/du/_ 1/de/_ 2/le/_ 3/x/_", "du x", [(0, 2), (0, 2), (3, 4)]),
        ("1-2/don't/SpaceAfter=No 1/do/_ 2/n't/_ 3/!/_", "don't!", [(0, 2), (2, 5), (5, 6)]),
    ],
)
def test_surface_of_multiword_tokens(rows, text, ranges):
    assert surface(parse(short(rows, columns="ID FORM MISC"))[0]) == (text, ranges)


@pytest.mark.parametrize(("comment", "text"), [("Go,  now", "Go, now"), ("Stay, now", "Go , now")])
def test_the_text_comment_gives_spacing_only_if_it_agrees(comment, text):
    (sentence,) = parse(f"# text = {comment}\n" + short("Go/* ,/* now/*"))
    assert surface(sentence)[0] == text


def test_projection_there_and_back():
    sentence = parse(SAMPLE)[1]
    text, ranges = surface(sentence)
    tokens = token_ranges(spacy.blank("xx")(text))
    there = project(sentence.mentions, ranges, tokens)
    assert there == [Mention((1, 2, 3), "VID")]
    assert project(there, tokens, ranges) == sentence.mentions
