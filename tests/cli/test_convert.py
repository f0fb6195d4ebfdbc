import json
from pathlib import Path

import pytest
from cupt_samples import SAMPLE, short

from spacy_vmwe.corpus.cupt import read_cupt


@pytest.mark.parametrize("options", ["", "--shard-size 2"])
def test_there_and_back(options, succeed):
    succeed(f"convert gold.cupt a.spacy {options}")
    succeed("convert a.spacy back.cupt")
    assert Path("back.cupt").read_bytes() == Path("gold.cupt").read_bytes()


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ("--merge-fine-labels", {"LVC": 2, "VPC": 1, "VID": 1}),
        ("--merge-all-labels", {"MWE": 4}),
        ("--drop-label VID --drop-label LVC", {"VPC.full": 1}),
        ("--rename-label VPC=IVPC --drop-label LVC", {"IVPC.full": 1, "VID": 1}),
        ("--rename-label LVC=VID.x --rename-label VID=LVC", {"VID.x": 2, "LVC": 1, "VPC.full": 1}),
        ("--rename-label VPC=A --rename-label VPC.full=B --drop-label LVC", {"B": 1, "VID": 1}),
    ],
)
def test_labels(options, labels, succeed):
    succeed(f"convert gold.cupt a.cupt.gz {options}")
    assert json.loads(succeed("stats a.cupt.gz --json"))["categories"] == labels


def test_renaming_docs_changes_nothing_else(succeed):
    succeed("convert gold.cupt a.spacy")
    succeed("convert a.spacy b.spacy --rename-label VPC=IVPC")
    succeed("convert b.spacy b.cupt")
    assert Path("b.cupt").read_bytes() == SAMPLE.replace(":VPC", ":IVPC").encode()


def test_relabelling_keeps_blind_words_blind(succeed):
    Path("a.cupt").write_text(short("a/1:VID b/_"))
    assert succeed("convert a.cupt - --drop-label VID") == short("a/* b/_")


def test_split_deals_every_sentence_once_whatever_its_columns(succeed):
    Path("more.cupt").write_text(short(*(f"w{number}/*" for number in range(17))).rstrip())
    succeed("convert more.cupt gold.cupt new.cupt --split 80/10/10")
    parts = [list(read_cupt(f"new.{name}.cupt")) for name in ("train", "dev", "test")]
    assert list(map(len, parts)) == [16, 2, 2]
    assert len({tuple(each.words) for part in parts for each in part}) == 20


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gold.cupt ./gold.cupt", "also an input"),
        ("other.cupt gold.cupt", "--force"),
        ("other.cupt other.cupt gold.cupt", "--force"),
        ("gold.cupt a.cupt --rename-label VPC", "takes OLD=NEW"),
        ("gold.cupt a.cupt --rename-label VPC=A;B", "takes OLD=NEW"),
        ("gold.cupt a.cupt --rename-label VPC=A --rename-label VPC=B", "two names"),
        ("gold.cupt a.cupt --rename-label VPC=A --merge-all-labels", "would undo"),
        ("gold.cupt a.cupt --seed 0", "--seed needs --split"),
        ("gold.cupt a.cupt --spans-key mine", "--spans-key needs"),
        ("bad.spacy a.cupt --encoding cp1252", "output is UTF-8"),
        ("gold.cupt bad.spacy", "--force"),
        ("gold.cupt a.docx", "must end in"),
        ("gold.cupt a.conllu", "cannot hold"),
        ("missing.cupt gold.cupt", "missing.cupt: No such file"),
        ("bad.cupt gold.cupt", "bad.cupt, line 29"),
        ("bad.spacy gold.cupt", "not a .spacy file"),
        ("empty.cupt gold.cupt", "no sentences"),
        ("gold.cupt a.cupt --split half", "80/10/10"),
        ("gold.cupt a.cupt --split 98/1/1", "no sentence"),
        ("gold.cupt a.cupt --encoding klingon", "Unknown encoding"),
    ],
)
def test_mistakes_harm_nothing(arguments, message, refuse):
    Path("bad.cupt").write_bytes(SAMPLE.encode() + b"oops\n")
    Path("bad.spacy").write_text("oops")
    Path("empty.cupt").touch()
    Path("other.cupt").write_text(short("a/*"))
    assert message in refuse(f"convert {arguments}")
    assert Path("gold.cupt").read_bytes() == SAMPLE.encode()
