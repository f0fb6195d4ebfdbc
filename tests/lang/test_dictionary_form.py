import pytest
import spacy
import toy
from resources import needs
from spacy.tokens import Doc
from spacy.training import Example

from spacy_vmwe import expressions
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.spans import set_mentions


def dictionary_form(tokens, category):
    set_mentions(tokens[0].doc, [Mention(tuple(token.i for token in tokens), category)])
    return tokens[0].doc._.vmwes[0].lemma


@pytest.mark.parametrize(
    ("text", "category", "expected"),
    [
        ("GAVE it/ UP", "VPC.full", "give up"),
        ("decisions were/ made", "LVC.full", "make decision"),
        ("took walks", "LVC.full", "take walk"),
        ("spilled the beans", "VID", "spill the beans"),
        ("the beans were/ spilled", "VID", "spill the beans"),
        ("chickened out", "VPC.full", "chicken out"),
        ("making a few/ faces", "VID", "make a face"),
        ("gave a monkeys", "VID", "give a monkeys"),
        ("push comes to shove", "VID", "push comes to shove"),
    ],
)
def test_english_needs_no_lemmatizer(text, category, expected):
    """A slash marks a word in the gap."""
    doc = toy.bare(spacy.blank("en"), text)
    assert dictionary_form([token for token in doc if "/" not in token.text], category) == expected


@pytest.mark.parametrize(
    ("lang", "text", "category", "expected"),
    [
        ("de", "greift/greifen/VERB an/an/ADP", "VPC.full", "angreifen"),
        ("de", "greift/angreifen/VERB an/an/ADP", "VPC.full", "angreifen"),
        ("de", "An/an/ADP greift/greifen/VERB", "VPC.full", "angreifen"),
        ("de", "angegriffen/angreifen/VERB", "VPC.full", "angreifen"),
        ("de", "hielt/halten/VERB Reden/Rede/NOUN", "LVC.full", "Rede halten"),
        ("fr", "décisions/décision/NOUN prises/prendre/VERB", "LVC.full", "prendre décision"),
        ("xx", "Bhain// Amach//", "VPC.full", "bhain amach"),
    ],
)
def test_other_languages_use_lemmas(lang, text, category, expected):
    words, lemmas, pos = map(list, zip(*(word.split("/") for word in text.split())))
    doc = Doc(spacy.blank(lang).vocab, words, lemmas=lemmas, pos=pos)
    assert dictionary_form(list(doc), category) == expected


@needs("de_core_news_sm")
def test_a_german_particle_verb_behind_spacys_parser():
    nlp = spacy.load("de_core_news_sm", exclude=["ner"])
    texts = ["Sie macht die Tür auf.", "Er ruft den Arzt an.", "Wir laden die Gäste ein."]
    texts += ["Sie wartet auf den Bus.", "Er denkt an den Arzt."]
    data = [Example(doc, doc.copy()) for doc in nlp.pipe(texts)]
    for number, example in enumerate(data):
        set_mentions(example.reference, [Mention((1, 4), "VPC.full")] * (number < 3), "vpc")
    alone = spacy.blank("de")
    alone.add_pipe("vpc_finder")
    toy.learn(alone, data)
    nlp.add_pipe("vpc_finder", source=alone)
    (expression,) = expressions(nlp("Ich greife den Gegner an."), "vpc")
    assert (expression.text, expression.lemma) == ("greife an", "angreifen")
