"""A language's tagger and finders. The settings are the same for every language."""

from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import load_config

from common.shipping import falling_rate, join_tagger, trained
from english.sources import Labelled
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.dictionary.matcher import built_in_matcher
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.spans import get_mentions, set_mentions
from spacy_vmwe.text.words import Words
from spacy_vmwe.training.corpora import Corpora
from spacy_vmwe.training.loop import our_component

from .sources import Sources, labelled
from .treebanks import from_trees

TAGGER_THRESHOLD, FINDER_THRESHOLD, TAGGER_WEIGHT = 0.45, 0.45, 0.55
TAGGER_STEPS, FINDER_STEPS = 1200, 200
#: Our own sentences are few, and are the only ones in the first and second person.
OWN_REPEATS = 2


@cache
def texts(sources: Sources) -> list[Labelled]:
    corpora = sources.for_training(*sources.train, sources.dev)
    trees = from_trees(sources.for_training(*sources.treebanks), sources.code, sources.particles)
    return [*labelled(corpora), *trees, *sources.own() * OWN_REPEATS]


@cache
def examples(sources: Sources, base: str) -> list[Example]:
    return list(Corpora(None, None, base=base).reparsed(texts(sources)))


def tagger(sources: Sources) -> Language:
    settings = {"training.max_steps": TAGGER_STEPS, "training.eval_frequency": 500}
    config = load_recipe("bigru", settings | {"training.dropout": 0.25})
    falling_rate(config, 0.005, 50, TAGGER_STEPS * 23 // 20)
    path = Path(__file__).with_name("tagger.cfg")
    model = load_config(path, overrides={"model.vectors.source": sources.parser})["model"]
    if not sources.parser:
        del model["vectors"]
        model["tok2vec"]["embed"] = model["tok2vec"]["embed"]["embed"]
    data = examples(sources, f"blank:{sources.code}")
    nlp = trained(sources.code, config, model, data, TAGGER_THRESHOLD)
    our_component(nlp).cfg["reads_text"] = True
    return nlp


def _classifier(sources: Sources, recipe: str, data: list[Example], rows: int) -> Language:
    config = load_recipe(recipe, {"training.max_steps": FINDER_STEPS, "training.patience": 0})
    model = dict(load_recipe("finder")["components"]["vmwe_finder"]["model"])
    model |= {"dictionary": True, "tagger": None, "max_rows": rows, "min_count": 3}
    return trained(sources.code, config, model, data, FINDER_THRESHOLD)


def finder(sources: Sources) -> Language:
    """The classifier is trained alone, and then joined to the language's tagger."""
    nlp = _classifier(sources, "finder", examples(sources, sources.parser), 50_000)
    join_tagger(nlp, {"": TAGGER_WEIGHT})
    return nlp


def vpc_finder(sources: Sources) -> Language:
    data = [_particle_verbs(each, sources.code) for each in examples(sources, sources.parser)]
    return _classifier(sources, "vpc", data, 15_000)


def _particle_verbs(example: Example, code: str) -> Example:
    """Also those within a longer expression, as "vorstellen" is within "sich vorstellen"."""
    doc, reference = example.predicted, example.reference.copy()
    gold, words = get_mentions(reference), Words([doc])
    matches = [match.mention(1) for match in built_in_matcher(code).find(words)]
    inner = (
        m for m in words.to_docs(matches)[0] if any({*m.indices} <= {*g.indices} for g in gold)
    )
    found = {m.indices for m in (*gold, *inner) if m.category.startswith("VPC")}
    set_mentions(reference, [Mention(indices, "VPC") for indices in sorted(found)], "vpc")
    return Example(doc, reference)
