"""spaCy's own commands, on our recipes and on what they train."""

import json
from pathlib import Path

import pytest
import spacy
import toy
from packaged import packaged_requirements
from resources import needs
from spacy.cli._util import app
from spacy.tokens import DocBin
from toy import EXPECTED, FACTORIES, QUICK, TEXT, found
from typer.testing import CliRunner

from spacy_vmwe.recipes import load_recipe, recipe_names, recipe_path

RECIPES = dict(zip(FACTORIES, ["bigru", "finder", "vpc"]))
PATHS = "--paths.train train.cupt --paths.dev dev.cupt"


def run(command):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def write_corpora():
    Path("train.cupt").write_text(toy.cupt(toy.ROWS[:80]))
    Path("dev.cupt").write_text(toy.cupt(toy.ROWS[80:]))


@pytest.fixture
def corpora(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_corpora()


@pytest.fixture(scope="module", params=FACTORIES)
def _trained(request, tmp_path_factory):
    """Train on bare words behind a frozen parser, so that the result runs on raw text."""
    factory, folder = request.param, tmp_path_factory.mktemp(request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        write_corpora()
        config = load_recipe(RECIPES[factory], {"corpora.forms_only": True})
        config["nlp"]["pipeline"].insert(0, "toy_parser")
        config["components"]["toy_parser"] = {"factory": "toy_parser"}
        for role in ("frozen", "annotating"):
            config["training"][f"{role}_components"] = ["toy_parser"]
        config.to_disk("config.cfg")
        run(f"train config.cfg {PATHS} {QUICK} --output out")
        key = config["components"][factory]["spans_key"]
        gold = toy.examples(spacy.blank("xx"), toy.ROWS[80:], key)
        DocBin(docs=[example.reference for example in gold]).to_disk("dev.spacy")
    return folder, factory, key


@pytest.fixture
def model(_trained, monkeypatch):
    """The factory and span key of `out/model-best`, in the working directory."""
    monkeypatch.chdir(_trained[0])
    return _trained[1:]


@pytest.mark.parametrize(
    "recipe",
    [
        pytest.param(name, marks=[needs("transformers")] * (name in ("best", "transformer")))
        for name in recipe_names()
    ],
)
def test_debug_config(recipe, corpora):
    assert "Config is valid" in run(f"debug config {recipe_path(recipe)} {PATHS}")


def test_debug_data(corpora):
    Path("train.cupt").write_text(toy.cupt())
    assert "100 training docs" in run(f"debug data {recipe_path('finder')} {PATHS}")


@pytest.mark.parametrize("factory", FACTORIES)
def test_init_labels(factory, corpora):
    run(f"init labels {recipe_path(RECIPES[factory])} labels {PATHS}")
    labels = json.loads(Path("labels", f"{factory}.json").read_text())
    assert labels == toy.trained(factory)[1].label_data


def test_train_learns_behind_a_frozen_parser(model):
    factory, key = model
    nlp = spacy.load("out/model-best")
    assert found(nlp(TEXT), key) == EXPECTED[factory]
    assert nlp.meta["performance"][f"{factory}_f"] == 1
    with pytest.raises(ValueError, match="trained with lemmas"):
        nlp(TEXT, disable=["toy_parser"])


@pytest.mark.parametrize("key", ["vmwe", "mine"])
def test_train_calibrates_on_dev_and_keeps_the_best(key, corpora):
    options = f"--components.vmwe_finder.spans_key {key} --training.eval_frequency 1"
    run(f"train {recipe_path('finder')} {PATHS} {options} --training.max_steps 3 --output out")
    nlp = spacy.load("out/model-best")
    pipe = nlp.get_pipe("vmwe_finder")
    saved = pipe.threshold
    assert saved == pipe.calibrate(toy.examples(nlp, toy.ROWS[80:], key)).threshold != 0.3
    assert nlp.meta["performance"]["vmwe_finder_f"] > 0


def test_evaluate(model):
    _, key = model
    output = run(f"evaluate out/model-best dev.spacy --spans-key {key} --output scores.json")
    assert "SPAN F   100.00" in output and "VPC.semi" in output
    assert json.loads(Path("scores.json").read_text())[f"spans_{key}_f"] == 1


def test_apply(model):
    factory, key = model
    Path("story.txt").write_text(TEXT)
    run("apply out/model-best story.txt story.spacy")
    (doc,) = DocBin().from_disk("story.spacy").get_docs(spacy.blank("xx").vocab)
    assert found(doc, key) == EXPECTED[factory]


def test_benchmark_speed(model):
    command = "benchmark speed out/model-best dev.spacy --batches 30 --batch-size 2 --warmup 0"
    assert "words/s" in run(command)


def test_find_threshold(model):
    factory, key = model
    command = f"find-threshold out/model-best dev.spacy {factory} threshold spans_{key}_f -n 3"
    assert "Best threshold: 0." in run(command)


def test_package_requires_us_and_nothing_else(model, tmp_path):
    assert packaged_requirements(Path("out/model-best"), tmp_path) == ["spacy-vmwe"]


def test_a_packaged_ruler_requires_us(tmp_path):
    toy.blank("vmwe_ruler")[0].to_disk(tmp_path / "ruler")
    assert packaged_requirements(tmp_path / "ruler", tmp_path) == ["spacy-vmwe"]
