"""The packages of weights in languages/."""

import os
import shutil
import subprocess
import sys
from functools import cache

import pytest
import spacy
from resources import ROOT, needs
from typer.testing import CliRunner

from spacy_vmwe import VmweError, expressions
from spacy_vmwe.cli import app
from spacy_vmwe.lang import codes_with_dictionaries
from spacy_vmwe.pipeline import built_in

PACKAGES = ROOT / "languages"
CODES = [code for code in codes_with_dictionaries() if code != "en"]
CASES = {
    "de": {
        "Sie ruft ihre Mutter an und trifft eine Entscheidung.": [
            "anrufen",
            "eine Entscheidung treffen",
        ],
        "Sie befindet sich in Bonn.": ["sich befinden"],
        "Er stellt das Buch zur Verfügung.": ["zur Verfügung stellen"],
        "Er hat angerufen.": ["anrufen"],
        "Er ruft an der Tür laut.": [],
    },
    "es": {
        "Ella se quejó.": ["quejarse"],
        "No quiere quejarse.": ["quejarse"],
        "Me di cuenta del error.": ["darse cuenta"],
    },
    "fr": {
        "Je me souviens de tout.": ["se souvenir"],
        "Je me suis rendu compte du problème.": ["se rendre compte"],
        "Il s’agit de toi.": ["s'agir"],
    },
    "ga": {"Rinne mé iarracht agus d’éirigh liom.": ["déan iarracht", "éirigh le"]},
    "it": {"Non mi sono accorto di niente.": ["accorgersi"]},
    "nl": {"Zij legt een verklaring af.": ["afleggen"], "Ik heb hem opgebeld.": ["opbellen"]},
    "pl": {"Wziąłem udział w biegu.": ["wziąć udział"]},
    "pt": {"Tomei uma decisão e não me arrependo.": ["tomar uma decisão", "arrepender-se"]},
    "sv": {"Jag tycker inte om att ge upp.": ["tycka om", "ge upp"]},
}


pytestmark = pytest.mark.usefixtures("language_packages")


@cache
def pipeline(base, factory):
    nlp = spacy.load(base)
    nlp.add_pipe(factory)
    return nlp


def headwords(doc, key="vmwe"):
    return [each.headword for each in expressions(doc, key)]


def tag(*arguments):
    return CliRunner().invoke(app, ["tag", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(
    ("base", "factory"),
    [
        *((f"blank:{code}", "vmwe_tagger") for code in CODES),
        *(
            pytest.param(base, factory, marks=needs(base))
            for base in ("de_core_news_sm", "fr_core_news_md")
            for factory in ("vmwe_tagger", "vmwe_finder")
        ),
    ],
)
def test_a_language_works_once_its_package_is_there(base, factory):
    nlp = pipeline(base, factory)
    assert {text: headwords(nlp(text)) for text in CASES[nlp.lang]} == CASES[nlp.lang]


@pytest.mark.parametrize("code", CODES)
def test_the_tagger_is_accurate_on_sentences_that_it_never_saw(code):
    file = ROOT / "project/languages/data" / f"{code}-held-out.tsv"
    rows = [line.split("\t") for line in file.read_text("utf-8").splitlines()]
    docs = pipeline(f"blank:{code}", "vmwe_tagger").pipe(row[0] for row in rows)
    sides = [(set(row[1:]), set(headwords(doc))) for row, doc in zip(rows, docs)]
    f1 = 2 * sum(len(a & b) for a, b in sides) / sum(len(a) + len(b) for a, b in sides)
    assert f1 > (0.7 if code == "ga" else 0.8)


@pytest.mark.parametrize("code", CODES)
def test_a_package_is_small_and_has_its_papers(code):
    folder = PACKAGES / code
    assert 0 < sum(file.stat().st_size for file in folder.glob("*_vmwe/*.gz")) < 4_900_000
    assert "https://" in (folder / "LICENSE").read_text("utf-8")
    assert "| `vmwe_tagger` |" in (folder / "README.md").read_text("utf-8")


@needs("de_core_news_sm")
def test_the_particle_finder_names_split_and_joined_verbs():
    doc = pipeline("de_core_news_sm", "vpc_finder")("Er ruft sie an. Sie hat aufgehört.")
    assert headwords(doc, "vpc") == ["anrufen", "aufhören"]


@pytest.mark.parametrize(
    ("base", "factory", "text"),
    [
        ("blank:de", "vmwe_tagger", "Hier gibt's Kaffee, und dann geht's los."),
        ("blank:nl", "vmwe_tagger", "Hij belt z'n moeder op."),
        pytest.param(
            "fr_core_news_md",
            "vmwe_finder",
            "Il s'agit d'un homme qui s'en va et n'a besoin de rien.",
            marks=needs("fr_core_news_md"),
        ),
    ],
)
def test_curly_apostrophes_change_nothing(base, factory, text):
    straight, curly = pipeline(base, factory).pipe([text, text.replace("'", "’")])
    results = [[(e.headword, e.score) for e in expressions(doc)] for doc in (straight, curly)]
    assert results[0] == results[1] != []
    assert curly.text == text.replace("'", "’")


def test_a_saved_pipeline_needs_no_package(tmp_path, monkeypatch):
    pipeline("blank:es", "vmwe_tagger").to_disk(tmp_path)
    monkeypatch.setattr(built_in, "find_spec", lambda name: None)
    assert headwords(spacy.load(tmp_path)("Ella se quejó.")) == ["quejarse"]


def test_a_users_phrase_is_judged_too():
    nlp = spacy.blank("de")
    nlp.add_pipe("vmwe_tagger", config={"phrases": ["wegbeamen\tVPC.full\tteleport away"]})
    assert [e.meaning for e in expressions(nlp("Wir beamen dich morgen weg."))] == ["teleport away"]


def test_tag_takes_a_language():
    assert "    anrufen  VPC" in tag("--lang", "DE", "--text", "Sie ruft ihn an.").output
    assert "blank:es is for es" in tag("--lang", "de", "--model", "blank:es", "--text", "a").stderr
    assert "Choose from: de, en, es" in tag("--lang", "german", "--text", "a").stderr


def test_without_the_package_the_install_command_is_named(monkeypatch):
    monkeypatch.setattr(built_in, "find_spec", lambda name: None)
    nlp = spacy.blank("it")
    nlp.add_pipe("vmwe_tagger")
    with pytest.raises(VmweError, match=r"pip install \./languages/it"):
        nlp("Me ne vado.")
    refused = tag("--lang", "it", "--text", "Me ne vado.")
    assert refused.exit_code == 1 and "pip install ./languages/it" in refused.stderr
    assert "andarsene" in tag("--lang", "it", "--only-dictionary", "--text", "Me ne vado.").output


@needs("build")
def test_an_installed_package_loads_as_a_pipeline(tmp_path):
    source = shutil.copytree(PACKAGES / "sv", tmp_path / "source")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--target", tmp_path / "site", source]
    subprocess.run(pip, check=True, capture_output=True)
    script = """if True:
        import spacy
        nlp = spacy.load("sv_vmwe", config={"components.vmwe_tagger.threshold": 0.25})
        print(nlp("Jag ger upp.")._.vmwes[0].headword, nlp.meta["license"])
        print(nlp.get_pipe("vmwe_tagger").threshold)
    """
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == "ge upp CC BY-SA 4.0\n0.25\n"
