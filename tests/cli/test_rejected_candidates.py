import json
from pathlib import Path

import pytest
import spacy
from cupt_samples import parse, short
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.docbin import to_docbin
from spacy_vmwe.spans import get_mentions, set_mentions
from spacy_vmwe.training.corpora import Corpora

TEXT = short("Take/7:NotMWE;9:LVC.full buses/7 and/* walks/9", "Take/2:NotMWE it/2")


@pytest.fixture(params=["a.cupt", "a.spacy", "listed.spacy"])
def corpus(request, workspace):
    """The docs of `listed.spacy` have NotMWE among their expressions."""
    Path("a.cupt").write_bytes(TEXT.encode())
    to_docbin(parse(TEXT)).to_disk("a.spacy")
    docs = list(to_docbin(parse(TEXT)).get_docs(Vocab()))
    for doc in docs:
        set_mentions(doc, [Mention((0, 1), "NotMWE"), *get_mentions(doc)])
    DocBin(docs=docs).to_disk("listed.spacy")
    return request.param


def test_they_are_not_counted_or_scored(corpus, succeed):
    assert json.loads(succeed(f"stats {corpus} --json"))["categories"] == {"LVC.full": 1}
    Path("b.cupt").write_text(short("Take/1:LVC.full buses/* and/* walks/1", "Take/* it/*"))
    for pair in f"{corpus} b.cupt", f"b.cupt {corpus}":
        assert "MWE-based: P=1/1=1.0000 R=1/1=1.0000" in succeed(f"evaluate {pair}")


@pytest.mark.parametrize("base", [None, "blank:en"])
def test_they_are_not_learned(corpus, base):
    examples = Corpora(None, corpus, base).dev(spacy.blank("en"))
    assert [[s.label_ for s in eg.reference.spans["vmwe"]] for eg in examples] == [["LVC.full"], []]


def test_they_are_written_back_unchanged(corpus, succeed):
    succeed(f"convert {corpus} out.cupt")
    assert Path("out.cupt").read_text() == TEXT


@pytest.mark.parametrize(
    ("option", "categories"), [("--merge-all-labels", ["MWE"]), ("--drop-label LVC", [])]
)
def test_they_survive_relabelling(corpus, option, categories, succeed):
    succeed(f"convert {corpus} out.cupt {option}")
    sentences = parse(Path("out.cupt").read_text())
    assert [each.rejected for each in sentences] == [[Mention((0, 1), "NotMWE")]] * 2
    assert [mention.category for mention in sentences[0].mentions] == categories
