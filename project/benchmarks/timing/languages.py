"""Each language's tagger, against the spaCy pipeline that its finder follows."""

import os
import random
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace

import spacy

from languages.sources import TABLE, Sources, labelled

from .bench import Bench, Line, Rates, Row, count_words
from .components import drain

# The parser's speed hardly depends on what it has seen, so a fifth of the text is enough for it.
_WORDS, _PARSED_SHARE = 25_000, 5


def _with_text(bench: Bench, sources: Sources) -> Bench:
    names = [*sources.train, sources.dev, sources.test, *sources.treebanks, *sources.treebank_test]
    texts = {each.text: each.ranges for each in labelled(sources.sentences(*names), sources.code)}
    local = replace(bench)
    local.lines = [Line(text, ranges) for text, ranges in texts.items()]
    random.Random(0).shuffle(local.lines)
    return local


def languages(bench: Bench) -> Iterator[Row]:
    """The other languages' taggers in batches, and `tag --lang` from start to finish."""
    for code in TABLE:
        sources, rates = Sources.of(code, bench.corpora, is_trial=False), Rates()
        sys.path.insert(0, package := str(sources.weights.parent))
        nlp, local = spacy.blank(code), _with_text(bench, sources)
        nlp.add_pipe("vmwe_tagger")
        base = spacy.load(sources.parser, exclude=["ner"]) if sources.parser else None
        size = min(_WORDS, count_words(local.lines) // (bench.repeats + 1))
        for lines in local.fresh(size):
            with rates.timing("tagger", count_words(lines)):
                drain(nlp.pipe(line.text for line in lines))
            with rates.timing("base", count_words(some := lines[::_PARSED_SHARE])):
                drain(base.pipe(line.text for line in some) if base else ())
            command = [bench.python, "-m", "spacy_vmwe", "tag", "--lang", code]
            with rates.timing("start", 1):
                subprocess.run(
                    [*command, "--text", sources.example],
                    env=os.environ | {"PYTHONPATH": package},
                    check=True,
                    capture_output=True,
                )
        yield Row(f"{code}: the tagger on raw text", rates["tagger"], " words/s")
        if base:
            yield Row(
                f"{code}: against {sources.parser}", rates["tagger"] / rates["base"], "×", "≥ 10"
            )
        yield Row(f"{code}: tag --text", 1 / rates["start"], " s", "≤ 3")
