import pytest
import spacy
from cupt_samples import SAMPLE, parse, short
from spacy.language import Language

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.predict import predict_sentences
from spacy_vmwe.spans import set_mentions


@Language.component("mark_all_but_the_first")
def mark_all_but_the_first(doc):
    assert not doc.spans
    seen = " ".join(token.lemma_ or token.text for token in doc)
    set_mentions(doc, [Mention(tuple(range(1, len(doc))), "VID", lemma=seen)])
    return doc


@Language.component("pretend_lemmatizer", assigns=["token.lemma"])
def pretend_lemmatizer(doc):
    return doc


def predict(*pipes):
    nlp = spacy.blank("xx")
    for name in pipes:
        nlp.add_pipe(name)
    ((_, (mention,)),) = predict_sentences(nlp, parse(SAMPLE)[1:2])
    return mention.indices, mention.lemma


def test_a_bare_pipeline_gets_the_corpus_annotations_but_not_the_gold():
    assert predict("mark_all_but_the_first") == ((1, 2, 3, 4), "Zoé faire de le bruit")


def test_an_analysing_pipeline_reads_the_raw_text():
    found = predict("pretend_lemmatizer", "mark_all_but_the_first")
    assert found == ((1, 2, 3, 4), "Zoé fait du bruit")


@pytest.mark.parametrize(
    ("rows", "indices"),
    [
        ("1/Todo 2/depende 3-4/del 3/de 4/el", (1, 2)),
        ("1/Todo 2/depende 3/del 4/de 5/el", (1, 3)),
    ],
)
def test_a_contraction_that_the_pipeline_keeps_whole_gives_only_its_preposition(rows, indices):
    nlp = spacy.blank("xx")
    nlp.add_pipe("pretend_lemmatizer")
    nlp.add_pipe("mark_all_but_the_first")
    ((_, (mention,)),) = predict_sentences(nlp, parse(short(rows, columns="ID FORM")))
    assert (mention.indices, mention.lemma) == (indices, "Todo depende del")
