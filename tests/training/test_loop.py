import numpy as np
import pytest
import spacy
import toy
from resources import SHARED, needs_shared

from spacy_vmwe import VmweError
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.pipeline.component import VmweComponent
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.scoring.calibration import choose_threshold
from spacy_vmwe.training.batcher import BatchByShare
from spacy_vmwe.training.corpora import Corpora
from spacy_vmwe.training.loop import fit, our_component
from spacy_vmwe.training.nadam import Nadam
from spacy_vmwe.training.pipeline import train_pipeline


def test_the_best_checkpoint_is_restored_and_patience_ends_the_run():
    nlp = spacy.blank("xx")
    train = toy.examples(nlp, key="vpc")
    # A dev set that contradicts the training data gets worse with training.
    wrong = [row.replace("root/*", "root/1:VPC.full") for row in toy.ROWS[4::10]]
    dev = toy.examples(nlp, [row.replace("case/*", "case/1") for row in wrong], "vpc")
    settings = {"training.eval_frequency": 1, "training.patience": 10}
    checkpoints = []
    nlp, best = fit(load_recipe("vpc", settings), train, dev, checkpoints.append)
    assert best == max(checkpoints, key=lambda each: each.calibration.smoothed_f1)
    assert checkpoints[-1].step == best.step + 10
    assert our_component(nlp).threshold == best.calibration.threshold
    assert our_component(nlp).calibrate(dev) == best.calibration != checkpoints[-1].calibration


def test_a_language_keeps_its_own_tokenizer(tmp_path):
    (tmp_path / "a.cupt").write_text(toy.cupt())
    quick = {"training.max_steps": 30}
    nlp = train_pipeline([tmp_path / "a.cupt"], None, "zh", "finder", overrides=quick, refit=False)
    assert [token.text for token in nlp.make_doc("放弃")] == ["放", "弃"]


def test_max_epochs_ends_the_run():
    config = load_recipe("finder", {"training.max_epochs": 2})
    assert fit(config, toy.examples(spacy.blank("xx")), [])[1].epoch == 2


@pytest.fixture(scope="module")
def irish():
    folder, nlp = SHARED / "corpora" / "parseme" / "1.2" / "GA", spacy.blank("ga")
    corpora = Corpora(str(folder / "train.cupt"), str(folder / "dev.cupt"))
    return corpora.train(nlp), corpora.dev(nlp)


@needs_shared
@pytest.mark.parametrize("seed", range(10))
def test_no_seed_predicts_nothing_on_irish(seed, irish):
    settings = {"system.seed": seed, "training.max_steps": 160, "training.eval_frequency": 160}
    assert fit(load_recipe("bigru", settings), *irish)[1].calibration.counts.f1 > 0


@pytest.mark.parametrize(("right", "wrong"), [(0.2, 0.05), (0.95, 0.6)])
def test_the_threshold_falls_between_right_and_wrong(right, wrong):
    gold = [[Mention((0, 1), "VID")]] * 200
    found = [[Mention((0, 1), "VID", right), Mention((2, 3), "VID", wrong)]] * 200
    threshold, counts, _ = choose_threshold(gold, found, None)
    assert wrong < threshold < right and counts.f1 == 1
    assert choose_threshold(gold, found, 0.0)[1].precision == 0.5


def test_without_evidence_the_threshold_is_the_usual_one():
    assert choose_threshold([], [], None).threshold == 0.25


@pytest.mark.parametrize(("limits", "most"), [((1, 1000), 13), ((200, 1000), 3), ((1, 20), 30)])
def test_batches_grow_with_the_corpus_within_limits(limits, most):
    data = toy.examples(spacy.blank("xx"))
    batches = list(BatchByShare(10, *limits)(data))
    assert sum(map(len, batches)) == len(data) and most * 0.7 < len(batches) <= most


def test_nadam_looks_ahead_of_adam():
    weights, optimizer = np.zeros(2, "float32"), Nadam(0.1)
    weights, _ = optimizer((0, "W"), weights, np.array([3, -0.5], "float32"))
    # Adam's first step is the learning rate; Dozat's adds b1 (1 - b1) / (1 - b1 ** 2) of it.
    assert weights == pytest.approx(np.array([-0.1, 0.1]) * (1 + 0.9 / 1.9))


SEEN = []
spacy.registry.callbacks.register("test.before_update", func=lambda: lambda _, at: SEEN.append(at))
spacy.registry.loggers.register(
    "test.logger", func=lambda: lambda *_: (SEEN.append, lambda: SEEN.append("closed"))
)


def quick_fit(**settings):
    SEEN.clear()
    config = load_recipe("finder", {"training.max_steps": 4, "training.eval_frequency": 2})
    config["training"].update(settings)
    data = toy.examples(spacy.blank("xx"))
    return fit(config, data, data)


def test_before_update_is_called_at_each_step():
    quick_fit(before_update={"@callbacks": "test.before_update"})
    assert [at["step"] for at in SEEN] == [0, 1, 2, 3]


def test_a_logger_hears_of_each_checkpoint(capsys):
    _, best = quick_fit(logger={"@loggers": "test.logger"})
    assert [info["step"] for info in SEEN[:-1]] == [2, 4] and SEEN[-1] == "closed"
    assert best.calibration.counts.f1 in [info["score"] for info in SEEN[:-1]]
    quick_fit(logger={"@loggers": "spacy.ConsoleLogger.v3"})
    assert "VMWE_FINDER_F" in capsys.readouterr().out


def test_accumulating_the_gradient_splits_each_batch(monkeypatch):
    sizes, update = [], VmweComponent.update
    monkeypatch.setattr(
        VmweComponent, "update", lambda *a, **k: sizes.append(len(a[1])) or update(*a, **k)
    )
    quick_fit()
    whole = list(sizes)
    sizes.clear()
    quick_fit(accumulate_gradient=3)
    assert len(sizes) == 3 * len(whole) and sum(sizes) == sum(whole)


@pytest.mark.parametrize(
    "setting",
    [
        {"gpu_allocator": "jax"},
        {"score_weights": {"spans_vmwe_p": 1.0}},
        {"dev_corpus": "corpora.train"},
        {"max_epochs": -1},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_a_setting_that_is_not_used_is_refused(setting):
    with pytest.raises(VmweError, match=next(iter(setting))):
        quick_fit(**setting)
