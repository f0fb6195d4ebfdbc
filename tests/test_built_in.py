"""The English weights, used as an application builder would."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import toy
from pinned import read_sentences
from resources import needs
from typer.testing import CliRunner

from spacy_vmwe import VmweError, expressions
from spacy_vmwe.cli import app
from spacy_vmwe.lang import get_lang

PATTERNS = "spacy_vmwe.pattern_suggester.v1"
TEXTS = {
    "She gave the idea up and made a decision.": ["give up", "make decision"],
    "A stand-up comic gave us two sold-out shows.": [],
    "What he put on the tray looked odd.": [],
    "Prices went up. SHE GAVE IT UP.": ["go up", "give up"],
    "The decision that we made was hard.": ["make decision"],
    "She took a walk and a shower.": ["take walk", "take shower"],
    "Don’t spill the beans!": ["spill the beans"],
    "She picked Capt. Jones up.": ["pick up"],
    "She gave Yahoo! up.": ["give up"],
    "She made a deci\xadsion. The plane took oﬀ.": ["make decision", "take off"],
    "Ev\xadery\xadbody fi\xadnal\xadly han\xadded their pa\xadpers in.": ["hand in"],
    "She made a deci-\nsion.": ["make decision"],
    "Nobody knew what to give\nUp to ten people came": [],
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


def test_a_name_may_hold_a_stop():
    assert lemmas(english()[0]("She gave Yahoo! up.")) == ["give up"]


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
    assert lemmas(nlp("A stand-up comic gave us two sold-out shows."), "vpc") == []


def test_the_main_command():
    result = CliRunner().invoke(app, ["tag", "--text", next(iter(TEXTS))])
    assert (
        "give up" in result.stdout
        and "make a decision" in result.stdout
        and "decide" in result.stdout
    )
    assert "VPC.full" in result.stdout and "LVC.full" in result.stdout


def test_a_saved_pipeline_holds_the_weights(tmp_path, monkeypatch):
    nlp, _ = english()
    nlp.to_disk(tmp_path)
    expected = toy.scored(nlp(toy.TEXT))
    monkeypatch.setattr(get_lang("en"), "weights", None)
    assert expected and toy.scored(spacy.load(tmp_path)(toy.TEXT)) == expected


def test_the_first_calls_may_come_from_many_threads():
    texts = [doc.text for doc in read_sentences(spacy.blank("en").vocab)]

    def fresh():
        nlp, _ = english()
        nlp.add_pipe("vmwe_ruler", config={"phrases": ["go home"]})
        return lambda text: toy.scored(nlp(text))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(fresh(), texts)) == list(map(fresh(), texts))


def test_training_can_resume_before_anything_was_predicted():
    nlp, _ = english()
    optimizer = nlp.resume_training()
    data = toy.examples(nlp, parsed=False)
    first, second = (nlp.update(data, sgd=optimizer)["vmwe_tagger"] for _ in range(2))
    assert second < first


def test_an_added_label_stays_through_use_saving_and_initializing(tmp_path):
    nlp, tagger = english()
    assert tagger.add_label("IRV") == 1
    assert lemmas(nlp("She gave it up.")) == ["give up"]
    nlp.to_disk(tmp_path)
    assert {"IRV", "IAV"} < set(spacy.load(tmp_path).pipe_labels["vmwe_tagger"])
    nlp.initialize(lambda: toy.examples(nlp, parsed=False))
    assert "IRV" in tagger.labels and "IAV" not in tagger.labels


@pytest.mark.parametrize(
    ("factory", "config"),
    [
        ("vmwe_tagger", {"scheme": "iob2"}),
        ("vmwe_tagger", {"model": {"tok2vec": {"embed": {"suffixes": [1, 4]}}}}),
        ("vpc_finder", {"model": {"without": ["lexical"]}}),
        ("vpc_finder", {"suggester": {"@misc": PATTERNS, "min_precision": 0.1}}),
    ],
)
def test_a_setting_that_the_weights_cannot_honour_is_refused(factory, config):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=config)
    with pytest.raises(VmweError, match="need the default model"):
        nlp("She gave it up.")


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


@pytest.mark.parametrize("merger", ["merge_noun_chunks", "merge_entities"])
@pytest.mark.parametrize("place", ["before", "after"])
@pytest.mark.parametrize("factory", ["vmwe_tagger", "vmwe_finder"])
@needs("en_core_web_sm")
def test_merged_tokens_are_members(factory, place, merger):
    nlp = spacy.load("en_core_web_sm")
    for name in [merger, factory] if place == "before" else [factory, merger]:
        nlp.add_pipe(name)
    doc = nlp("In New York City she made a hard decision. Bob Hill spilled the beans.")
    assert lemmas(doc) == ["make decision", "spill the beans"]
    assert [span.text for span in doc.spans["vmwe"]] == [
        "made a hard decision",
        "spilled the beans",
    ]


def test_a_finder_without_a_parser_says_so():
    nlp, _ = english("vmwe_finder")
    with pytest.raises(VmweError, match="a parser"):
        nlp("She gave it up.")


def test_the_weights_are_small_and_have_cards():
    files = sorted(get_lang("en").weights.glob("*.gz"))
    assert 0 < sum(file.stat().st_size for file in files) < 15_000_000
    cards = (get_lang("en").weights / "README.md").read_text("utf-8")
    assert all(f"## {file.stem}" in cards for file in files)
