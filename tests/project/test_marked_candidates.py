import pytest
from resources import needs

from spacy_vmwe import VmweError

pytestmark = needs("en_core_web_sm")


@pytest.fixture
def accuracy(step):
    return step("experiments.vpc_marked").accuracy


def write(path, sentences):
    lines = ["# global.columns = ID FORM PARSEME:MWE"]
    for text, category in sentences:
        marks = {2: f"1:{category}", 3: "1"} if category else {}
        lines += [f"{n}\t{word}\t{marks.get(n, '*')}" for n, word in enumerate(text.split(), 1)]
        lines.append("")
    path.write_text("\n".join(lines) + "\n")
    return path


THINGS = ["table", "desk", "shelf", "floor", "bed", "chair", "bench", "roof", "box", "stage"]
POSITIVE = [(f"They gave up the {thing} .", "VPC") for thing in THINGS]


def test_a_learnable_distinction_is_judged_right(accuracy, tmp_path):
    negative = [(f"They sat on the {thing} .", "NotMWE") for thing in THINGS]
    path = write(tmp_path / "marked.cupt", POSITIVE + negative)
    assert accuracy(path, "en_core_web_sm", folds=2) == 100


def test_the_marks_do_not_give_the_answer_away(accuracy, tmp_path):
    twins = [(text, "NotMWE") for text, _ in POSITIVE]
    path = write(tmp_path / "marked.cupt", POSITIVE + twins)
    assert accuracy(path, "en_core_web_sm", folds=2) == 50


def test_a_sentence_without_a_candidate_is_refused(accuracy, tmp_path):
    path = write(tmp_path / "marked.cupt", [*POSITIVE, ("Nothing here .", "")])
    with pytest.raises(VmweError, match="line 72: 0 candidates"):
        accuracy(path, "en_core_web_sm")
