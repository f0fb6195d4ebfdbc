import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_vmwe import VmweError
from spacy_vmwe.finding.label_sets import check_relations
from spacy_vmwe.text.words import Words

TRAINED = {
    "ud1": "nsubj dobj nmod case det amod cop mwe name neg auxpass nsubjpass acl:relcl punct",
    "ud2": "nsubj obj obl nmod case det amod cop fixed flat aux:pass compound:prt punct",
    "english": "nsubj dobj prep pobj prt det amod attr poss auxpass case punct",
    "german": "sb oa nk mo svp da oc punct",
    "other": "SUBJ OBJ ATT DET OBL PUNCT",
}
PARSES = {
    "ud1": ["nsubj dobj", "nsubjpass auxpass neg name mwe dobj case nmod"],
    "ud2": ["det nsubj det obj case obl punct", "nsubj:pass aux:pass obl:agent flat fixed obj"],
    "english": ["nsubj dobj prt", "nsubj prep det pobj punct"],
    "german": ["sb oa svp", "sb punct"],
    "other": ["SUBJ OBJ PUNCT", "DET ATT SUBJ OBJ OBL"],
}


def check(trained, *parses):
    vocab, trees = Vocab(), [["ROOT", *parse.split()] for parse in parses]
    docs = [Doc(vocab, ["w"] * len(deps), heads=[0] * len(deps), deps=deps) for deps in trees]
    check_relations(Words(docs), {"ROOT", *TRAINED[trained].split()})


def refusal(trained, *parses):
    try:
        check(trained, *parses)
    except VmweError as error:
        return str(error)
    return None


@pytest.mark.parametrize("trained", ["ud1", "ud2"])
def test_both_versions_of_universal_dependencies_are_one_set(trained):
    assert refusal(trained, *PARSES["ud1"], *PARSES["ud2"]) is None


@pytest.mark.parametrize(
    ("trained", "given", "diagnosis"),
    [
        ("ud1", "english", "Universal Dependencies labels, but the input has spaCy's English"),
        ("ud2", "english", "Universal Dependencies labels, but the input has spaCy's English"),
        ("ud2", "german", "Universal Dependencies labels, but the input has spaCy's German"),
        ("english", "ud2", "spaCy's English labels, but the input has Universal Dependencies"),
        ("german", "ud2", "spaCy's German labels, but the input has Universal Dependencies"),
        ("german", "english", "spaCy's German labels, but the input has spaCy's English"),
        ("other", "ud2", "other labels, but the input has Universal Dependencies"),
        ("ud2", "other", "Universal Dependencies labels, but the input has unknown"),
    ],
)
def test_another_set_is_named_whatever_shares_the_batch(trained, given, diagnosis):
    for parse in PARSES[given]:
        alone = refusal(trained, parse)
        assert diagnosis in alone
        assert refusal(trained, *PARSES[trained] * 20, parse) == alone


def test_stray_labels_pass_alone_and_together():
    strays = [f"obj {label}" for label in ["prt", "poss", "a", "b", "c", "d"]]
    assert refusal("ud2", *strays) is None


def test_a_scheme_that_borrows_a_label_is_not_taken_for_its_owner():
    assert "the input has unknown ones" in refusal("ud2", "subj prep mod comp punc")
