"""Every hand-written backward pass against finite differences, and the GRU against torch's."""

from types import SimpleNamespace

import numpy as np
import pytest
import spacy
import toy
from resources import needs
from thinc.api import Model, fix_random_seed

from spacy_vmwe.dictionary.lexicon import TrainingData
from spacy_vmwe.dictionary.matcher import built_in_matcher
from spacy_vmwe.finding.competition import Competition
from spacy_vmwe.layers.bigru import BiGRU
from spacy_vmwe.layers.feature_table import FeatureTable, learn_keys
from spacy_vmwe.layers.gru import BidirectionalGRU
from spacy_vmwe.layers.role_pooling import RolePooling
from spacy_vmwe.tagging.judge import Judge
from spacy_vmwe.text.packing import Packing, windows
from spacy_vmwe.text.words import Words

BOUNDS = np.array([0, 3, 4, 9, 12])


@pytest.fixture(autouse=True)
def _seed():
    fix_random_seed(0)


def noise(*shape):
    return np.random.normal(0, 0.5, shape).astype("float32")


def randomised(model):
    for name in model.param_names:
        model.set_param(name, noise(*model.get_param(name).shape))
    return model


def assert_gradients(run, arrays, step=3e-3):
    """run: gives an output and its backprop. arrays: each with a getter for its gradient."""
    output, backprop = run()
    weights = noise(*output.shape)
    returned = backprop(weights.copy())
    for array, gradient in arrays:
        direction, original = noise(*array.shape), array.copy()
        losses = []
        for sign in (1, -1):
            array[:] = original + sign * step * direction
            losses.append((run()[0].astype(float) * weights).sum())
        array[:] = original
        slope = (losses[0] - losses[1]) / (2 * step)
        assert abs(slope) > 1e-3
        assert (gradient(returned) * direction).sum() == pytest.approx(slope, rel=0.02, abs=1e-3)


def params(model, *names):
    return [(model.get_param(name), lambda _, name=name: model.get_grad(name)) for name in names]


def given_vectors(vectors):
    """A layer that returns these vectors, and keeps the gradient that it gets."""

    def forward(model, inputs, is_train):
        def backprop(gradient):
            model.attrs["gradient"] = gradient

        return vectors.copy() if isinstance(inputs, Words) else [vectors.copy()], backprop

    return Model("given", forward, dims={"nO": vectors.shape[1]})


def test_gru():
    model, packing = randomised(BidirectionalGRU(3, 4).initialize()), Packing(windows(BOUNDS))
    X = noise(12, 3)
    arrays = [(X, lambda dX: dX), *params(model, "W", "U", "b")]
    assert_gradients(lambda: model((X, packing), True), arrays)


@needs("torch")
def test_gru_equals_torch():
    import torch

    model, packing = randomised(BidirectionalGRU(3, 4).initialize()), Packing(windows(BOUNDS))
    reference = torch.nn.GRU(3, 4, bidirectional=True)
    # Our gates are sigmoid(2a), and have no hidden bias.
    W, U, b = (model.get_param(name) * np.reshape([2, 2, 1], (3, 1, 1, 1)) for name in "WUb")
    state = {}
    for direction, suffix in enumerate(["l0", "l0_reverse"]):
        state[f"weight_ih_{suffix}"] = W[:, direction].swapaxes(1, 2).reshape(12, 3)
        state[f"weight_hh_{suffix}"] = U[:, direction].swapaxes(1, 2).reshape(12, 4)
        state[f"bias_ih_{suffix}"], state[f"bias_hh_{suffix}"] = b[:, direction].ravel(), [0] * 12
    reference.load_state_dict({name: torch.tensor(values) for name, values in state.items()})
    X, dY = torch.tensor(noise(12, 3), requires_grad=True), noise(12, 8)
    expected = torch.cat([reference(part)[0] for part in X.split(np.diff(BOUNDS).tolist())])
    expected.backward(torch.tensor(dY))
    Y, backprop = model((X.detach().numpy()[packing.source], packing), True)
    np.testing.assert_allclose(Y, expected.detach().numpy()[packing.source], atol=1e-5)
    dX = backprop(dY[packing.source])
    np.testing.assert_allclose(dX, X.grad.numpy()[packing.source], atol=1e-5)


def test_stacked_grus_over_overlapping_windows():
    doc = toy.bare(spacy.blank("xx"), "a b . " + "c " * 300)
    X = noise(len(doc), 3)
    embed = given_vectors(X)
    model = BiGRU(embed, 4, 2).initialize()

    def run():
        (Y,), backprop = model([doc], True)
        return Y, lambda dY: backprop([dY])

    assert_gradients(run, [(X, lambda _: embed.attrs["gradient"]), *params(model.layers[1], "U")])


def test_feature_table():
    table, keys = FeatureTable(3), np.array([[5, 5, 7], [7, 9, 5]], dtype=np.uint64)
    learn_keys(table, keys, min_count=1, limit=10)
    assert_gradients(lambda: table(keys, True), params(randomised(table.initialize()), "E"))


def test_rare_and_unknown_features_stay_at_zero():
    table, keys = FeatureTable(3, scale=1), np.array([[5], [5], [7], [0]], dtype=np.uint64)
    learn_keys(table, keys, min_count=2, limit=10)
    Y, backprop = table.initialize()(keys, True)
    backprop(np.ones_like(Y))
    assert Y.any(axis=1).tolist() == [True, True, False, False]
    assert table.get_grad("E").tolist() == [[0] * 3, [2] * 3]


def test_role_pooling():
    words = Words([toy.bare(spacy.blank("xx"), "a b c d")])
    X, roles = noise(4, 5), np.array([[0, 1, -1], [0, -1, 3], [2, 1, 3]])
    tok2vec = given_vectors(X)
    model = RolePooling(tok2vec).initialize(X=words, Y=2)
    model.set_param("W", noise(3, 5, 2))
    arrays = [(X, lambda _: tok2vec.attrs["gradient"][0]), *params(model, "W")]

    def run():
        (pooled, _), backprop = model((words, roles), True)
        return pooled, backprop

    assert_gradients(run, arrays)


def rivals():
    members = np.array([[0, 1, -1], [0, 1, 2], [0, 3, -1], [2, 4, -1], [7, 8, -1]])
    return SimpleNamespace(
        members=members, roles=members, unlabelled_shapes=np.arange(5, dtype=np.uint64)
    )


def test_competition():
    model, odds = Competition().initialize(), noise(5)
    model.set_param("c", noise(*model.get_param("c").shape) / 10)
    arrays = [(odds, lambda d_odds: d_odds), *params(model, "c")]
    assert_gradients(lambda: model((odds, rivals()), True), arrays)


def test_competition_starts_as_a_softmax_over_overlapping_candidates():
    odds = noise(5)
    result = Competition().initialize().predict((odds, rivals()))
    probability = 1 / (1 + np.exp(-result))
    assert probability[0] == pytest.approx(np.exp(odds[0]) / (1 + np.exp(odds[:3]).sum()))
    assert result[4] == odds[4]


def test_the_judge_and_its_cohesion():
    nlp = spacy.blank("en")
    words = Words([nlp("He spilled the beans and gave it up."), nlp("We made a hard decision.")])
    words = words.with_vectors(noise(len(words), 6))
    model = Judge(5, cohesion_width=3, hidden_records=0, min_count=1, max_rows=1000)
    model.attrs["dictionary"] = built_in_matcher("en").find
    model.attrs["fit"](model, TrainingData(words, []))
    model.initialize(X=words, Y=4)
    matches, states = model.attrs["dictionary"](words), noise(len(words), 4)
    assert {"spill the beans", "give up"} < {match.entry.headword for match in matches}
    table, cohesion = model.layers
    arrays = [(states, lambda d_states: d_states), *params(model, "W", "V", "b", "u")]
    arrays += params(cohesion, "W", "b") + params(table, "E")
    assert_gradients(lambda: model((words, states, matches), True), arrays, step=1e-3)
