import pytest
import spacy
import toy
from cupt_samples import SAMPLE, short
from spacy.tokens import DocBin

from spacy_vmwe import VmweError
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.spans import set_mentions
from spacy_vmwe.training.corpora import Corpora
from spacy_vmwe.training.pipeline import train_pipeline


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


def matched(tmp_path, train, dev):
    """The training docs, the dev docs and what was reported."""
    (tmp_path / "train.cupt").write_text(train)
    (tmp_path / "dev.cupt").write_text(dev)
    notes, nlp = [], spacy.blank("xx")
    paths = str(tmp_path / "train.cupt"), str(tmp_path / "dev.cupt")
    corpora = Corpora(*paths, report=notes.append)
    return *([eg.predicted for eg in part(nlp)] for part in (corpora.train, corpora.dev)), notes


@pytest.mark.parametrize(
    ("column", "attr", "name"),
    [("LEMMA", "LEMMA", "lemmas"), ("UPOS", "POS", "parts of speech"), ("HEAD", "DEP", "parses")],
)
def test_only_the_column_that_dev_lacks_is_hidden(column, attr, name, tmp_path):
    train, _, (note,) = matched(tmp_path, toy.cupt(), toy.cupt().replace(column, "OTHER", 1))
    for doc in train:
        assert [each for each in ("LEMMA", "POS", "DEP") if not doc.has_annotation(each)] == [attr]
        assert len(list(doc.sents)) == 1
    assert train[0][3].head.text == ("up" if attr == "DEP" else "gave")
    assert f"{name}, which the dev data lacks" in note


def test_a_few_bare_dev_sentences_are_left_out(tmp_path):
    patchy = toy.cupt() + toy.cupt(toy.ROWS[:3], parsed=False)
    train, dev, (note,) = matched(tmp_path, toy.cupt(), patchy)
    assert len(dev) == 100 and all(doc.has_annotation("DEP") for doc in train + dev)
    assert "Leaving out 3 of the dev sentences" in note


def test_nothing_changes_if_train_is_as_patchy_as_dev(tmp_path):
    patchy = toy.cupt() + toy.cupt(toy.ROWS[:20], parsed=False)
    train, dev, notes = matched(tmp_path, patchy, patchy)
    assert (len(dev), sum(doc.has_annotation("DEP") for doc in train), notes) == (120, 100, [])


@pytest.mark.parametrize("recipe", ["finder", "bigru"])
def test_a_parsed_corpus_trains_against_dev_data_of_bare_words(recipe, tmp_path):
    (tmp_path / "train.cupt").write_text(toy.cupt())
    (tmp_path / "dev.cupt").write_text(toy.cupt(parsed=False))
    quick = {"max_steps": 30, "eval_frequency": 15, "optimizer.learn_rate": 0.03}
    overrides = {f"training.{name}": value for name, value in quick.items()}
    paths = [tmp_path / "train.cupt"], tmp_path / "dev.cupt"
    nlp = train_pipeline(*paths, "xx", recipe, overrides=overrides)
    assert toy.found(nlp("She gave it up .")) == ["gave up"]
