"""Comparing a pipeline's predictions, the doubtful ones above all, with recorded ones."""

import lzma
from pathlib import Path

import srsly
from spacy.tokens import DocBin

from spacy_vmwe import expressions

STORED = Path(__file__).parent / "stored"
# Model-written sentences with their parses, so that no parser's version comes into it.
SENTENCES = STORED / "sentences.spacy"
FLOOR = 0.02
TOLERANCE = 0.003


def read_sentences(vocab):
    return list(DocBin().from_disk(SENTENCES).get_docs(vocab))


def read_recorded(path):
    return srsly.json_loads(lzma.decompress(path.read_bytes()))


def predictions(nlp, docs):
    """The score of each expression down to the lowest threshold, and of a finder's candidates."""
    _, pipe = nlp.pipeline[-1]
    pipe.threshold = FLOOR
    docs, keys = list(nlp.pipe(docs)), [pipe.spans_key]
    if hasattr(pipe, "set_candidates"):
        pipe.set_candidates(docs, candidates_key="candidate")
        keys.append("candidate")
    return {
        f"{number} {key} {[token.i for token in each.tokens]} {each.category}": each.score
        for number, doc in enumerate(docs)
        for key in keys
        for each in expressions(doc, key)
        if each.score >= FLOOR
    }


def differences(found, recorded):
    """The predictions whose scores moved. One that is absent stands at the floor."""
    scores = {key: (recorded.get(key, FLOOR), found.get(key, FLOOR)) for key in recorded | found}
    return {key: pair for key, pair in scores.items() if abs(pair[0] - pair[1]) > TOLERANCE}


def described(doc):
    return {
        key: [[e.text, e.category, e.lemma, e.score] for e in expressions(doc, key)]
        for key in ("vmwe", "tagged", "vpc")
    }
