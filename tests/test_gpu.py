"""Training and prediction on a GPU. Where there is none, the same steps run on the CPU."""

import tarfile
from pathlib import Path

import pytest
import spacy
import toy
from pinned import STORED, differences, predictions, read_recorded, read_sentences
from resources import needs
from thinc.api import get_current_ops, set_current_ops
from thinc.util import has_cupy_gpu
from tiny_encoder import build_encoder
from typer.testing import CliRunner

from spacy_vmwe.cli import app

GPU_ID, DEVICE = (0, "gpu") if has_cupy_gpu else (-1, "cpu")
TAGGER = "--components.vmwe_tagger.model.tok2vec"
OPTIONS = {
    "bigru": "",
    "veyn": f"{TAGGER}.width 16 {TAGGER}.embed.width 16 --training.batcher.size 20",
    "finder": "",
    "vpc": "",
    "transformer": f"--encoder encoder {TAGGER}.layers 2 {TAGGER}.learn_rate 0.01",
    "best": "--encoder encoder --components.vmwe_finder.model.tok2vec.layers 2",
}
EXTRAS = {"veyn": "gensim", "transformer": "transformers", "best": "transformers"}
RECIPES = [pytest.param(name, marks=needs(EXTRAS.get(name, "spacy"))) for name in OPTIONS]


@pytest.fixture(autouse=True)
def _workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ops = get_current_ops()
    yield
    set_current_ops(ops)


def run(command, *more):
    """Run a command line on the GPU, having started on the CPU as a new process does."""
    spacy.require_cpu()
    verb, *rest = command.split()
    arguments = [verb, "--gpu-id", str(GPU_ID), *rest, *more]
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert get_current_ops().device_type == DEVICE
    return result.stdout


def pinned(nlp):
    found = predictions(nlp, read_sentences(nlp.vocab))
    assert {node.ops.device_type for node in nlp.pipeline[-1][1].model.walk()} == {DEVICE}
    return found


@pytest.mark.parametrize("factory", toy.FACTORIES)
def test_the_built_in_models_give_the_recorded_scores(factory):
    spacy.prefer_gpu()
    nlp = spacy.blank("en")
    nlp.add_pipe(factory)
    assert differences(pinned(nlp), read_recorded(STORED / "built-in.json.xz")[factory]) == {}
    assert not list(nlp.pipe(["", " \n"]))[1]._.vmwes


@pytest.mark.filterwarnings("ignore:.*W095")
@pytest.mark.parametrize("recipe", RECIPES)
def test_a_model_trained_on_a_cpu_gives_the_recorded_scores(recipe):
    with tarfile.open(STORED / "format-1" / "recipes.tar.xz") as archive:
        archive.extractall(filter="data")
    spacy.prefer_gpu()
    recorded = read_recorded(STORED / "format-1" / "recipes.json.xz")[recipe]
    assert differences(pinned(spacy.load(Path(recipe))), recorded) == {}


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe_learns_and_its_model_loads_on_either_device(recipe):
    Path("train.cupt").write_text(toy.cupt(toy.ROWS[:80]))
    Path("dev.cupt").write_text(toy.cupt(toy.ROWS[80:]))
    if "--encoder" in OPTIONS[recipe]:
        build_encoder(Path("encoder"))
    options = f"--recipe {recipe} {OPTIONS[recipe]} {toy.QUICK}"
    run(f"train train.cupt --dev dev.cupt --lang xx --output out {options}")
    assert "1:VPC.full" in run("tag dev.cupt --model out")
    for choose_device in spacy.prefer_gpu, spacy.require_cpu:
        choose_device()
        nlp = spacy.load("out")
        _, pipe = nlp.pipeline[-1]
        doc = nlp(toy.toy_parser(nlp.make_doc(toy.TEXT)))
        assert toy.found(doc, pipe.spans_key) == toy.EXPECTED[pipe.factory]


@pytest.mark.parametrize(
    "base", ["", pytest.param("--base en_core_web_sm", marks=needs("en_core_web_sm"))]
)
def test_the_built_in_model_learns_a_correction(base):
    Path("fixes.cupt").write_text(toy.short("We/* zorch/1:VID the/1 llama/1 today/* ./*"))
    run(f"train fixes.cupt --lang en --output out --from-built-in {base}")
    spacy.require_cpu()
    doc = spacy.load("out")("We zorch the llama today. She gave it up.")
    assert toy.found(doc) == ["zorch the llama", "gave up"]


def test_the_main_command():
    assert "spill the beans" in run("tag --text", "Don't spill the beans!")
