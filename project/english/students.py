"""The three built-in models, each trained on the teacher's labels and the gold data."""

from collections.abc import Callable
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.dictionary.phrases import read_phrases
from spacy_vmwe.lang import get_lang
from spacy_vmwe.pipeline.built_in import BuiltIn
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.spans import get_mentions
from spacy_vmwe.training.loop import fit, our_component

from .parsed import example, gold_docs
from .sources import word_lists
from .teacher import DEV, TRAIN, resources, silver_docs

TEACHER_THRESHOLD = 0.3
# Chosen on the dev sets. Calibration alone would favour whichever of them is largest.
STUDENT_THRESHOLD = 0.5
PARTICLES = {"up", "down", "out", "off", "away", "back", "apart", "aside", "ahead", "forward"}
PARTICLES |= {"on", "in", "over", "around", "round", "along", "through", "by", "about", "forth"}


def confident(doc: Doc) -> list[Mention]:
    """A doc's gold or likely expressions, but for compounds such as "sold-out", which are none."""
    found = [m for m in get_mentions(doc) or () if (m.score or 1) >= TEACHER_THRESHOLD]
    return [m for m in found if len(m.indices) > 1 and not _is_hyphen(doc[m.indices[0] + 1])]


def _is_hyphen(token: Token) -> bool:
    return token.text == "-" and not token.whitespace_


def verb_particles(doc: Doc, listed: dict[str, set[str]]) -> list[Mention]:
    """VPCs in the wide sense of Nagy and Vincze, which takes in "come back" and "call for"."""
    known = {mention.indices: mention.category for mention in confident(doc)}
    pairs = {indices for indices, kind in known.items() if "VPC" in kind and len(indices) == 2}
    # "Come up with" holds "come up".
    pairs |= {
        i[:2]
        for i, kind in known.items()
        if kind == "IAV" and len(i) == 3 and doc[i[1]].lower_ in PARTICLES
    }
    for token in doc:
        pair, phrase = (token.head.i, token.i), f"{token.head.lemma_} {token.lower_}".lower()
        if token.head.i < token.i and not _is_hyphen(token.head.nbor()):
            is_adverb = token.dep_ == "advmod" and token.lower_ in PARTICLES
            is_adverb &= phrase in listed["oewn"] or phrase in listed["propbank"]
            is_preposition = pair in known and token.dep_ == "prep" and phrase in listed["propbank"]
            if token.dep_ == "prt" or is_adverb or is_preposition:
                pairs.add(pair)
    return [Mention(pair, "VPC") for pair in sorted(pairs)]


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
    # The gold data counts three times, and shows a finder each parser's habits.
    parses = [gold, *(gold_docs(corpora, f"en_core_web_{size}") for size in ("md", "lg"))]
    train = [
        to_example(d) for docs in parses for name in (*TRAIN, "hard cases") for d in docs[name]
    ]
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
    component.threshold = STUDENT_THRESHOLD
    architecture = nlp.config["components"][factory]["model"]
    BuiltIn(get_lang("en").weights, factory).write(component.cfg, architecture, component.model)
    return nlp


def tagger(corpora: Path, wordnet: str) -> Language:
    settings = {"training.max_steps": 1800, "training.eval_frequency": 300, "training.patience": 0}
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
    settings = {"training.max_steps": 600, "training.eval_frequency": 200, "training.patience": 0}
    settings |= {"training.optimizer.L2": 0.05, "training.batcher.max_words": 5000}
    return distil(
        "vmwe_finder",
        "finder",
        settings,
        lambda doc: example(doc, confident(doc)),
        corpora,
        wordnet,
    )


def vpc_finder(corpora: Path, wordnet: str) -> Language:
    listed = {name: set(read_phrases(path)) for name, path in word_lists(corpora).items()}
    settings = {"training.max_steps": 200, "training.eval_frequency": 100, "training.patience": 0}
    settings |= {"training.optimizer.L2": 0.05}
    return distil(
        "vpc_finder",
        "vpc",
        settings,
        lambda doc: example(doc, verb_particles(doc, listed), "vpc"),
        corpora,
        wordnet,
        silver_share=0.5,
    )
