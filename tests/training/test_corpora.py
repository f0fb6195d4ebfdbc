import pytest
import spacy
import toy
from cupt_samples import SAMPLE, short
from spacy.tokens import DocBin

from spacy_vmwe import VmweError
from spacy_vmwe.expression import set_mentions
from spacy_vmwe.mention import Mention
from spacy_vmwe.training.corpora import Corpora


def test_the_reader_keeps_the_corpus_words_and_hides_gold_and_blind_sentences(tmp_path):
    (tmp_path / "a.cupt").write_text(short("can't/1:VID stand/1", "a/_ b/_", "c/* d/*"))
    first, second = Corpora(None, str(tmp_path / "a.cupt")).dev(spacy.blank("en"))
    assert [token.text for token in first.predicted] == ["can't", "stand"]
    assert toy.found(first.reference) == ["can't stand"] and not first.predicted.spans
    assert second.text == "c d"


def test_the_reader_keeps_marked_candidates(tmp_path):
    nlp = spacy.blank("xx")
    doc = toy.parsed_doc(nlp.vocab, toy.ROWS[0], "vmwe")
    set_mentions(doc, [Mention((1, 3), "?")], "marked")
    DocBin(docs=[doc]).to_disk(tmp_path / "a.spacy")
    (example,) = Corpora(None, str(tmp_path / "a.spacy")).dev(nlp)
    assert list(example.predicted.spans) == ["marked"]


def test_a_base_pipeline_retokenizes_the_gold(tmp_path):
    (tmp_path / "a.cupt").write_text(SAMPLE, encoding="utf-8")
    example = Corpora(None, str(tmp_path / "a.cupt"), base="blank:fr").dev(spacy.blank("fr"))[1]
    assert toy.found(example.reference) == ["fait du bruit"]


def test_the_held_out_part_is_a_fixed_share_of_the_expressions(tmp_path):
    (tmp_path / "a.cupt").write_text(toy.cupt())
    nlp, corpora = spacy.blank("xx"), Corpora(str(tmp_path / "a.cupt"), None, held_out=0.2)
    train, dev = ({example.text for example in part(nlp)} for part in (corpora.train, corpora.dev))
    assert (len(train), len(dev), train & dev) == (80, 20, set())
    assert sum(len(example.reference.spans["vmwe"]) for example in corpora.dev(nlp)) == 14


@pytest.mark.parametrize("part", ["train", "dev"])
def test_an_unnamed_corpus_names_the_option(part):
    with pytest.raises(VmweError, match=r"--paths\.train"):
        getattr(Corpora(None, None), part)(spacy.blank("xx"))
