"""Parity with the shared tasks' published reports."""

import re
from functools import cache

import pytest
from resources import SHARED, needs_shared

from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.scoring.averaging import macro_average
from spacy_vmwe.scoring.layout import report_text
from spacy_vmwe.scoring.measures import Counts
from spacy_vmwe.scoring.pairing import pair_sentences
from spacy_vmwe.scoring.report import SECTIONS, Row, Seen, evaluate

pytestmark = needs_shared
PREDICTIONS = sorted(SHARED.glob("scorer/*/*/*/test.system.cupt.gz"))


def official_text(path):
    return path.read_text().replace("traindev", "train").strip()


@cache
def seen_in(corpus):
    names = ["train.cupt", "dev.cupt"] if corpus.parent.name == "1.2" else ["train.cupt"]
    if (corpus / "train.cupt").exists():
        return Seen(sentence for name in names for sentence in read_cupt(corpus / name))


@pytest.mark.parametrize("path", PREDICTIONS, ids=lambda path: "-".join(path.parts[-3:-1]))
def test_report_matches_to_the_last_digit(path):
    edition, _, language = path.parts[-4:-1]
    corpus = SHARED / "corpora/parseme" / edition / language
    pairs = pair_sentences(read_cupt(corpus / "test.cupt"), read_cupt(path))
    ours = report_text(evaluate(pairs, seen_in(corpus))).strip()
    official = official_text(path.with_name("results.txt"))
    if not seen_in(corpus):
        official = official.partition("## Whether seen")[0].strip()
    if "Single-token" not in official:
        # The 1.1 reports leave these rows out where the gold has none.
        ours = re.sub(r"\* Single-token: .*(gold=0/|R=0/0=).*\n", "", ours)
    assert ours == official


def parse_report(text):
    keys = {title: key for key, title in SECTIONS.items()}
    report = {}
    for line in filter(None, text.splitlines()):
        if line.startswith("##"):
            rows = report[keys[line[3:]]] = {}
            continue
        name, kind = re.match(r"\* (?:(\S+): )?(MWE-\w+|Tok-based)", line).groups("")
        (correct, first), (_, second) = (map(int, p) for p in re.findall(r"(\d+)/(\d+)", line))
        row = rows.setdefault(name, Row(Counts()))
        if kind == "MWE-proportion":
            row.whole = Counts(gold=first, predicted=second)
        else:
            setattr(row, "mwe" if kind == "MWE-based" else "token", Counts(correct, first, second))
    return report


def test_macro_average_of_fourteen_languages():
    folder = SHARED / "scorer/1.2/MTLB-STRUCT.open"
    reports = [parse_report(official_text(path)) for path in sorted(folder.glob("*/results.txt"))]
    ours = report_text(macro_average(reports)).strip()
    assert ours == official_text(folder / "ave-results.txt")
