import spacy
from cupt_samples import SAMPLE, parse
from spacy.language import Language

from spacy_vmwe.corpus.predict import predict_sentences
from spacy_vmwe.expression import set_mentions
from spacy_vmwe.mention import Mention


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
