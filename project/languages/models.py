"""A language's tagger and finders. Only the threshold differs between languages."""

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

from .sources import Sources, labelled, rows
from .treebanks import from_trees

# More passes make the judge too sure of what few sentences taught it.
TAGGER_PASSES, WORDS_A_STEP, LEAST_STEPS_A_PASS = 4, 2000, 70
FINDER_STEPS, TAGGER_WEIGHT = 200, 0.45


@cache
def texts(sources: Sources) -> list[Labelled]:
    corpora = sources.for_training(*sources.train, sources.dev)
    trees = from_trees(sources.for_training(*sources.treebanks), sources.code, sources.particles)
    return [*labelled(corpora, sources.code), *trees, *sources.own()]


@cache
def examples(sources: Sources, base: str) -> list[Example]:
    return list(Corpora(None, None, base=base).reparsed(texts(sources)))


def tagger(sources: Sources) -> Language:
    data = examples(sources, f"blank:{sources.code}")
    steps = TAGGER_PASSES * max(LEAST_STEPS_A_PASS, sum(map(len, data)) // WORDS_A_STEP)
    settings = {"training.max_steps": steps, "training.eval_frequency": steps}
    config = load_recipe(
        "bigru", settings | {"training.dropout": 0.4, "training.optimizer.L2": 0.3}
    )
    falling_rate(config, 0.008, 50, steps * 23 // 20)
    path = Path(__file__).with_name("tagger.cfg")
    model = load_config(path, overrides={"model.vectors.source": sources.parser})["model"]
    if not sources.parser:
        del model["vectors"]
        model["tok2vec"]["embed"] = model["tok2vec"]["embed"]["embed"]
    nlp = trained(sources.code, config, model, data, sources.threshold)
    our_component(nlp).cfg["reads_text"] = True
    return nlp


def _classifier(sources: Sources, recipe: str, data: list[Example], max_rows: int) -> Language:
    config = load_recipe(recipe, {"training.max_steps": FINDER_STEPS, "training.patience": 0})
    model = dict(load_recipe("finder")["components"]["vmwe_finder"]["model"])
    model |= {"dictionary": True, "tagger": None, "max_rows": max_rows, "min_count": 3}
    return trained(sources.code, config, model, data, sources.threshold)


def finder(sources: Sources) -> Language:
    """The classifier is trained alone, and then joined to the language's tagger."""
    data = examples(sources, sources.parser)
    # Our own sentences come last, and are the only ones in the first and second person.
    own = data[-len(rows(sources.code)) :]
    nlp = _classifier(sources, "finder", data + 2 * own, 50_000)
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
