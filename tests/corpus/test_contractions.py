import pytest
import spacy
from cupt_samples import parse, seeded, short
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.corpus.contractions import onto_words, running_text
from spacy_vmwe.corpus.surface import project, token_ranges


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        ("1/depende/1:IAV 2-3/del/* 2/de/1 3/el/* 4/tiempo/*", "depende del tiempo"),
        ("1/depende/1:IAV 2-3/do/* 2/de/1 3/o/* 4/tempo/*", "depende do tempo"),
        ("1/fait/1:VID 2-3/du/* 2/de/1 3/le/1 4/bruit/1", "fait du bruit"),
        ("1-2/zur/* 1/zu/1:VID 2/der/1 3/Last/1 4/legen/1", "zur Last legen"),
        ("1-2/quejarse/* 1/quejar/1:IRV 2/se/1", "quejarse"),
        ("1-3/andarsene/* 1/andar/1:VID 2/se/1 3/ne/1", "andarsene"),
        ("1-2/dándose/* 1/dando/1:VID 2/se/1 3/ya/* 4/cuenta/1", "dándose ya cuenta"),
        ("1/debe/1:MVC 2-3/hacerlo/* 2/hacer/1 3/lo/*", "debe hacerlo"),
        ("1/vai/1:IRV 2-3/queixarse/* 2/queixar/1 3/se/1", "vai queixarse"),
        ("1/simply/1:VID 2-3/won't/* 2/wo/* 3/n't/1", "simply won't"),
        ("1/depende/1:IAV 2/del/* 3/de/1 4/el/* 5/tiempo/*", "depende del tiempo"),
        ("1/Al/* 2/a/* 3/el/* 4/irse/* 5/ir/1:IRV 6/se/1 7/hoy/*", "Al irse hoy"),
        ("1/sigue/1:VID 2/al/* 3/a/1 4/el/1 5/alza/1", "sigue al alza"),
        ("1/dárselo/* 2/dar/1:VID 3/se/1 4/lo/1 5/todo/1", "dárselo todo"),
    ],
)
def test_expressions_come_back_from_a_tokenizer_that_keeps_contractions_whole(rows, text):
    (sentence,) = parse(short(rows, columns="ID FORM PARSEME:MWE"))
    written, ranges = running_text(sentence)
    tokens = token_ranges(spacy.blank("en")(written))
    there = project(sentence.mentions, ranges, tokens)
    assert (written, onto_words(there, tokens, sentence)) == (text, sentence.mentions)


def test_an_attached_auxiliary_is_no_member():
    rows = "1-2/bałem/_/* 1/bał/VERB/1:IRV 2/em/AUX/* 3/się/PRON/1"
    (sentence,) = parse(short(rows, columns="ID FORM UPOS PARSEME:MWE"))
    (gold,) = sentence.mentions
    assert onto_words([gold._replace(indices=(0, 1))], [(0, 5), (6, 9)], sentence) == [gold]


@pytest.mark.parametrize(
    "text",
    ["as a US citizen", "at a cat", "mai ma mi", "ecc. ecc .", "a a a", "in i en", "ano a ano"],
)
def test_words_that_only_resemble_a_repeated_contraction_stay(text):
    assert running_text(parse(short(text, columns="FORM"))[0])[0] == text


@seeded
@given(st.lists(st.sampled_from(["del", "de", "el", "irse", "ir", "se", "é", "."]), min_size=1))
def test_each_word_lies_in_a_token_of_the_running_text(words):
    text, ranges = running_text(parse(short(" ".join(words), columns="FORM"))[0])
    assert len(ranges) == len(words) and ranges == sorted(ranges)
    assert [text[start:end] for start, end in dict.fromkeys(ranges)] == text.split(" ")
