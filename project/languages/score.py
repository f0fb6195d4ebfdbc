"""A language's built-in models on text that they never saw, from raw text."""

from typing import NamedTuple

import spacy
from spacy.language import Language

from spacy_vmwe import Expression, expressions
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.contractions import onto_words, running_text
from spacy_vmwe.corpus.docs import sentence_to_doc
from spacy_vmwe.corpus.respacing import respaced
from spacy_vmwe.corpus.sentence import Sentence
from spacy_vmwe.corpus.surface import project, surface, token_ranges
from spacy_vmwe.dictionary.matcher import built_in_matcher
from spacy_vmwe.dictionary.notation import expand
from spacy_vmwe.lang import get_lang
from spacy_vmwe.scoring.measures import Counts, score
from spacy_vmwe.spans import get_mentions

from .sources import Sources, rows
from .treebanks import split_particles

RULER, PARSER = "vmwe_ruler", "parser"


class Row(NamedTuple):
    text: str
    system: str
    precision: float
    recall: float
    f1: float


def pipeline(sources: Sources, system: str) -> Language:
    is_parsed = system not in (RULER, "vmwe_tagger")
    nlp = spacy.load(sources.parser, exclude=["ner"]) if is_parsed else spacy.blank(sources.code)
    if system != PARSER:
        nlp.add_pipe(system, config={"dictionary": True} if system == RULER else {})
    return nlp


def on_corpus(nlp: Language, sentences: list[Sentence]) -> Counts:
    """PARSEME's MWE-based measure."""
    sentences = [respaced(sentence, nlp.lang or "") for sentence in sentences]
    docs = nlp.pipe(running_text(sentence)[0] for sentence in sentences)
    return score(
        (sentence.marked, onto_words(get_mentions(doc), token_ranges(doc), sentence))
        for sentence, doc in zip(sentences, docs)
    ).mwe


def on_particles(nlp: Language, system: str, sentences: list[Sentence]) -> Counts:
    """A split particle verb counts as found if one expression has both its words."""
    pairs = []
    for sentence, doc in zip(sentences, nlp.pipe(surface(each)[0] for each in sentences)):
        gold = split_particles(sentence_to_doc(nlp.vocab, sentence, spans_key=None))
        found = [Mention(pair, "VPC") for pair in split_particles(doc)]
        if system != PARSER:
            found = get_mentions(doc, nlp.get_pipe(system).spans_key)
        found = project(found, token_ranges(doc), surface(sentence)[1])
        held = {pair for pair in gold if any({*pair} <= {*m.indices} for m in found)}
        held |= {m.indices for m in found if m.category[:3] == "VPC" and len(m.indices) == 2}
        pairs.append([[Mention(pair, "") for pair in side] for side in (gold, held)])
    return score(pairs).mwe


def wordings(code: str, *phrases: str) -> set[tuple[str, ...]]:
    """Without slots and articles, on which dictionaries differ."""
    classes = get_lang(code).word_classes
    dropped = classes.slots | classes.articles
    readings = (reading for phrase in phrases for reading in expand(phrase))
    return {tuple(sorted(word for word in each if word not in dropped)) for each in readings}


def _is_named(code: str, expression: Expression, headword: str) -> bool:
    entry = built_in_matcher(code).by_headword.get(expression.headword)
    own = wordings(code, expression.headword, *(entry.variants if entry else ()))
    return not own.isdisjoint(wordings(code, headword))


def on_everyday(nlp: Language, lines: list[list[str]]) -> Counts:
    """An expression is right if its entry has a wanted headword's words."""
    counts = Counts()
    for (_, *headwords), doc in zip(lines, nlp.pipe(line[0] for line in lines)):
        found = expressions(doc)
        n_right = sum(any(_is_named(nlp.lang, each, word) for each in found) for word in headwords)
        counts.add(min(n_right, len(found)), len(found), len(headwords))
    return counts


def scores(sources: Sources) -> list[Row]:
    """On the dev data in a trial, and otherwise on the test data."""
    corpus = sources.sentences(sources.dev if sources.is_trial else sources.test)
    trees = [
        each for name in sources.treebank_test for each in sources.half(sources.sentences(name))
    ]
    everyday = sources.half(rows(f"{sources.code}-held-out"))
    results = []
    for system in RULER, *sources.factories, *[PARSER] * bool(trees):
        nlp, counts = pipeline(sources, system), {}
        if system not in ("vpc_finder", PARSER):
            counts["everyday"] = on_everyday(nlp, everyday)
            counts |= (
                {"dev" if sources.is_trial else "test": on_corpus(nlp, corpus)} if corpus else {}
            )
        counts |= {"particles": on_particles(nlp, system, trees)} if trees else {}
        results += [
            Row(text, system, *(round(100 * x, 1) for x in (each.precision, each.recall, each.f1)))
            for text, each in counts.items()
        ]
    return sorted(results, key=lambda row: row.text)
