"""The English models as judges of the dictionary, on sentences that they never saw."""

import pickle
import re

import pytest
import spacy
import toy
from resources import ROOT, needs

from spacy_vmwe import VmweError
from spacy_vmwe.dictionary.matcher import built_in_matcher

DATA = ROOT / "project" / "english" / "data"
SYSTEMS = [
    ("blank:en", "vmwe_tagger"),
    pytest.param(("en_core_web_sm", "vmwe_finder"), marks=needs("en_core_web_sm")),
]
HEADWORDS = {
    "She bit off more than she could chew.": ["bite off more than one can chew"],
    "He made his way home.": ["make one's way"],
    "They made way for us.": ["make way for"],
    "He chickened out.": ["chicken out"],
    "He was making a few faces.": ["make a face"],
    "I am looking for my keys. We waited for him. Please come back.": [
        "look for",
        "wait for",
        "come back",
    ],
    "Senate Calls Off Vote As Talks Break Down": ["call off", "break down"],
    "The umpire blew his whistle to end the match.": [],
    "Look what you made me do.": [],
    "Have they been attacked?": [],
}


def load(base, factory, **config):
    nlp = spacy.load(base, exclude=["ner"])
    nlp.add_pipe(factory, config=config)
    return nlp


@pytest.fixture(scope="module", params=SYSTEMS, ids="+".join)
def system(request):
    return request.param


@pytest.fixture(scope="module")
def nlp(system):
    return load(*system)


def headwords(doc):
    return [expression.headword for expression in doc._.vmwes]


def held_out(kind):
    """Each sentence, with the offsets of its marked words."""
    for line in (DATA / "held-out.tsv").read_text("utf-8").splitlines():
        if line.startswith(f"{kind}\t"):
            marked = line.split("\t")[2]
            starts = [match.start() for match in re.finditer(r"\[", marked)]
            yield re.sub(r"[\[\]]", "", marked), {at - 2 * n for n, at in enumerate(starts)}


def share_found(nlp, kind, case=str):
    texts, marks = zip(*held_out(kind))
    hits = [
        any(len(marked & {t.idx for t in e.tokens}) >= min(2, len(marked)) for e in doc._.vmwes)
        for doc, marked in zip(nlp.pipe(map(case, texts)), marks)
    ]
    return sum(hits) / len(hits)


def test_headwords(nlp):
    assert dict(zip(HEADWORDS, map(headwords, nlp.pipe(HEADWORDS)))) == HEADWORDS


def test_plain_uses_need_a_lower_threshold(nlp, system):
    text = "We talked to the owner. The cat jumped up. He listened to us."
    assert headwords(nlp(text)) == ["listen to"]
    assert headwords(load(*system, threshold=0.1)(text)) == ["talk to", "jump up", "listen to"]


def test_the_plain_entries_are_in_the_dictionary():
    rows = [line.split("\t") for line in (DATA / "plain.tsv").read_text("utf-8").splitlines()]
    assert {name for row in rows for name in row[1:]} <= set(built_in_matcher("en").by_headword)


@pytest.mark.parametrize(("kind", "least"), [("idiom", 0.93), ("learner", 0.88)])
def test_expressions_are_found(kind, least, nlp):
    assert share_found(nlp, kind) >= least


@pytest.mark.parametrize(("kind", "most"), [("literal", 0.25), ("plain", 0.1)])
def test_look_alikes_are_left_alone(kind, most, nlp):
    assert share_found(nlp, kind) <= most


@pytest.mark.parametrize("case", [str.title, str.upper])
def test_capitals_cost_little(case, nlp):
    assert share_found(nlp, "learner", case) >= share_found(nlp, "learner") - 0.05


def test_these_sentences_are_in_no_training_file():
    def letters(text):
        return re.sub(r"[^a-z\t\n]", "", text.lower())

    training = [file for file in DATA.glob("*.tsv") if file.name != "held-out.tsv"]
    seen = {part for file in training for part in letters(file.read_text("utf-8")).split()}
    assert seen.isdisjoint(map(letters, HEADWORDS))


def test_a_users_phrase_is_judged_in_context_without_training(system, tmp_path):
    nlp = load(*system, phrases=["feed the llama\tVID\tflatter a manager", "zorch out"])
    texts = ["Tom only got the promotion by feeding the llama for years.", "She zorched it out."]
    first, second = (doc._.vmwes[-1] for doc in nlp.pipe(texts))
    assert (first.headword, first.meaning) == ("feed the llama", "flatter a manager")
    assert second.headword == "zorch out" and second.score >= 0.5 and first.score < 1
    assert headwords(nlp("Goats, sheep and a llama eat the feed in the barn.")) == []
    nlp.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)):
        assert toy.scored(copy(texts[0])) == toy.scored(nlp(texts[0]))


def test_a_users_entry_wins_over_the_built_in_one():
    nlp = load("blank:en", "vmwe_tagger", phrases=["give up\tVPC.full\tquit"])
    assert [each.meaning for each in nlp("She gave up.")._.vmwes] == ["quit"]


def test_expressions_that_no_entry_lists_are_still_found(nlp):
    verbs = ["snarfed", "gussied", "zhuzhed", "munged", "frobbed"]
    docs = nlp.pipe(f"They {verb} it up before lunch." for verb in verbs)
    assert sum(len(doc._.vmwes) for doc in docs) >= 3


def test_a_model_without_a_judge_refuses_phrases():
    nlp, _ = toy.trained("vmwe_tagger", phrases=["run up"])
    with pytest.raises(VmweError, match="cannot judge phrases"):
        nlp(toy.TEXT)
