"""What spaCy asks of a trainable component, for each of ours."""

import multiprocessing
import pickle

import numpy as np
import pytest
import spacy
import srsly
import toy
from spacy.tokens import Doc
from spacy.training import Example
from toy import (
    EXPECTED,
    FACTORIES,
    TEXT,
    blank,
    examples,
    found,
    gradient_size,
    learn,
    scored,
    trained,
)

from spacy_vmwe import VmweError
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.spans import set_mentions

each = pytest.mark.parametrize("factory", FACTORIES)


@each
def test_overfitting(factory):
    nlp, pipe = trained(factory)
    scores = nlp.evaluate(examples(nlp, key=pipe.spans_key))
    assert scores[f"spans_{pipe.spans_key}_f"] == scores[f"{factory}_f"] == 1
    per_type = scores[f"spans_{pipe.spans_key}_per_type"]
    assert per_type == {label: {"p": 1, "r": 1, "f": 1} for label in pipe.labels}
    assert found(nlp(TEXT), pipe.spans_key) == EXPECTED[factory]


@each
@pytest.mark.parametrize("path", ["disk", "bytes", "pickle", "source"])
def test_a_copy_gives_the_same_scores(factory, path, tmp_path):
    nlp, pipe = trained(factory)
    pipe.threshold = 0.07
    if path == "disk":
        nlp.to_disk(tmp_path)
        copy = spacy.load(tmp_path)
    elif path == "bytes":
        copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    elif path == "pickle":
        copy = pickle.loads(pickle.dumps(nlp))
    else:
        copy = spacy.blank("xx")
        for name in nlp.pipe_names:
            copy.add_pipe(name, source=nlp)
    assert scored(copy(TEXT), pipe.spans_key) == scored(nlp(TEXT), pipe.spans_key) != []
    assert copy.get_pipe(factory).threshold == 0.07


@each
def test_weights_are_saved_as_plain_data(factory, tmp_path, monkeypatch):
    trained(factory)[0].to_disk(tmp_path)
    assert sorted(path.name for path in (tmp_path / factory).iterdir()) == ["cfg", "model"]
    for name in ("load", "loads"):
        monkeypatch.delattr(pickle, name)
    assert spacy.load(tmp_path).get_pipe(factory).is_trained


@each
def test_an_untrained_component_survives_saving_and_says_how_to_train(factory, tmp_path):
    blank(factory)[0].to_disk(tmp_path)
    with pytest.raises(VmweError, match=r"spacy-vmwe train TRAIN\.cupt --lang xx"):
        spacy.load(tmp_path)(TEXT)


def test_only_english_can_continue_from_built_in_weights():
    nlp, pipe = blank("vmwe_tagger")
    with pytest.raises(VmweError, match="None are built in"):
        pipe.initialize(lambda: examples(nlp), from_built_in=True)


def test_a_newer_format_is_refused(tmp_path):
    trained("vmwe_tagger")[0].to_disk(tmp_path)
    path = tmp_path / "vmwe_tagger" / "cfg"
    srsly.write_json(path, srsly.read_json(path) | {"format": 99})
    with pytest.raises(VmweError, match="newer spacy-vmwe"):
        spacy.load(tmp_path)


def test_spawned_processes_give_the_same_results(monkeypatch):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context("spawn"))
    nlp = spacy.blank("xx")
    nlp.add_pipe("toy_parser")
    for factory in FACTORIES:
        nlp.add_pipe(factory, source=trained(factory, spans_key=factory)[0])
    nlp.add_pipe("vmwe_ruler", config={"phrases": ["run up"]})
    texts = [TEXT, "", "We took walks and naps .", TEXT]

    def results(**options):
        docs = nlp.pipe(texts, batch_size=1, **options)
        return [[scored(doc, key) for key in [*FACTORIES, "vmwe"]] for doc in docs]

    assert results(n_process=2) == results()
    assert all(results()[0])


@each
def test_memory_zones_keep_no_string_and_lose_none(factory):
    nlp, pipe = trained(factory)
    nlp.add_pipe("vmwe_ruler", config={"phrases": ["zig zag"], "spans_key": pipe.spans_key})
    for number in range(3):
        with nlp.memory_zone():
            results = found(nlp(f"{TEXT} Novel{number} zig zag"), pipe.spans_key)
        assert results == [*EXPECTED[factory], "zig zag"]
        assert f"Novel{number}" not in nlp.vocab.strings


@each
def test_empty_docs_alone_and_among_others(factory):
    nlp, pipe = trained(factory)
    texts = ["", TEXT, " \n\n ", "🙂", ""]
    expected = [[], EXPECTED[factory], [], [], []]
    for docs in list(nlp.pipe(texts)), [nlp(text) for text in texts]:
        assert all(pipe.spans_key in doc.spans for doc in docs)
        assert [found(doc, pipe.spans_key) for doc in docs] == expected
    assert pipe.predict([]) == list(pipe.pipe([])) == []


@each
@pytest.mark.parametrize("texts", [[], [""], [" \n"], ["", "\n", "He slept ."]])
def test_updating_on_next_to_nothing_sets_the_loss(factory, texts):
    nlp, pipe = trained(factory)
    data = [Example(toy.toy_parser(nlp.make_doc(text)), nlp(text)) for text in texts]
    assert pipe.update(data, drop=0.2) == {factory: pytest.approx(0, abs=0.1)}


@each
def test_running_again_replaces_the_group(factory):
    nlp, pipe = trained(factory)
    doc = nlp(TEXT)
    doc.spans[pipe.spans_key].append(doc[:2])
    doc.spans["other"] = [doc[:1]]
    assert found(pipe(doc), pipe.spans_key) == EXPECTED[factory]
    assert len(doc.spans["other"]) == 1 and not doc.user_data


@each
def test_a_result_does_not_depend_on_the_batch(factory):
    nlp, pipe = trained(factory)
    docs = [example.predicted for example in examples(nlp)] + [nlp(TEXT)]
    together = pipe.predict(docs, floor=0.02)
    for doc, mentions in list(zip(docs, together))[-12:]:
        (alone,) = pipe.predict([doc], floor=0.02)
        assert alone == [m._replace(score=pytest.approx(m.score, abs=1e-4)) for m in mentions]


@each
@pytest.mark.parametrize("space", ["\t", "  ", "\n", " \r\n "])
def test_whitespace_between_words_changes_nothing(factory, space):
    nlp, pipe = trained(factory)
    spaced = nlp("She gave it up .".replace(" ", space))
    assert scored(spaced, pipe.spans_key) == scored(nlp("She gave it up ."), pipe.spans_key) != []


@each
def test_a_long_doc_is_not_cropped(factory):
    nlp, pipe = trained(factory)
    doc = Doc.from_docs([toy.toy_parser(nlp.make_doc(TEXT))] * 1200)
    assert found(pipe(doc), pipe.spans_key) == EXPECTED[factory] * 1200


@each
def test_a_huge_token_is_no_obstacle(factory):
    nlp, pipe = trained(factory)
    doc = nlp(toy.bare(nlp, f"{'x' * 100_000} slept . {TEXT}"))
    assert found(doc, pipe.spans_key) == EXPECTED[factory]


@each
def test_a_threshold_override_wins_and_the_calibrated_one_is_kept(factory, tmp_path):
    nlp, pipe = trained(factory)
    pipe.threshold = 0.4
    nlp.to_disk(tmp_path)
    strict = spacy.load(tmp_path, config={f"components.{factory}.threshold": 1.0})
    assert strict.get_pipe(factory).threshold == 1
    assert all(score == 1 for *_, score in scored(strict(TEXT), pipe.spans_key))
    strict.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe(factory).threshold == 1
    lifted = spacy.load(tmp_path, config={f"components.{factory}.threshold": None})
    assert lifted.get_pipe(factory).threshold == 0.4


@each
def test_a_higher_threshold_only_removes(factory):
    nlp, pipe = blank(factory)
    data = examples(nlp, key=pipe.spans_key)
    learn(nlp, data, steps=4)
    docs = [example.predicted for example in data]
    low = pipe.predict(docs, floor=0.02)
    pipe.threshold = cut = float(np.median([m.score for mentions in low for m in mentions])) + 1e-5
    # Single-precision products round differently in batches of another size.
    kept = [[m._replace(score=pytest.approx(m.score)) for m in ms if m.score >= cut] for ms in low]
    assert pipe.predict(docs) == kept != low


def test_an_impossible_threshold_is_refused():
    with pytest.raises(VmweError, match="between 0 and 1"):
        blank("vmwe_tagger", threshold=30)
    with pytest.raises(VmweError, match="between 0 and 1"):
        trained("vmwe_tagger")[1].threshold = 30


@each
def test_a_changed_spans_key_still_has_a_weighted_score(factory):
    nlp, _ = trained(factory, spans_key="mine")
    scores = nlp.evaluate(examples(nlp, toy.ROWS[:5], key="mine"))
    weights = nlp.config["training"]["score_weights"]
    assert sum(scores[name] * weight for name, weight in weights.items() if weight) == 1
    assert scores["spans_mine_f"] == 1 and list(nlp(TEXT).spans) == ["mine"]


@each
def test_label_data_round_trips(factory):
    nlp, pipe = blank(factory)
    labels = srsly.json_loads(srsly.json_dumps(trained(factory)[1].label_data))
    assert (pipe.add_label("IRV"), pipe.add_label("IRV")) == (1, 0)
    pipe.initialize(lambda: examples(nlp, toy.ROWS[:1], pipe.spans_key), labels=labels)
    assert pipe.label_data == sorted([*labels, "IRV"]) and "VPC.semi" in labels
    assert pipe.update(examples(nlp, key=pipe.spans_key))[factory] > 0


@each
def test_a_trained_model_gains_a_category_without_changing_and_can_learn_it(factory, tmp_path):
    nlp, pipe = trained(factory)
    before = scored(nlp(TEXT), pipe.spans_key)
    data = examples(nlp, [row.replace("VPC.full", "VPC.new") for row in toy.ROWS], pipe.spans_key)
    with pytest.raises(VmweError, match=r"lacks the category 'VPC\.new'"):
        pipe.update(data)
    assert pipe.add_label("VPC.new") == 1
    assert scored(nlp(TEXT), pipe.spans_key) == before
    learn(nlp, data, initialize=False)
    nlp.to_disk(tmp_path)
    assert scored(spacy.load(tmp_path)(TEXT), pipe.spans_key)[0][:2] == ("gave up", "VPC.new")


@each
def test_initializing_again_starts_from_scratch(factory):
    nlp, pipe = trained(factory)
    data = examples(nlp, toy.ROWS[2::10], pipe.spans_key)
    learn(nlp, data, steps=0)
    assert pipe.labels == ("VPC.full",) and pipe.update(data)[factory] > 1


@each
def test_gold_without_an_expression_is_refused(factory):
    nlp, pipe = blank(factory)
    data = examples(nlp, toy.ROWS[9::10], pipe.spans_key)
    for attempt in lambda: nlp.initialize(lambda: data), lambda: nlp.update(data):
        with pytest.raises(VmweError, match="no expression to learn from"):
            attempt()


@each
def test_blind_docs_teach_nothing_and_are_not_scored(factory):
    nlp, pipe = trained(factory)
    blind = examples(nlp, toy.ROWS[:10], key=None)
    assert pipe.update(blind) == {factory: 0} and gradient_size(pipe) == 0
    assert nlp.evaluate(blind)[f"{factory}_f"] is None
    for example in blind:
        example.reference.spans[pipe.spans_key] = []
    assert pipe.update(blind)[factory] > 1 and gradient_size(pipe) > 0


@each
def test_gold_is_aligned_to_the_predicted_tokens(factory):
    nlp, pipe = trained(factory)
    reference = Doc(nlp.vocab, ["She", "ga", "ve", "it", "up", "."], [1, 0, 1, 1, 1, 0])
    set_mentions(reference, [Mention((1, 2, 4), "VPC.full")], pipe.spans_key)
    example = Example(nlp(reference.text), reference)
    assert pipe.update([example])[factory] < 0.1
    assert pipe.score([example])[f"{factory}_f"] == 1


@each
def test_gold_that_cannot_be_aligned_is_masked_and_counts_as_missed(factory):
    nlp, pipe = trained(factory)
    reference = Doc(nlp.vocab, ["She", "gave", "it", "u", "p", "."], [1, 1, 1, 0, 1, 0])
    set_mentions(reference, [Mention((1, 3), "VPC.full")], pipe.spans_key)
    example = Example(nlp(reference.text), reference)
    assert found(example.predicted, pipe.spans_key) == ["gave up"]
    assert pipe.update([example])[factory] < 0.1
    assert pipe.score([example])[f"spans_{pipe.spans_key}_r"] == 0


@each
def test_the_error_handler_is_called_once_a_batch(factory):
    _, pipe = blank(factory)
    calls = []
    pipe.set_error_handler(lambda name, _, docs, error: calls.append((name, len(docs))))
    docs = [Doc(pipe.vocab, ["a"])] * 3
    assert list(pipe.pipe(docs, batch_size=2)) == []
    assert calls == [(factory, 2), (factory, 1)]


@pytest.mark.parametrize("factory", FACTORIES[1:])
def test_a_missing_parse_names_the_fix(factory):
    nlp, _ = trained(factory)
    with pytest.raises(VmweError, match=r"a dependency parse.*a parser.*--base"):
        nlp(TEXT, disable=["toy_parser"])


@pytest.mark.parametrize("recipe", ["bigru", "finder"])
def test_what_part_of_the_corpus_lacks_is_not_demanded(recipe):
    nlp = spacy.util.load_model_from_config(load_recipe(recipe), auto_fill=True)
    learn(nlp, examples(nlp, toy.ROWS[:50]) + examples(nlp, toy.ROWS[50:], parsed=False))
    assert found(nlp("She gave it up .")) == ["gave up"]


@pytest.mark.parametrize("factory", FACTORIES[1:])
def test_an_unparsed_doc_is_refused_beside_a_parsed_one(factory):
    nlp, pipe = trained(factory)
    with pytest.raises(VmweError, match="a dependency parse"):
        pipe.predict([toy.toy_parser(nlp.make_doc(TEXT)), nlp.make_doc(TEXT)])


@each
def test_the_model_takes_docs_as_spacy_debug_model_gives_them(factory):
    nlp, pipe = trained(factory)
    output = pipe.model.predict([example.predicted for example in examples(nlp)])
    assert len(getattr(output, "logits", output)) >= 30


@each
def test_scores_stand_under_the_key_that_spacy_evaluate_prints_unless_it_is_taken(factory):
    nlp, pipe = trained(factory)
    data = examples(nlp, key=pipe.spans_key)
    assert nlp.evaluate(data)["spans_sc_f"] == 1
    data[0].predicted.spans["sc"] = []
    assert "spans_sc_f" not in nlp.evaluate(data)


def test_many_particles_on_one_verb_are_bounded():
    nlp, pipe = trained("vpc_finder", threshold=0.02)
    pipe.cfg["overlaps"] = ["VPC with VPC"]
    size = 3000
    doc = Doc(
        nlp.vocab,
        ["gave", *["up"] * size],
        lemmas=["give", *["up"] * size],
        pos=["VERB", *["ADP"] * size],
        heads=[0] * (size + 1),
        deps=["ROOT", *["compound:prt"] * size],
    )
    assert len(found(pipe(doc), "vpc")) == 16
