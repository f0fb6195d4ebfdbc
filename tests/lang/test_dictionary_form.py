import pytest
import spacy
import toy
from cupt_samples import parse
from resources import SHARED, needs, needs_shared
from spacy.tokens import Doc
from spacy.training import Example

from spacy_vmwe import expressions
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.docs import sentence_to_doc
from spacy_vmwe.corpus.predict import predict_sentences
from spacy_vmwe.lang import codes_with_dictionaries
from spacy_vmwe.spans import set_mentions


def expression(tokens, category):
    set_mentions(tokens[0].doc, [Mention(tuple(token.i for token in tokens), category)])
    return tokens[0].doc._.vmwes[0]


def dictionary_form(tokens, category):
    return expression(tokens, category).lemma


def written(lang, text, category):
    """A slash marks a word in the gap."""
    doc = toy.bare(spacy.blank(lang), text)
    return expression([token for token in doc if "/" not in token.text], category)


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
    assert written("en", text, category).lemma == expected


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


@pytest.mark.parametrize(
    ("lang", "text", "category", "expected"),
    [
        ("en", "got rid of", "VID", "got"),
        ("en", "decision was/ made", "LVC.full", "made"),
        ("en", "the beans were/ spilled", "VID", "spilled"),
        ("en", "the penny dropped", "VID", "dropped"),
        ("de", "zur Verfügung gestellt", "LVC.full", "gestellt"),
        ("de", "ruft ihn/ an", "VPC.full", "ruft"),
        ("es", "se dio cuenta", "VID", "dio"),
        ("fr", "me suis/ rendu compte", "VID", "rendu"),
        ("it", "si è/ accorto", "IRV", "accorto"),
        ("nl", "een besluit genomen", "LVC.full", "genomen"),
        ("pl", "się boi", "IRV", "boi"),
        ("pt", "se queixou", "IRV", "queixou"),
        ("tr", "karar verdi", "LVC.full", "verdi"),
        ("xx", "- bhain amach", "ID", "bhain"),
    ],
)
def test_the_verb_needs_no_tagger(lang, text, category, expected):
    assert written(lang, text, category).verb.text == expected


def test_a_language_without_rules_follows_the_parts_of_speech():
    doc = Doc(spacy.blank("hr").vocab, ["se", "je", "vratio"], pos=["PRON", "AUX", "VERB"])
    assert expression(list(doc), "IRV").verb == doc[2]


@pytest.mark.parametrize("lang", ["xx", *codes_with_dictionaries()])
def test_a_non_verbal_expression_keeps_its_form_whatever_the_lemmas(lang):
    words, lemmas = ["voor", "het", "eerst"], ["voor", "het", "één"]
    found = expression(list(Doc(spacy.blank(lang).vocab, words, lemmas=lemmas)), "AdvID")
    assert (found.lemma, found.headword, found.verb) == ("voor het eerst", "voor het eerst", None)


@pytest.mark.parametrize(
    ("lang", "text", "category", "expected"),
    [
        ("en", "All things considered", "AdvID", "all things considered"),
        ("en", "given up", "AV.IVPC.full", "given up"),
        ("de", "Zum Beispiel", "AdvID", "zum Beispiel"),
        ("nl", "afgelopen", "AV.IVPC.full", "afgelopen"),
    ],
)
def test_a_non_verbal_expression_takes_no_verbs_entry(lang, text, category, expected):
    found = written(lang, text, category)
    assert (found.lemma, found.headword, found.meaning) == (expected, expected, None)


def test_a_non_verbal_expression_keeps_the_contractions_that_it_holds_whole():
    rows = "1-2 Ao *, 1 A 1:AdpID, 2 o 1, 3 redor 1, 4-5 do *, 4 de 1, 5 o *, 6 mundo *"
    lines = [row.replace(" ", "\t") + "\n" for row in rows.split(", ")]
    (sentence,) = parse("# global.columns = ID FORM PARSEME:MWE\n" + "".join(lines))
    nlp = spacy.blank("pt")
    assert sentence_to_doc(nlp.vocab, sentence)._.vmwes[0].headword == "ao redor de"
    spacy.Language.component(
        "mark_around", func=lambda doc: set_mentions(doc, sentence.mentions) or doc
    )
    nlp.add_pipe("mark_around")
    ((_, (found,)),) = predict_sentences(nlp, [sentence])
    assert found.headword == "ao redor de"


@needs_shared
@pytest.mark.parametrize(("lang", "expected"), [("nl", "voor het eerst"), ("pt", "pelo menos")])
def test_non_verbal_expressions_of_edition_two(lang, expected):
    vocab = spacy.blank(lang).vocab
    path = SHARED / f"corpora/parseme/2.0-samples/{lang.upper()}/train.subset.cupt"
    docs = [sentence_to_doc(vocab, sentence) for sentence in read_cupt(path)]
    assert expected in {each.headword for doc in docs for each in doc._.vmwes}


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
    (found,) = expressions(nlp("Ich greife den Gegner an."), "vpc")
    assert (found.text, found.lemma) == ("greife an", "angreifen")
