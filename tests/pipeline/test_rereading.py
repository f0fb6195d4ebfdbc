"""Spelling and merging that mislead a parser must not change what a finder gives."""

import re

import pytest
import spacy
from resources import ROOT, needs

from spacy_vmwe import expressions
from spacy_vmwe.corpus.cupt import read_cupt

pytestmark = needs("en_core_web_sm")
TEXTS = [each.metadata["text"] for each in read_cupt(ROOT / "project/sample/dev.cupt")][:60]


def finder(*earlier):
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    for name in *earlier, "vmwe_finder":
        nlp.add_pipe(name)
    return nlp


def results(nlp, texts):
    return [[(e.headword, e.lemma, e.score) for e in expressions(doc)] for doc in nlp.pipe(texts)]


@pytest.fixture(scope="module")
def expected():
    found = results(finder(), TEXTS)
    assert sum(map(len, found)) > 30
    return found


def test_soft_hyphens_and_ligatures(expected):
    texts = [re.sub(r"(?<=[a-z]{3})(?=[a-z]{3})", "\xad", t).replace("ff", "ﬀ") for t in TEXTS]
    assert results(finder(), texts) == expected


def test_merged_noun_chunks(expected):
    assert results(finder("merge_noun_chunks"), TEXTS) == expected


def test_a_component_with_another_purpose_sees_each_doc_once():
    seen = []
    spacy.Language.component("note_text", func=lambda doc: seen.append(doc.text) or doc)
    assert results(finder("note_text"), ["She made a deci\xadsion."])[0]
    assert seen == ["She made a deci\xadsion."]
