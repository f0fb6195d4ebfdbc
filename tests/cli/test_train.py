import gzip
import sys
from pathlib import Path

import pytest
import spacy
import toy
from resources import needs
from toy import QUICK, TEXT, found
from typer.testing import CliRunner

from spacy_vmwe.cli import app
from spacy_vmwe.core.files import atomic_directory
from spacy_vmwe.recipes import load_recipe

BOTH = ["gave up", "made decision"]


@pytest.fixture(autouse=True)
def _corpora(workspace):
    Path("train.cupt").write_text(toy.cupt(toy.ROWS[:80]))
    Path("dev.cupt").write_text(toy.cupt(toy.ROWS[80:]))
    Path("forms.cupt").write_text(toy.cupt(parsed=False))


def train(arguments, lang="xx"):
    """The trained pipeline, and what the command said."""
    command = f"train {arguments} --lang {lang} --output out {QUICK}"
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return spacy.load("out"), result.stderr


def parsed(nlp):
    return nlp(toy.toy_parser(nlp.make_doc(TEXT)))


def test_from_a_corpus_to_scores(succeed):
    nlp, said = train("train.cupt --dev dev.cupt")
    assert nlp.pipe_names == ["vmwe_finder"] and nlp.meta["performance"]["spans_vmwe_f"] == 1
    assert "80 training sentences, 56 expressions" in said and "Threshold" in said
    succeed("tag dev.cupt --model out --output pred.cupt")
    assert "* MWE-based: P=14/14=1.0000 R=14/14=1.0000" in succeed("evaluate dev.cupt pred.cupt")


@pytest.mark.parametrize("arguments", ["forms.cupt", "train.cupt --forms-only"])
def test_without_parses_a_tagger_runs_on_raw_text(arguments):
    nlp, _ = train(f"{arguments} --no-refit")
    assert nlp.pipe_names == ["vmwe_tagger"] and found(nlp(TEXT)) == BOTH


def test_without_dev_a_share_is_held_out_and_then_trained_on():
    nlp, said = train("train.cupt")
    assert "12 held-out sentences" in said and "Training again" in said
    assert f"at threshold {nlp.get_pipe('vmwe_finder').threshold:g}. With only 8" in said
    assert not nlp.meta["performance"]
    assert "Training again" not in train("train.cupt --no-refit")[1]


def test_dev_is_trained_on_only_when_asked():
    Path("dev.cupt").write_text(toy.cupt(toy.ROWS[80:]).replace("VID", "IAV"))
    for option, is_learned in ("", False), ("--refit", True):
        nlp, _ = train(f"train.cupt --dev dev.cupt {option}")
        assert ("IAV" in nlp.get_pipe("vmwe_finder").labels) == is_learned


def test_the_dictionary_is_announced_and_can_be_left_out():
    doc = "They kicked the bucket ."
    for option, is_used in ("", True), ("--no-dictionary", False):
        nlp, said = train(f"forms.cupt --recipe finder --no-refit {option}", "en")
        nlp.get_pipe("vmwe_finder").set_candidates([marked := nlp.make_doc(doc)])
        assert ("kicked the bucket" in found(marked, "candidates")) == is_used
        assert ("--no-dictionary" in said) == is_used


def test_a_seed_decides_the_weights():
    models = [train(f"dev.cupt --no-refit --seed {seed}")[0] for seed in (1, 1, 2)]
    first, second, third = (nlp.pipeline[0][1].model.to_bytes() for nlp in models)
    assert first == second != third


def test_several_corpora_are_joined_and_only_the_first_is_held_out():
    Path("more.cupt.gz").write_bytes(gzip.compress(toy.cupt().replace("VID", "IAV").encode()))
    nlp, said = train("train.cupt more.cupt.gz --no-refit")
    assert "168 training sentences" in said and "12 held-out" in said
    assert {"VID", "IAV"} < set(nlp.get_pipe("vmwe_finder").labels)


@pytest.mark.parametrize("options", ["", "--shard-size 30"], ids=["file", "folder"])
def test_converted_input(options, succeed):
    succeed(f"convert train.cupt docs.spacy {options}")
    nlp, said = train("docs.spacy --dev dev.cupt")
    assert "80 training" in said and nlp.pipe_names == ["vmwe_finder"]
    assert found(parsed(nlp)) == BOTH


def test_the_vpc_recipe_keeps_particle_verbs_only():
    nlp, _ = train("train.cupt --dev dev.cupt --recipe vpc")
    assert nlp.get_pipe("vpc_finder").labels == ("VPC.full", "VPC.semi")
    assert found(parsed(nlp), "vpc") == ["gave up"]


@needs("gensim")
def test_the_veyn_recipe():
    model = "--components.vmwe_tagger.model.tok2vec"
    sizes = f"{model}.width 16 {model}.embed.width 16 --training.batcher.size 20"
    nlp, _ = train(f"train.cupt --dev dev.cupt --recipe veyn {sizes}")
    assert found(parsed(nlp)) == BOTH


def test_the_veyn_recipe_without_gensim(refuse, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    assert "pip install gensim" in refuse("train train.cupt --lang xx -o out --recipe veyn")


@needs("en_core_web_sm")
def test_a_base_pipeline_reparses_the_corpus_and_is_included():
    nlp, _ = train("forms.cupt --base en_core_web_sm --no-refit", "en")
    assert nlp.pipe_names[-2:] == ["ner", "vmwe_finder"]
    assert "prt" in nlp.get_pipe("vmwe_finder").cfg["relations"]
    assert found(nlp("She gave it up. He made a decision.")) == BOTH


def test_a_base_keeps_its_other_groups_and_its_ruler_has_the_last_word():
    base, _ = toy.trained("vpc_finder")
    base.add_pipe("vmwe_tagger", source=toy.trained("vmwe_tagger")[0])
    base.add_pipe("vmwe_ruler", config={"blocked": ["give up"]})
    base.to_disk("base")
    nlp, _ = train("forms.cupt --base base --no-refit")
    assert nlp.pipe_names == ["toy_parser", "vpc_finder", "vmwe_finder", "vmwe_ruler"]
    assert (found(nlp(TEXT)), found(nlp(TEXT), "vpc")) == (["made decision"], ["gave up"])


def test_a_language_that_spacy_lacks_gets_the_general_tokenizer():
    nlp, said = train("dev.cupt --no-refit", "EGY")
    assert nlp.lang == "xx" and "multi-language tokenizer" in said


def test_a_run_that_predicts_nothing_fails_and_keeps_the_old_model(refuse):
    with atomic_directory("out") as folder:
        toy.trained("vmwe_tagger")[0].to_disk(folder)
    stuck = "--training.max_steps 1 --components.vmwe_finder.threshold 0.99"
    assert "predicts nothing" in refuse(f"train train.cupt --lang xx --output out {stuck}")
    assert found(spacy.load("out")(TEXT)) == BOTH


@pytest.fixture
def _bad_files():
    Path("empty.cupt").touch()
    Path("folder").mkdir()
    Path("blind.cupt").write_text(toy.short("a/_ b/_"))
    Path("plain.cupt").write_text(toy.short("a/* b/*"))
    Path("latin.cupt").write_bytes(toy.short("é/1:VID b/1").encode("cp1252"))
    for name in ("junk.spacy", "junk.cfg"):
        Path(name).write_text("not what its name says")
    Path("partial.cfg").write_text("[paths]\n[system]\n[nlp]\n[corpora]\n")
    frozen = load_recipe("finder", {"training.frozen_components": ["vmwe_finder"]})
    frozen.to_disk("frozen.cfg")


@pytest.mark.usefixtures("_bad_files")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.cupt", "No such file"),
        ("empty.cupt", "holds no sentences"),
        ("folder", "no .spacy"),
        ("blind.cupt", "blind"),
        ("plain.cupt", "no expression"),
        ("latin.cupt", "--encoding"),
        ("phrases.txt", "phrases.txt, line 1"),
        ("junk.spacy", "junk.spacy"),
        ("junk.spacy --recipe finder", "junk.spacy"),
        ("train.cupt --dev train.cupt", "--dev is a training file"),
        ("train.cupt --dev plain.cupt", "dev data has no expression"),
        ("train.cupt --output .", "would be lost"),
        ("train.cupt --output dev.cupt", "dev.cupt"),
        ("train.cupt --base nowhere", "neither a pipeline folder"),
        ("train.cupt --base blank:de", "base pipeline is for de"),
        ("train.cupt --recipe lstm", "Unknown recipe"),
        ("train.cupt --recipe junk.cfg", "junk.cfg"),
        ("train.cupt --recipe partial.cfg", "Corpora.v1"),
        ("train.cupt --recipe frozen.cfg", "spacy train"),
        ("train.cupt --encoder roberta", "--recipe transformer"),
        ("forms.cupt --recipe vpc", "needs a dependency parse"),
        ("--training.dropout 0 train.cupt", "Name a training file"),
        ("train.cupt --training.dropout lots", "dropout"),
        ("train.cupt --training.eval_frequency 0", "eval_frequency"),
        ("train.cupt --training.batcher.batches 0", "batches"),
        ("train.cupt --training.nonsense 1", "nonsense"),
        ("train.cupt --corpora.nonsense 1", "nonsense"),
        ("train.cupt --corpora.held_out half", "held_out"),
        ("train.cupt --corpora.held_out 2", "held_out"),
        ("train.cupt --nonsense.key 1", "nonsense"),
        ("train.cupt --components.vmwe_tagger.scheme bio", "vmwe_tagger"),
        ("train.cupt --components.vmwe_finder.threshold 7", "between 0 and 1"),
        ("train.cupt --components.vmwe_finder.factory nonsense", "nonsense"),
        ("train.cupt --components.vmwe_finder.model.@architectures nonsense", "nonsense"),
        ("train.cupt --initialize.vectors nowhere", "nowhere"),
    ],
)
def test_a_mistake_gets_a_message(arguments, message, refuse):
    assert message in refuse(f"train --lang xx --output out {arguments}").partition("Error: ")[2]
    assert not Path("out").exists()
