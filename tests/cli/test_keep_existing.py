from pathlib import Path

import pytest
from cupt_samples import parse

TAG = "tag --phrases phrases.txt --only-phrases --keep-existing"
WORDS = ["I", "gave", "it", "up", "and", "turned", "off"]


def sentence(codes):
    rows = (f"{n}\t{word}\t{code}\n" for n, (word, code) in enumerate(zip(WORDS, codes.split()), 1))
    return f"# global.columns = ID FORM PARSEME:MWE\n{''.join(rows)}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("* * * * * 1:VID 1", "* 2:VPC.full * 2 * 1:VID 1"),
        ("* 1:VID 1 1 * * *", "* 1:VID 1 1 * 2:VPC.full 2"),
        ("* 1:NotMWE * 1 * * *", "* 1:NotMWE * 1 * 2:VPC.full 2"),
        ("* 1:VID 1 * * 2:X 2", "* 1:VID;3:VPC.full 1 3 * 2:X 2"),
        ("_ _ _ _ _ 1:VID 1", "* 2:VPC.full * 2 * 1:VID 1"),
        ("_ _ _ _ _ _ _", "* 1:VPC.full * 1 * 2:VPC.full 2"),
    ],
)
def test_existing_annotation_stays_and_wins(before, after, succeed):
    assert succeed(f"{TAG} -", input=sentence(before)) == sentence(after)
    assert succeed(f"{TAG} -", input=sentence(after)) == sentence(after)


def test_other_inputs_and_outputs_keep_it_too(succeed):
    Path("a.cupt").write_text(sentence("* * * * * 1:VID 1"))
    succeed("convert a.cupt a.spacy")
    assert [m.category for m in parse(succeed(f"{TAG} a.spacy"))[0].mentions] == ["VPC.full", "VID"]
    assert "    turn off  VID  " in succeed(f"{TAG} a.cupt --format text")
