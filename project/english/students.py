"""The three built-in models, each trained on the teacher's labels and the gold data."""

from collections.abc import Callable
from pathlib import Path

import spacy
from parsed import example, gold_docs
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from teacher import DEV, TRAIN, resources, silver_docs

from spacy_vmwe import pretrained
from spacy_vmwe.expression import get_mentions
from spacy_vmwe.mention import Mention
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.training.loop import fit, our_component

TEACHER_THRESHOLD = 0.3
ADVERBIAL = {"up", "down", "out", "off", "away", "back", "apart", "aside", "ahead", "forward"}
ADVERBIAL |= {"on", "in", "over", "around", "round", "along", "through", "by", "about", "forth"}


def confident(doc: Doc) -> list[Mention]:
    found = get_mentions(doc) or []
    return [m for m in found if m.score is None or m.score >= TEACHER_THRESHOLD]


def verb_particles(doc: Doc) -> list[Mention]:
    """VPCs in the wide sense of Nagy and Vincze: a verb with any particle, literal ones too."""
    found = {}
    for token in doc:
        is_adverb = (
            token.dep_ == "advmod" and token.lower_ in ADVERBIAL and token.head.pos_ == "VERB"
        )
        if token.head.i < token.i and (token.dep_ == "prt" or is_adverb):
            found[token.head.i, token.i] = "VPC"
    for mention in confident(doc):
        verb, *rest = mention.indices
        leads_on = mention.category == "IAV" and len(rest) == 2 and doc[rest[0]].lower_ in ADVERBIAL
        if leads_on or (mention.category.startswith("VPC") and len(rest) == 1):
            found[verb, rest[0]] = "VPC"
    return [Mention(indices, category) for indices, category in sorted(found.items())]


def distil(
    factory: str,
    recipe: str,
    settings: dict,
    to_example: Callable[[Doc], Example],
    corpora: Path,
    wordnet: str,
    silver_share: float = 1.0,
) -> Language:
    """Train a factory's default model, so that the weights fit a plain `add_pipe`."""
    gold = gold_docs(corpora)
    silver = list(silver_docs(corpora, wordnet))
    train = [to_example(doc) for name in TRAIN for doc in gold[name]] * 2
    train += map(to_example, silver[: int(silver_share * len(silver))])
    dev = [to_example(doc) for name in DEV for doc in gold[name]]
    config = load_recipe(recipe, {"nlp.lang": "en"} | settings)
    default = spacy.blank("en")
    default.add_pipe(factory)
    config["components"] = default.config["components"]
    wanted = resources(corpora, wordnet if "finder" in factory else None)
    config["initialize"]["components"] = {factory: wanted}
    nlp, _ = fit(config, train, dev, report=print)
    component = our_component(nlp)
    pretrained.write_model(factory, component.cfg, component.model)
    return nlp


def tagger(corpora: Path, wordnet: str) -> Language:
    settings = {"training.max_steps": 2000, "training.eval_frequency": 200, "training.patience": 0}
    settings |= {"training.dropout": 0.15}
    return distil(
        "vmwe_tagger",
        "bigru",
        settings,
        lambda doc: example(doc, confident(doc), bare=True),
        corpora,
        wordnet,
    )


def finder(corpora: Path, wordnet: str) -> Language:
    settings = {"training.max_steps": 400, "training.eval_frequency": 100, "training.patience": 0}
    settings |= {"training.optimizer.L2": 0.05}
    return distil(
        "vmwe_finder",
        "finder",
        settings,
        lambda doc: example(doc, confident(doc)),
        corpora,
        wordnet,
    )


def vpc_finder(corpora: Path, wordnet: str) -> Language:
    settings = {"training.max_steps": 200, "training.eval_frequency": 100, "training.patience": 0}
    settings |= {"training.optimizer.L2": 0.05}
    return distil(
        "vpc_finder",
        "vpc",
        settings,
        lambda doc: example(doc, verb_particles(doc), "vpc"),
        corpora,
        wordnet,
        silver_share=0.5,
    )
