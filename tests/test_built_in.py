"""The English weights, used as an application builder would."""

import pickle

import pytest
import spacy
import toy
from resources import needs
from typer.testing import CliRunner

from spacy_vmwe import VmweError, expressions, pretrained
from spacy_vmwe.cli import app

TEXTS = {
    "She gave the idea up and made a decision.": ["give up", "make decision"],
    "The stand-up comic played a sold-out show.": [],
    "What she put on the shelf was odd.": [],
    "Prices went up. SHE GAVE IT UP.": ["go up", "give up"],
    "The decision that we made was hard.": ["make decision"],
    "She took a walk and a shower.": ["take walk", "take shower"],
    "Don’t spill the beans!": ["spill the beans"],
    "": [],
    " \n ": [],
}
SYSTEMS = [("blank:en", "vmwe_tagger")] + [
    pytest.param((base, factory), marks=needs(base))
    for base, factory in [
        ("en_core_web_sm", "vmwe_tagger"),
        *((f"en_core_web_{size}", "vmwe_finder") for size in ("sm", "md", "lg")),
    ]
]


@pytest.fixture(scope="module", params=SYSTEMS, ids="+".join)
def nlp(request):
    base, factory = request.param
    nlp = spacy.load(base)
    nlp.add_pipe(factory)
    return nlp


def english(factory="vmwe_tagger"):
    nlp = spacy.blank("en")
    return nlp, nlp.add_pipe(factory)


def lemmas(doc, key="vmwe"):
    return [expression.lemma for expression in expressions(doc, key)]


def test_everyday_sentences(nlp):
    assert {text: lemmas(doc) for text, doc in zip(TEXTS, nlp.pipe(TEXTS))} == TEXTS


@pytest.mark.parametrize("space", ["\t", "  ", "\n", "\r\n"])
def test_any_whitespace_may_stand_between_two_words(nlp, space):
    words = ["He", "turned", "the", "light", "off"]
    texts = [" ".join(words[:at]) + space + " ".join(words[at:]) for at in range(1, len(words))]
    assert [lemmas(doc) for doc in nlp.pipe(texts)] == [["turn off"]] * len(texts)


def test_nothing_crosses_a_full_stop(nlp):
    doc = nlp("She woke. Up the hill we went.")
    assert all("." not in span.text for span in doc.spans["vmwe"])
    assert lemmas(nlp("She woke up.")) == ["wake up"]


def test_hard_input(nlp):
    assert lemmas(nlp("x" * 100_000 + " 😀 and she gave up.")) == ["give up"]
    assert len(nlp("take up " * 5000).spans["vmwe"]) <= 10_000


@pytest.mark.parametrize(
    "base", [pytest.param(b, marks=needs(b)) for b in ("en_core_web_sm", "en_core_web_lg")]
)
def test_the_particle_finder(base):
    nlp = spacy.load(base)
    nlp.add_pipe("vpc_finder")
    doc = nlp("He turned the light off, made a decision and sat on the bed.")
    assert lemmas(doc, "vpc") == ["turn off"]
    assert lemmas(nlp("The stand-up comic played a sold-out show."), "vpc") == []


def test_the_main_command():
    result = CliRunner().invoke(app, ["tag", "--text", next(iter(TEXTS))])
    assert "give up" in result.stdout and "make decision" in result.stdout
    assert "VPC.full" in result.stdout and "LVC.full" in result.stdout


def test_a_saved_pipeline_holds_the_weights(tmp_path, monkeypatch):
    nlp, _ = english()
    nlp.to_disk(tmp_path)
    expected = toy.scored(nlp(toy.TEXT))
    monkeypatch.delattr(pretrained, "read_model")
    assert expected and toy.scored(spacy.load(tmp_path)(toy.TEXT)) == expected


@pytest.mark.parametrize("factory", toy.FACTORIES)
def test_labels_are_known_before_the_weights_are_read(factory):
    nlp, pipe = english(factory)
    before = nlp.pipe_labels[factory]
    assert not pipe.is_trained and pipe.threshold > 0 and pipe.is_trained
    assert before and before == list(pipe.labels)


def test_pickling_before_first_use():
    nlp, _ = english()
    assert lemmas(pickle.loads(pickle.dumps(nlp))("She gave it up.")) == ["give up"]


def test_initializing_without_data_keeps_the_weights():
    nlp, _ = english()
    nlp.initialize()
    assert lemmas(nlp("She gave it up.")) == ["give up"]


def test_training_starts_from_scratch_even_after_use():
    nlp, tagger = english()
    assert lemmas(nlp("He kicked the bucket.")) == ["kick the bucket"]
    toy.learn(nlp, toy.examples(nlp, parsed=False))
    assert "IAV" not in tagger.labels
    assert lemmas(nlp("He kicked the bucket.")) != ["kick the bucket"]


def test_training_can_continue_from_the_built_in_weights():
    nlp, _ = english()
    nlp.config["initialize"]["components"]["vmwe_tagger"] = {"from_built_in": True}
    losses = toy.learn(nlp, toy.examples(nlp, parsed=False), steps=5, rate=0.002)
    assert losses[-1]["vmwe_tagger"] < losses[0]["vmwe_tagger"]
    assert lemmas(nlp("He kicked the bucket.")) == ["kick the bucket"]


def test_a_finder_without_a_parser_says_so():
    nlp, _ = english("vmwe_finder")
    with pytest.raises(VmweError, match="a parser"):
        nlp("She gave it up.")


def test_the_weights_are_small_and_have_cards():
    files = sorted(pretrained.FOLDER.glob("*.xz"))
    assert 0 < sum(file.stat().st_size for file in files) < 15_000_000
    cards = (pretrained.FOLDER / "README.md").read_text("utf-8")
    assert all(f"## {file.stem}" in cards for file in files)
