import json
import re
from pathlib import Path

import pytest
from cupt_samples import SAMPLE, short


@pytest.fixture(autouse=True)
def predictions(workspace):
    """One expression has lost a word."""
    Path("pred.cupt").write_bytes(SAMPLE.replace("SpaceAfter=No\t1", "SpaceAfter=No\t_").encode())


def test_report(succeed):
    report = succeed("evaluate gold.cupt pred.cupt --train gold.cupt")
    assert "* MWE-based: P=3/4=0.7500 R=3/4=0.7500 F=0.7500\n" in report
    assert "* Tok-based: P=9/9=1.0000 R=9/10=0.9000 F=0.9474\n" in report
    assert "* Unseen-in-train: MWE-proportion: gold=0/4=0% pred=1/4=25%\n" in report


def test_macro_average_with_each_gold_files_own_training_data(succeed):
    Path("other").mkdir()
    Path("other/gold.cupt").write_text(short("go/go/1:IAV", columns="FORM LEMMA PARSEME:MWE"))
    command = "evaluate gold.cupt pred.cupt other/gold.cupt other/gold.cupt --train {}/gold.cupt"
    assert "* MWE-based: P=0.8750 R=0.8750 F=0.8750  @(2/2)" in succeed(command)
    result = json.loads(succeed(command, "--json"))
    assert result["seen"]["Seen-in-train"]["files"] == 2
    assert [each["global"]["mwe"]["f1"] for each in result["reports"]] == [0.75, 1]


def test_the_page_shows_only_sentences_with_mistakes(succeed):
    succeed("evaluate gold.cupt pred.cupt --html page.html")
    page = Path("page.html").read_text("utf-8")
    assert re.findall(r'<li class="vmwe-(\w+)"><b><bdi>(.*?)<', page) == [
        ("spurious", "gave"),
        ("missed", "gave up"),
    ]


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        (["a/* b/*"], ["a/* c/*"], "Word 2 is 'c' here and 'b' there"),
        (["a/*", "b/*"], ["a/*"], "predictions have only 1"),
        (["a/*"], ["a/*", "b/*"], "gold file has only 1"),
        (["a/_"], ["a/*"], "not annotated"),
        (["a/*"], ["a/_"], "holds no predictions"),
    ],
)
def test_files_that_cannot_be_compared(gold, predicted, message, refuse):
    Path("a.cupt").write_text(short(*gold))
    Path("b.cupt").write_text(short(*predicted))
    assert message in refuse("evaluate a.cupt b.cupt --html page.html")
    assert not Path("page.html").exists()


def test_mistaken_arguments(refuse):
    assert "in pairs" in refuse("evaluate gold.cupt")
    assert "also an input" in refuse("evaluate gold.cupt pred.cupt --html pred.cupt")
    assert "--spans-key needs" in refuse("evaluate gold.cupt pred.cupt --spans-key mine")
