"""The transformer layer and its two recipes, on a tiny encoder."""

import configparser
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly
import toy
from packaged import packaged_requirements
from resources import ROOT, needs
from tiny_encoder import LAYERS, WIDTH, build_encoder
from toy import TEXT, found, scored

from spacy_vmwe import VmweError, registered
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.training.pipeline import train_pipeline

SETTINGS = {"layers": None, "tuned_layers": 0, "learn_rate": 0.01, "precision": "float32"}
CHECKPOINTS = {
    "a list of layer types": {"architecture": "modernbert", "local_attention": 4},
    "a list of windows": {"architecture": "longformer", "attention_window": [4] * LAYERS},
    "a stack for each sublayer": {"architecture": "xlm"},
    "float16": {"dtype": "float16"},
    "bfloat16": {"dtype": "bfloat16"},
    "a slow tokenizer": {"slow_tokenizer": True},
}
pytestmark = needs("transformers")


@pytest.fixture
def cpu(monkeypatch):
    """What the CPU claims to have. Where that is untrue, torch is slow but still right."""
    features = {"avx512_vnni": True, "avx512_bf16": True}
    monkeypatch.setattr("torch.cpu.get_capabilities", lambda: features)
    return features


def layer(encoder, **settings):
    return registered.transformer(encoder, **SETTINGS | settings).initialize()


def reopened(data, **settings):
    return registered.transformer("gone", **SETTINGS | settings).from_bytes(data)


def edited(model, edit):
    """The layer's bytes, after a change to what its encoder saved."""
    whole = model.to_dict()
    saved = srsly.msgpack_loads(whole["shims"][0][0])
    edit(saved)
    whole["shims"][0][0] = srsly.msgpack_dumps(saved)
    return srsly.msgpack_dumps(whole)


def docs(*texts):
    return list(spacy.blank("xx").pipe(texts))


def step(model, batch):
    vectors, backprop = model.begin_update(batch)
    backprop([np.random.default_rng(0).random(each.shape, "float32") for each in vectors])
    model.finish_update(toy.Adam())


def train(recipe, encoder, folder, **overrides):
    component = "vmwe_finder" if recipe == "best" else "vmwe_tagger"
    overrides[f"components.{component}.model.tok2vec.learn_rate"] = 0.005
    (folder / "train.cupt").write_text(toy.cupt())
    overrides |= {"paths.encoder": encoder, "training.max_steps": 120, "training.max_epochs": 0}
    overrides |= {"training.optimizer.learn_rate": 0.03, "training.eval_frequency": 120}
    return train_pipeline([folder / "train.cupt"], None, "xx", recipe, overrides=overrides)


@pytest.mark.parametrize("recipe", ["transformer", "best"])
def test_a_recipe_learns_and_then_needs_nothing_outside_its_folder(recipe, encoder, tmp_path):
    base = spacy.blank("xx")
    base.add_pipe("toy_parser")
    base.to_disk(tmp_path / "base")
    nlp = train(recipe, encoder, tmp_path, **{"paths.base": str(tmp_path / "base")})
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(encoder)
    for copy in spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(nlp)):
        doc, empty = copy.pipe([TEXT, ""])
        assert found(doc) == ["gave up", "made decision"] and not empty.spans["vmwe"]
        assert scored(doc) == [(*e[:2], pytest.approx(e[2], abs=0.02)) for e in scored(nlp(TEXT))]
        assert not doc.user_data and not doc.tensor.size
    requirements = packaged_requirements(tmp_path / "saved", tmp_path)
    assert requirements == ["safetensors", "spacy-vmwe", "torch", "transformers"]


def test_plain_initialization_declares_the_extra_as_setup_cfg_does(encoder):
    config = load_recipe("transformer", {"paths.encoder": encoder})
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize(lambda: toy.examples(nlp))
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", "utf-8")
    assert nlp.meta["requirements"] == setup["options.extras_require"]["transformers"].split()


@pytest.mark.parametrize("layers", [None, 2, 1])
@pytest.mark.parametrize("kind", CHECKPOINTS)
def test_a_checkpoint_is_the_same_however_often_it_is_saved(kind, layers, tmp_path):
    folder = build_encoder(tmp_path / "encoder", **CHECKPOINTS[kind])
    model, batch = layer(folder, layers=layers, tuned_layers=1), docs(TEXT)
    shutil.rmtree(folder)
    step(model, batch)
    copy = reopened(pickle.loads(pickle.dumps(reopened(model.to_bytes()))).to_bytes())
    assert copy.shims[0].encoder.config.num_hidden_layers == (layers or LAYERS)
    np.testing.assert_allclose(copy.predict(batch)[0], model.predict(batch)[0], atol=1e-6)


def test_a_slow_tokenizer_trains_behind_a_base(tmp_path):
    base = spacy.blank("xx")
    base.add_pipe("toy_parser")
    base.to_disk(tmp_path / "base")
    encoder = build_encoder(tmp_path / "encoder", slow_tokenizer=True)
    train("best", encoder, tmp_path, **{"paths.base": str(tmp_path / "base")}).to_disk(
        tmp_path / "saved"
    )
    assert found(spacy.load(tmp_path / "saved")(TEXT)) == ["gave up", "made decision"]


def test_what_spacy_transformers_saved_of_a_cut_half_precision_encoder_opens(tmp_path):
    folder = build_encoder(tmp_path / "encoder", "modernbert", "float16", local_attention=4)
    model, batch = layer(folder, layers=2), docs(TEXT)

    def as_it_was_saved(saved):
        whole = srsly.read_json(Path(folder, "config.json"))
        saved["config"] |= {"layer_types": whole["layer_types"], "dtype": "float16"}
        saved["tokenizer"]["kwargs"] = {"use_fast": True}

    copy = reopened(edited(model, as_it_was_saved))
    np.testing.assert_allclose(copy.predict(batch)[0], model.predict(batch)[0], atol=1e-6)


@pytest.mark.parametrize(
    "edit",
    [
        lambda saved: saved.update(state=saved["state"][:-9]),
        lambda saved: saved.update(state=pickle.dumps({})),
        lambda saved: saved["config"].update(num_hidden_layers=LAYERS + 1),
        lambda saved: saved["tokenizer"].update({"./vocab.txt": b""}),
    ],
    ids=["cut short", "a pickle", "a missing layer", "a path for a name"],
)
def test_a_damaged_saved_encoder_is_refused(edit, encoder):
    with pytest.raises(VmweError, match="Cannot load the pipeline's saved encoder"):
        reopened(edited(layer(encoder), edit))


def test_a_layer_that_was_never_initialized_can_be_saved_and_then_initialized(encoder):
    blank = registered.transformer(encoder, **SETTINGS)
    model, batch = blank.from_bytes(blank.to_bytes()).initialize(), docs(TEXT)
    np.testing.assert_array_equal(model.predict(batch)[0], layer(encoder).predict(batch)[0])


def test_layers_cannot_be_dropped_after_training(encoder):
    with pytest.raises(VmweError, match="trained with 3 layers"):
        reopened(layer(encoder).to_bytes(), layers=2)


def test_an_encoder_with_a_decoder_is_refused(tmp_path):
    with pytest.raises(VmweError, match="has a decoder"):
        layer(build_encoder(tmp_path / "encoder", is_encoder_decoder=True))


@pytest.mark.parametrize("precision", ["bfloat16", "int8"])
def test_without_its_hardware_a_precision_is_refused_but_a_saved_layer_opens(
    precision, encoder, cpu
):
    saved, batch = layer(encoder, precision=precision).to_bytes(), docs(TEXT)
    cpu.clear()
    with pytest.raises(VmweError, match=f'"{precision}" runs only on'):
        layer(encoder, precision=precision)
    with pytest.warns(UserWarning, match="Using float32"):
        opened = reopened(saved, precision=precision)
    for model in opened, layer(encoder, precision="auto"):
        np.testing.assert_array_equal(model.predict(batch)[0], layer(encoder).predict(batch)[0])


@pytest.mark.parametrize(("tuned", "moved"), [(-1, "012"), (9, "012"), (1, "2"), (0, "")])
def test_only_the_tuned_layers_move(tuned, moved, encoder):
    model = layer(encoder, tuned_layers=tuned)
    weights = model.shims[0].encoder.state_dict()
    before = {name: values.clone() for name, values in weights.items()}
    step(model, docs(TEXT))
    changed = {name.split(".")[2] for name in weights if not weights[name].equal(before[name])}
    assert changed == set(moved)


@pytest.mark.parametrize("precision", ["float32", "bfloat16", "int8"])
def test_predictions_follow_updates_and_snapshots(precision, encoder, cpu):
    model, batch = layer(encoder, tuned_layers=1, precision=precision, learn_rate=1.0), docs(TEXT)
    (before,), restore = model.predict(batch), model.shims[0].snapshot()
    step(model, batch)
    assert np.abs(model.predict(batch)[0] - before).max() > 0.1
    restore()
    np.testing.assert_allclose(model.predict(batch)[0], before, atol=1e-6)


def test_upper_layers_are_dropped_for_good(encoder):
    short, batch = layer(encoder, layers=1), docs(TEXT)
    copy = reopened(short.to_bytes())
    assert len(copy.shims[0].encoder.encoder.layer) == 1 < LAYERS
    np.testing.assert_allclose(copy.predict(batch)[0], short.predict(batch)[0], atol=1e-6)


def test_frozen_vectors_are_computed_once_even_across_a_refit(encoder, tmp_path, monkeypatch):
    from spacy_vmwe.layers.encoder_shim import EncoderShim

    run, seen = EncoderShim.run, []

    def counted(shim, pieces, lengths, is_train):
        if shim.is_learning:
            seen.extend(tuple(row[:length]) for row, length in zip(pieces.tolist(), lengths))
        return run(shim, pieces, lengths, is_train)

    monkeypatch.setattr(EncoderShim, "run", counted)
    train("best", encoder, tmp_path)
    assert len(seen) == len(set(seen)) == len(toy.ROWS)


@pytest.mark.parametrize("precision", ["bfloat16", "int8"])
def test_lower_precisions_are_close_and_save_the_full_weights(precision, encoder, cpu):
    model, batch = layer(encoder, precision=precision), docs(TEXT)
    (exact,), (rough,) = layer(encoder).predict(batch), model.predict(batch)
    assert rough.dtype == np.float32 and 0 < np.abs(exact - rough).mean() < 0.05
    copy = reopened(model.to_bytes())
    np.testing.assert_allclose(copy.predict(batch)[0], exact, atol=1e-6)


def test_a_word_gets_the_mean_of_its_pieces_whatever_the_batch(encoder):
    from transformers import AutoModel, AutoTokenizer

    inputs = AutoTokenizer.from_pretrained(encoder)("She gave xyz up", return_tensors="pt")
    states = AutoModel.from_pretrained(encoder)(**inputs).last_hidden_state[0].detach().numpy()
    expected = [states[1], states[2], states[3:6].mean(axis=0), states[6]]
    vectors = layer(encoder).predict(docs("a " * 30, "She gave xyz up", "", "He"))
    np.testing.assert_allclose(vectors[1], expected, atol=1e-4)


@pytest.mark.parametrize(
    "text",
    ["gave up " * 200, "x" * 100_000 + " up", "中" * 900, "a" + "\n" * 900 + "b \t c", "\u200b 🙂"],
    ids=["long", "huge token", "unspaced", "whitespace", "no pieces"],
)
def test_every_word_gets_a_vector(text, encoder):
    (doc,) = docs(text)
    (vectors,) = layer(encoder).predict([doc])
    assert vectors.shape == (len(doc), WIDTH) and np.isfinite(vectors).all()
    assert vectors.any(axis=1).tolist() == [not token.is_space for token in doc]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"precision": "int4"}, "Unknown precision"), ({"layers": 0}, "at least one layer")],
)
def test_bad_settings_are_refused(settings, message, encoder):
    with pytest.raises(VmweError, match=message):
        layer(encoder, **settings)


def test_a_damaged_encoder_is_named(encoder):
    Path(encoder, "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(VmweError, match="Cannot load the encoder"):
        layer(encoder)


@pytest.mark.parametrize("recipe", ["transformer", "best"])
def test_without_the_extra_a_recipe_says_what_to_install(recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(registered, "find_spec", lambda name: None)
    with pytest.raises(VmweError, match=r"\[transformers\]"):
        train(recipe, "any", tmp_path)
