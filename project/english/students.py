"""The three built-in models, each trained on what the teacher saw."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.util import load_config

from common.shipping import falling_rate, join_tagger, trained
from spacy_vmwe.core.files import read_lines
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.spans import set_mentions
from spacy_vmwe.training.loop import our_component

from .labels import Lesson, lessons
from .sources import word_lists
from .texts import NLP

THRESHOLD = 0.5
TAGGER_STEPS, FINDER_STEPS, VPC_STEPS = 8000, 500, 400
# Checked sentences are seen this many times as often as others, and some are recased.
REPEATS, TITLE_CASE, CAPITALS = 3, 0.05, 0.02
# The tags learn mostly from listed expressions, and so are too sure of the others. In log-odds.
UNLISTED_HANDICAP = 0.8
PARSED_WORDS = {"en_core_web_sm": 700_000, "en_core_web_md": 100_000, "en_core_web_lg": 100_000}
#: The tagger's share of the finder's score. Only it can tell a literal use from an idiom.
TAGGER_WEIGHTS = {"": 0.6, "VID": 0.85}
PARTICLES = {"up", "down", "out", "off", "away", "back", "apart", "aside", "ahead", "forward"}
PARTICLES |= {"on", "in", "over", "around", "round", "along", "through", "by", "about", "forth"}


@cache
def all_lessons(corpora: Path) -> list[Lesson]:
    return list(lessons(corpora))


def recased(doc: Doc, draw: float) -> Doc:
    """A new doc with the same tokens, which a low `draw` makes a headline."""
    words = [token.text for token in doc]
    if draw < CAPITALS:
        words = [word.upper() for word in words]
    elif draw < CAPITALS + TITLE_CASE:
        words = [word if "'" in word[:2] else word[:1].upper() + word[1:] for word in words]
    return Doc(NLP.vocab, words, [bool(token.whitespace_) for token in doc])


def example(doc: Doc, mentions: Iterable[Mention], key: str = "vmwe") -> Example:
    reference = recased(doc, 1)
    set_mentions(reference, mentions, key)
    return Example(doc, reference)


def tagger_model() -> dict:
    return load_config(Path(__file__).with_name("tagger.cfg"))["model"]


def tagger(corpora: Path, wordnet: str) -> Language:
    draws = random.Random(0)
    data = [
        example(recased(lesson.doc, draws.random()), lesson.mentions)
        for lesson in all_lessons(corpora)
        for _ in range(REPEATS if lesson.is_checked else 1)
    ]
    settings = {"training.max_steps": TAGGER_STEPS, "training.eval_frequency": 500}
    settings |= {"training.dropout": 0.15, "training.batcher.max_words": 3000}
    config = load_recipe("bigru", settings)
    falling_rate(config, 0.004, 100, TAGGER_STEPS + 200)
    nlp = trained("en", config, tagger_model(), data, THRESHOLD)
    # The first column is the tag for words outside any expression.
    our_component(nlp).model.get_ref("output_layer").get_param("b")[0] += UNLISTED_HANDICAP
    return nlp


@cache
def parsed_lessons(corpora: Path) -> list[Lesson]:
    """Sentences with an expression are preferred, and each parser's habits are shown."""
    draws, parsed = random.Random(0), []
    pool = [x for x in all_lessons(corpora) if draws.random() < (1 if x.mentions else 0.3)]
    pool.sort(key=lambda lesson: draws.random() * (0.3 if lesson.is_checked else 1))
    remaining = iter(pool)
    for name, n_words in PARSED_WORDS.items():
        parsed += _parsed(list(_up_to(remaining, n_words)), name, draws)
    return parsed


def _parsed(chosen: list[Lesson], name: str, draws: random.Random) -> Iterator[Lesson]:
    parser = spacy.load(name, exclude=["ner"])
    docs = (recased(lesson.doc, draws.random()) for lesson in chosen)
    docs = (Doc(parser.vocab).from_bytes(doc.to_bytes()) for doc in docs)
    for lesson, doc in zip(chosen, parser.pipe(docs)):
        yield lesson._replace(doc=Doc(NLP.vocab).from_bytes(doc.to_bytes(exclude=["tensor"])))


def _up_to(pool: Iterator[Lesson], n_words: int) -> Iterator[Lesson]:
    for lesson in pool:
        yield lesson
        if (n_words := n_words - len(lesson.doc)) <= 0:
            return


def finder(corpora: Path, wordnet: str) -> Language:
    """The classifier is trained alone, and then joined to the built-in tagger."""
    data = [example(lesson.doc, lesson.expressions) for lesson in parsed_lessons(corpora)]
    settings = {"training.max_steps": FINDER_STEPS, "training.eval_frequency": 100}
    settings |= {"training.optimizer.L2": 0.05, "training.batcher.max_words": 5000}
    config = load_recipe("finder", settings)
    config["initialize"]["components"] = {"vmwe_finder": {"wordnet": wordnet}}
    model = dict(config["components"]["vmwe_finder"]["model"])
    model |= {"dictionary": True, "tagger": None, "max_rows": 80_000, "min_count": 3}
    nlp = trained("en", config, model, data, THRESHOLD)
    join_tagger(nlp, TAGGER_WEIGHTS)
    return nlp


def _is_hyphen(token: Token) -> bool:
    return token.text == "-" and not token.whitespace_


def _is_in_compound(token: Token) -> bool:
    return token.lower_ in PARTICLES and _is_hyphen(token.nbor(-1))


def verb_particles(lesson: Lesson, listed: dict[str, set[str]]) -> list[Mention]:
    """VPCs in the wide sense of Nagy and Vincze, which takes in "come back" and "call for"."""
    doc, known = lesson.doc, {mention.indices: mention.category for mention in lesson.expressions}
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


def vpc_finder(corpora: Path, wordnet: str) -> Language:
    paths = word_lists(corpora)
    listed = {name: set(map(str.strip, read_lines(path))) for name, path in paths.items()}
    # Parsers call the "out" of "sold-out" a particle, and such compounds are rare.
    compounds = [x for x in all_lessons(corpora) if any(map(_is_in_compound, x.doc[1:]))]
    extra = _parsed(compounds, "en_core_web_sm", random.Random(0))
    parsed = [*parsed_lessons(corpora), *extra]
    data = [example(x.doc, verb_particles(x, listed), "vpc") for x in parsed]
    settings = {"training.max_steps": VPC_STEPS, "training.optimizer.L2": 0.05}
    config = load_recipe("vpc", settings)
    resources = {"word_lists": paths, "wordnet": wordnet, "english_inflections": True}
    config["initialize"]["components"] = {"vpc_finder": resources}
    return trained("en", config, dict(config["components"]["vpc_finder"]["model"]), data, THRESHOLD)
