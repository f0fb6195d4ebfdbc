"""Our components on encoders that are not ours: shared, frozen or their own."""

import numpy as np
import pytest
import spacy
import toy
from resources import needs
from toy import FACTORIES, TEXT, examples, found, gradient_size, learn, scored

from spacy_vmwe import VmweError

CNN = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 32,
    "depth": 2,
    "embed_size": 200,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": False,
    "pretrained_vectors": None,
}
LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 32, "upstream": "*"}
each = pytest.mark.parametrize("factory", FACTORIES)


def add(nlp, factory, tok2vec):
    kind = "Tagger" if factory == "vmwe_tagger" else "Finder"
    model = {"@architectures": f"spacy_vmwe.{kind}.v1", "tok2vec": tok2vec}
    return nlp.add_pipe(factory, config={"model": model})


def listening(*factories):
    nlp = spacy.blank("xx")
    nlp.add_pipe("toy_parser")
    nlp.add_pipe("tok2vec", config={"model": CNN})
    return nlp, *(add(nlp, factory, LISTENER) for factory in factories)


def weights(model):
    params = [node.get_param(name) for node in model.walk() for name in node.param_names]
    return np.concatenate([param.ravel() for param in params])


@each
def test_a_shared_tok2vec_learns_and_is_saved(factory, tmp_path):
    nlp, pipe = listening(factory)
    losses = learn(nlp, examples(nlp, toy.ROWS[:40], pipe.spans_key), steps=30)
    assert losses[-1]["tok2vec"] > 0
    nlp.to_disk(tmp_path)
    doc, empty = spacy.load(tmp_path).pipe(["She gave it up .", ""])
    assert found(doc, pipe.spans_key) == ["gave up"] and not empty.spans[pipe.spans_key]
    with pytest.raises(VmweError, match="component that did not run"):
        nlp(TEXT, disable=["tok2vec"])
    nlp.replace_listeners("tok2vec", factory, ["model.tok2vec"])
    alone = nlp("She gave it up .", disable=["tok2vec"])
    assert scored(alone, pipe.spans_key) == scored(doc, pipe.spans_key)


@each
def test_a_tok2vec_layer_of_its_own(factory):
    nlp = spacy.blank("xx")
    pipe = add(nlp, factory, CNN)
    data = examples(nlp, toy.ROWS[:40], pipe.spans_key)
    learn(nlp, data, steps=30)
    assert nlp.evaluate(data)[f"{factory}_f"] == 1


def test_a_last_listener_without_candidates_passes_on_the_gradient():
    nlp, _, finder = listening("vmwe_tagger", "vpc_finder")
    data = examples(nlp)
    for example in data:
        example.reference.spans["vpc"] = list(example.reference.spans["vmwe"])
    nlp.initialize(lambda: data)
    without_particles = data[5::10]
    finder.set_candidates([without_particles[0].predicted])
    assert not without_particles[0].predicted.spans["candidates"]
    losses = nlp.update(without_particles, sgd=False)
    assert losses["vpc_finder"] == 0 < losses["vmwe_tagger"]
    assert gradient_size(nlp.get_pipe("tok2vec")) > 0


@each
def test_a_frozen_tok2vec_that_annotates(factory):
    nlp, pipe = listening(factory)
    data = examples(nlp, toy.ROWS[:20], pipe.spans_key)
    optimizer = nlp.initialize(lambda: data)
    options = {"exclude": ["tok2vec"], "annotates": ["tok2vec"], "sgd": optimizer}
    before = weights(nlp.get_pipe("tok2vec").model)
    losses = [nlp.update(data, **options)[factory] for _ in range(4)]
    assert losses[-1] < losses[0]
    assert (weights(nlp.get_pipe("tok2vec").model) == before).all()


@pytest.mark.parametrize("factory", FACTORIES[:2])
@needs("spacy_transformers")
def test_the_listener_of_spacy_transformers(factory, encoder, tmp_path):
    nlp = spacy.blank("xx")
    nlp.add_pipe("toy_parser")
    nlp.add_pipe("transformer", config={"model": {"name": encoder}})
    listener = {"@architectures": "spacy-transformers.TransformerListener.v1"}
    add(nlp, factory, listener | {"pooling": {"@layers": "reduce_mean.v1"}})
    losses = learn(nlp, examples(nlp, toy.ROWS[:20]), steps=10, rate=0.003)
    assert losses[-1][factory] < losses[0][factory] and losses[-1]["transformer"] > 0
    nlp.get_pipe(factory).threshold = 0.02
    nlp.to_disk(tmp_path / "saved")
    doc, _, _ = spacy.load(tmp_path / "saved").pipe([TEXT, "", "\n"])
    assert scored(doc) == scored(nlp(TEXT)) != []
    with pytest.raises(VmweError, match="component that did not run"):
        nlp(TEXT, disable=["transformer"])


@pytest.mark.parametrize(("upstream", "side"), [("parser", "predicted"), ("tok2vec", "reference")])
def test_initialization_sees_parses_behind_an_annotator_that_is_being_trained(upstream, side):
    nlp = spacy.blank("xx")
    nlp.add_pipe(upstream)
    finder = nlp.add_pipe("vmwe_finder")
    nlp.config["training"]["annotating_components"] = [upstream]
    data = examples(nlp, toy.ROWS[:10])
    for example, bare in zip(data, examples(nlp, toy.ROWS[:10], parsed=False)):
        setattr(example, side, getattr(bare, side))
    nlp.initialize(lambda: data)
    assert "compound:prt" in finder.cfg["relations"]


def test_our_bigru_refuses_to_be_shared():
    nlp = spacy.blank("xx")
    bigru = nlp.get_factory_meta("vmwe_tagger").default_config["model"]["tok2vec"]
    nlp.add_pipe("tok2vec", config={"model": bigru})
    with pytest.raises(VmweError, match="not in a shared tok2vec"):
        nlp.initialize(lambda: examples(nlp))
