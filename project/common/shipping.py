"""Training and writing the weights that are built in."""

from pathlib import Path

import spacy
from spacy.language import Language
from spacy.training import Example
from thinc.api import Config

from spacy_vmwe.pipeline.built_in import BuiltIn
from spacy_vmwe.training.loop import fit, our_component


def trained(
    code: str, config: Config, model: dict, data: list[Example], threshold: float
) -> Language:
    (factory,) = config["nlp"]["pipeline"]
    config["nlp"]["lang"], config["components"][factory]["model"] = code, model
    nlp, _ = fit(config, data, [], report=print)
    our_component(nlp).threshold = threshold
    return nlp


def falling_rate(config: Config, rate: float, warm_up: int, steps: int) -> None:
    rates = {"initial_rate": rate, "warmup_steps": warm_up, "total_steps": steps}
    config["training"]["optimizer"]["learn_rate"] = {"@schedules": "warmup_linear.v1", **rates}


def join_tagger(nlp: Language, weights: dict[str, float]) -> None:
    """Give a finder the language's built-in tagger, with its share of each category's score."""
    finder, tagger = our_component(nlp), spacy.blank(nlp.lang).add_pipe("vmwe_tagger")
    assert finder.labels == tagger.labels
    finder.model.layers.append(tagger.model)
    finder.model.set_ref("tagger", tagger.model)
    finder.model.attrs["conventions"].tagger_weights = weights
    finder.cfg |= {name: tagger.cfg[name] for name in ("scheme", "layers", "has_single_tokens")}
    nlp.config["components"][finder.name]["model"]["tagger"] = tagger.cfg["architecture"]


def ship(nlp: Language, folder: Path) -> None:
    component = our_component(nlp)
    architecture = nlp.config["components"][component.name]["model"]
    BuiltIn(folder, component.factory).write(component.cfg, architecture, component.model)
