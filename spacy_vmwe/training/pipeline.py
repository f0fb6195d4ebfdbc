"""The whole of `spacy-vmwe train`: from corpus files to a pipeline that is ready to save."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import spacy
from spacy.language import Language
from spacy.training import Example
from thinc.api import Config

from ..core.errors import VmweError
from ..core.files import StrPath
from ..corpus.docbin import is_docbin, read_docs
from ..corpus.docs import sentence_to_doc
from ..corpus.formats import read_corpus
from ..lang import get_lang
from ..pipeline.component import VmweComponent
from ..pipeline.evidence import dictionary_readers
from ..pipeline.loading import load_model
from ..recipes import load_recipe
from ..scoring.examples import aligned_gold
from .corpora import Corpora
from .loop import Checkpoint, fit, our_component

_SAMPLE = 200
# With fewer expressions than this, one more or less moves F1 by several points.
_LEAST_SCORED = 10


def train_pipeline(
    train: Sequence[StrPath],
    dev: StrPath | None,
    lang: str,
    recipe: str,
    *,
    overrides: dict[str, Any] | None = None,
    from_built_in: bool = False,
    refit: bool | None = None,
    report: Callable[[Checkpoint | str], None] = lambda progress: None,
) -> Language:
    """Train a recipe. With a `paths.base` override, the result starts with that pipeline.

    from_built_in: add to the language's built-in model, instead of starting from scratch.
    refit: train again on everything, once the dev data has settled the number of steps and the
        threshold. By default this happens only if that data was held out from `train`.
    report: called with each checkpoint, and with a line of text at each stage.
    """
    paths = {"paths.train": [str(path) for path in train], "paths.dev": dev and str(dev)}
    if clash := next(iter({"nlp.lang", *paths}.intersection(overrides or ())), None):
        raise VmweError(f"{clash} is set by the training files, --dev and --lang.")
    overrides = {"nlp.lang": lang, **paths, **(overrides or {})}
    config = load_recipe(recipe, overrides, from_built_in=from_built_in)
    config["nlp"]["lang"] = _known_language(lang, report)
    if config["nlp"].get("tokenizer") == {"@tokenizers": "spacy.Tokenizer.v1"}:
        # A complete config must name a tokenizer, but Chinese and others have their own.
        del config["nlp"]["tokenizer"]
    if config.get("corpora", {}).get("@readers") != "spacy_vmwe.Corpora.v1":
        raise VmweError("A recipe's [corpora] must use spacy_vmwe.Corpora.v1. Use `spacy train`.")
    # Making a pipeline also registers our functions, so this comes first.
    blank = _blank(config)
    corpora = _corpora(config, report)
    if corpora.base and corpora.base.lang != lang:
        raise VmweError(f"--lang is {lang}, but the base pipeline is for {corpora.base.lang}.")
    component, setups = our_component(blank), config["initialize"]["components"]
    if unknown := setups.keys() - set(blank.pipe_names):
        raise VmweError(f"[initialize.components] names {min(unknown)}, which the recipe lacks.")
    examples = corpora.train(blank), corpora.dev(blank)
    if setups.get(component.name, {}).get("from_built_in"):
        if refit:
            raise VmweError("--refit is for training from scratch, not with --from-built-in.")
        nlp, best = _adapt(config, *examples, report)
    else:
        for name, part in zip(("training", "dev" if dev else "held-out"), examples):
            n_gold = sum(len(example.reference.spans[component.spans_key]) for example in part)
            report(f"{len(part):,} {name} sentences, {n_gold:,} expressions")
            if not n_gold:
                raise VmweError(
                    f"The {name} data has no expression. Give more annotated sentences."
                )
        _report_dictionary(component, setups.get(component.name, {}), report)
        refit = not dev if refit is None else refit
        nlp, best = _train_afresh(config, *examples, refit, report)
    nlp = _appended(corpora.base, nlp) if corpora.base else nlp
    nlp.meta["performance"] = _performance(best, component.spans_key, report)
    return nlp


def _report_dictionary(component: VmweComponent, setup: dict, report: Callable) -> None:
    """A researcher has to be able to say what a model learned from."""
    lang = get_lang(component.vocab.lang or "")
    is_read = setup.get("built_in_dictionary", True) and dictionary_readers(component.model)
    if is_read and (lang.dictionary or lang.word_list):
        report(f"Also using our list of {lang.name} expressions. --no-dictionary leaves it out.")


def _train_afresh(
    config: Config, train: list[Example], dev: list[Example], refit: bool, report: Callable
) -> tuple[Language, Checkpoint]:
    nlp, best = fit(config, train, dev, report)
    assert best.calibration is not None
    threshold, counts, _ = best.calibration
    if not counts.predicted:
        raise VmweError(
            f"The model predicts nothing on the dev data, even at a threshold of {threshold}, so "
            "it was not saved. It learned to call every word ordinary: train for more steps, "
            "lower the learning rate, or check that train and dev are annotated alike."
        )
    if refit:
        report("Training again, on the held-out sentences too")
        nlp, _ = fit(config, train + dev, [], report, best.step)
        our_component(nlp).cfg["calibrated_threshold"] = threshold
    return nlp, best


def _adapt(
    config: Config, train: list[Example], dev: list[Example], report: Callable
) -> tuple[Language, Checkpoint]:
    """A correction may well be a sentence with no expression, so none is demanded."""
    report(f"Adding {len(train):,} sentences to the built-in model")
    nlp, best = fit(config, train, dev, report)
    component = our_component(nlp)
    n_right = 0
    for example in train:
        (found,) = component.predict([example.predicted])
        gold = aligned_gold(example, component.spans_key) or []
        n_right += {mention[:2] for mention in found} == {mention[:2] for mention in gold}
    report(f"{n_right:,} of the {len(train):,} sentences now come out as they were marked")
    return nlp, best


def _performance(best: Checkpoint, key: str, report: Callable[[str], None]) -> dict[str, float]:
    if best.calibration is None:
        return {}
    threshold, counts, _ = best.calibration
    if counts.gold < _LEAST_SCORED:
        report(
            f"Kept step {best.step} at threshold {threshold}. With only {counts.gold} expressions "
            "to check it on, its accuracy is unknown."
        )
        return {}
    report(f"Kept step {best.step}: F1 {100 * counts.f1:.1f} at threshold {threshold}")
    return {f"spans_{key}_p": counts.precision, f"spans_{key}_r": counts.recall} | {
        f"spans_{key}_f": counts.f1
    }


def default_recipe(train: StrPath, base: str | None, forms_only: bool, encoding: str) -> str:
    """`finder` if the model will see parses, else `bigru`."""
    if forms_only:
        return "bigru"
    if base:
        nlp = load_model(base)
        parsed = any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
    else:
        vocab = spacy.vocab.Vocab()
        from_cupt = (sentence_to_doc(vocab, sentence) for sentence in read_corpus(train, encoding))
        docs = read_docs(train) if is_docbin(train) else from_cupt
        parsed = any(doc.has_annotation("DEP") for doc in islice(docs, _SAMPLE))
    return "finder" if parsed else "bigru"


def _known_language(lang: str, report: Callable[[str], None]) -> str:
    """PARSEME has languages that spaCy lacks. They get its general-purpose tokenizer."""
    try:
        spacy.blank(lang)
    except ImportError as error:
        report(f"Using spaCy's multi-language tokenizer (xx): {str(error).splitlines()[0]}")
        return "xx"
    return lang


def _blank(config: Config) -> Language:
    try:
        return spacy.util.load_model_from_config(config, auto_fill=True)
    except ValueError as error:
        # This is how spaCy reports an unknown factory or function, and says which exist.
        raise VmweError(str(error).strip()) from None


def _corpora(config: Config, report: Callable[[str], None]) -> Corpora:
    settings = dict(config.interpolate()["corpora"])
    del settings["@readers"]
    # Resolving checks the settings' names and types.
    spacy.registry.resolve({"corpora": config.interpolate()["corpora"]})
    return Corpora(**settings, report=report)


def _appended(base: Language, trained: Language) -> Language:
    """`base` with the trained components in place of any that found the same span group."""
    key = our_component(trained).spans_key
    rulers = []
    for name, old in base.components:
        if isinstance(old, VmweComponent) and old.spans_key == key:
            base.remove_pipe(name)
        elif base.pipe_factories[name] == "vmwe_ruler":
            rulers.append(name)
    for name in trained.pipe_names:
        pipe: Any = trained.get_pipe(name)
        config = dict(trained.config.interpolate()["components"][name])
        free_name = f"vmwe_{name}" if name in base.component_names else name
        # A ruler must come after the model whose results it amends.
        before = rulers[0] if rulers else None
        added: Any = base.add_pipe(config.pop("factory"), free_name, config=config, before=before)
        added.from_bytes(pipe.to_bytes(exclude=["vocab"]), exclude=["vocab"])
        if isinstance(added, VmweComponent):
            added.declare_requirements(base)
    base.meta["name"] = base.meta["name"].removesuffix("_vmwe") + "_vmwe"
    return base
