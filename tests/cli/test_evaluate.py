import json
import re
from pathlib import Path

import pytest
from cupt_samples import SAMPLE, short
from typer.testing import CliRunner

from spacy_vmwe.cli import app

COLUMNS = "FORM LEMMA PARSEME:MWE"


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
    Path("other/gold.cupt").write_text(short("go/go/1:IAV", columns=COLUMNS))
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


def test_the_page_opens_with_a_summary_and_names_sentences(succeed):
    def write(name, *categories):
        rows = ["gave/give/{} up/up/{}", "gives/give/{} up/up/{}", "<b>/<b>/{} x/x/{}"] * 2
        cells = [("1:" + each, "1") if each else "**" for each in categories]
        text = short(*(row.format(*c) for row, c in zip(rows, cells)), columns=COLUMNS)
        Path(name).write_text(text.replace("\n", "\n# source_sent_id = http://a.b c s<1>\n", 1))

    write("a.cupt", "VPC", "VPC", "", "VPC", "VPC", "")
    write("b.cupt", "", "", "<i>", "<u>", "VPC", "")
    succeed("evaluate a.cupt b.cupt --html page.html")
    page = Path("page.html").read_text("utf-8")
    rows = [re.sub(r"(<.*?>)+", "|", row) for row in re.findall("<tr>.*", page)]
    assert rows[1] == "|All|4|3|66.7|50.0|57.1|"
    assert {"|VPC → &lt;u&gt;|1|", "|gave up|2|4|", "|&lt;b&gt; x|1|1|"} < set(rows)
    assert page.index("</table>") < page.index("Sentence s&lt;1&gt;, line 3")
    assert re.findall(r'<li class="vmwe-(\w+)', page) == [
        *("missed", "missed", "spurious", "mislabelled")
    ]
    links = re.findall('href="#(.*?)"', page)
    assert len(links) == 2 and all(page.count(f'id="{link}"') == 1 for link in links)


def system(name, n_right, n_sentences=40):
    rows = ["gave/1:VPC up/1"] * n_right + ["gave/1:VPC up/*"] * (n_sentences - n_right)
    Path(name).write_text(short(*rows))


@pytest.mark.parametrize(
    ("n_right", "verdict"),
    [
        (10, "a.cupt is significantly better."),
        (40, "b.cupt is significantly better."),
        (25, "The systems differ on too few sentences (5) to tell them apart."),
        (30, "The systems differ on too few sentences (0) to tell them apart."),
    ],
)
def test_against_adds_a_verdict_to_the_report(n_right, verdict, succeed):
    for name, n in ("all.cupt", 40), ("a.cupt", 30), ("b.cupt", n_right):
        system(name, n)
    printed = succeed("evaluate - a.cupt --against b.cupt", input=Path("all.cupt").read_text())
    assert printed.startswith(succeed("evaluate all.cupt a.cupt"))
    assert f"F=0.7500 against {n_right / 40:.4f}" in printed and printed.endswith(verdict + "\n")


def test_against_compares_macro_averages(succeed):
    for name, n in ("all.cupt", 40), ("a.cupt", 30), ("b.cupt", 10):
        system(name, n)
    command = "evaluate all.cupt a.cupt gold.cupt pred.cupt --against b.cupt --against gold.cupt"
    result = json.loads(succeed(command, "--json"))
    compared = result["comparison"]["mwe"]
    assert compared["f1"] == pytest.approx(result["global"]["mwe"]["f1"])
    assert compared["low"] < compared["difference"] == 0.75 - 0.625 < compared["high"]


def test_the_other_predictions_are_checked_to_their_end(refuse):
    system("all.cupt", 40)
    for size, message in (39, "only 39, in b.cupt"), (41, "gold file has only 40"):
        system("b.cupt", 30, size)
        assert message in refuse("evaluate all.cupt all.cupt --against b.cupt")


@pytest.mark.parametrize(
    ("second_pair", "is_noted"), [("pred.cupt pred.cupt", False), ("gold.cupt gold.cupt", True)]
)
def test_averaging_two_predictions_of_one_test_set_is_pointed_out(second_pair, is_noted):
    Path("copy.cupt").write_bytes(SAMPLE.encode())
    system("pred.cupt", 40)
    result = CliRunner().invoke(app, f"evaluate copy.cupt gold.cupt {second_pair}".split())
    assert "@(2/2)" in result.stdout and ("--against" in result.stderr) == is_noted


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
    assert "--against OTHER" in refuse("evaluate gold.cupt pred.cupt pred.cupt")
    assert "once for each" in refuse("evaluate gold.cupt pred.cupt --against a --against b")
    assert "standard input" in refuse("evaluate gold.cupt - --against -")
    assert "also an input" in refuse(
        "evaluate gold.cupt gold.cupt --against pred.cupt --html pred.cupt"
    )
    assert "also an input" in refuse("evaluate gold.cupt pred.cupt --html pred.cupt")
    assert "--spans-key needs" in refuse("evaluate gold.cupt pred.cupt --spans-key mine")


def test_the_page_does_not_replace_a_users_file(refuse):
    Path("page.html").write_text("Mine")
    assert "--force" in refuse("evaluate gold.cupt pred.cupt --html page.html")
    assert Path("page.html").read_text() == "Mine"
