"""What a release saved must open in every later one. Add new fixtures; never rewrite these."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
import toy
from spacy.tokens import DocBin

from spacy_vmwe import expressions
from spacy_vmwe.corpus.docbin import read_docbin

FORMATS = sorted((Path(__file__).parent / "stored").glob("format-*"))


def described(doc):
    return {
        key: [[e.text, e.category, e.lemma, e.score] for e in expressions(doc, key)]
        for key in ("vmwe", "tagged", "vpc")
    }


def assert_as_recorded(doc, folder):
    recorded = json.loads((folder / "expected.json").read_text())
    for key, found in described(doc).items():
        assert found and [row[:3] for row in found] == [row[:3] for row in recorded[key]]
        assert [r[3] for r in found] == pytest.approx([r[3] for r in recorded[key]], abs=0.005)


# spaCy warns about any pipeline from another of its minor versions.
@pytest.mark.filterwarnings("ignore:.*W095")
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_pipeline_predicts_as_it_did(folder, tmp_path):
    shutil.unpack_archive(folder / "pipeline.zip", tmp_path)
    assert_as_recorded(spacy.load(tmp_path)(toy.TEXT), folder)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_stored_docs_hold_their_expressions(folder):
    (doc,) = DocBin().from_disk(folder / "predicted.spacy").get_docs(spacy.blank("xx").vocab)
    assert_as_recorded(doc, folder)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_corpus_gives_back_its_source(folder):
    lines = [line for sentence in read_docbin(folder / "corpus.spacy") for line in sentence.lines]
    assert "".join(lines) == (folder / "corpus.cupt").read_text("utf-8")
