"""The teacher, a finder on RoBERTa's vectors, and the raw text that it labels for the students."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_vmwe.core.files import atomic_directory
from spacy_vmwe.core.spelling import normalise
from spacy_vmwe.dictionary.index import PhraseIndex
from spacy_vmwe.dictionary.phrases import read_phrases, split_entry
from spacy_vmwe.lang.en.inflections import base_forms
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.training.loop import fit

from .parsed import WORK, examples, gold_docs, stored
from .sources import fingerprint, gold, raw_lines, word_lists

TRAIN = ("streusle", "parseme", "own")
DEV = ("streusle dev", "everyday dev")
WORDS = 1_400_000
SIGHTINGS = 30
# Two cores label a shard in about three minutes. Half of the chosen lines are labelled.
SHARDS, LABELLED_SHARDS = 8, 4
# Students choose their own cut-off, so doubtful expressions are kept with their scores.
LOWEST_SCORE = 0.1


def resources(corpora: Path, wordnet: str | None) -> dict:
    return {"word_lists": word_lists(corpora), "wordnet": wordnet, "english_inflections": True}


@cache
def teacher(corpora: Path, wordnet: str) -> Language:
    folder = WORK / "teacher"
    if not folder.exists():
        overrides = {"nlp.lang": "en", "paths.encoder": "FacebookAI/roberta-base"}
        config = load_recipe("best", overrides | {"training.max_steps": 90})
        config["initialize"]["components"] = {"vmwe_finder": resources(corpora, wordnet)}
        docs = gold_docs(corpora)
        train, dev = (examples(d for name in part for d in docs[name]) for part in (TRAIN, DEV))
        with atomic_directory(folder) as scratch:
            fit(config, train, dev)[0].to_disk(scratch)
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("vmwe_finder", source=spacy.load(folder)).threshold = LOWEST_SCORE
    return nlp


@cache
def chosen_lines(corpora: Path) -> list[str]:
    """Lines that show each listed phrase, in whatever sense, a few times; then some at random."""

    def keys(text: str) -> tuple[str, ...]:
        return tuple(base_forms().get(w, w) for w in re.findall(r"\w+", normalise(text)))

    entries = [entry for path in word_lists(corpora).values() for entry in read_phrases(path)]
    index = PhraseIndex(sorted({keys(split_entry(entry)[0]) for entry in entries}))
    known = {fingerprint(each.text) for texts in gold(corpora).values() for each in texts}
    lines = [x for x in raw_lines(corpora) if x.count(" ") < 60 and fingerprint(x) not in known]
    random.Random(0).shuffle(lines)
    seen: Counter[tuple[int, bool]] = Counter()
    chosen, others = [], []
    for line in lines:
        found = index.find(keys(line), reach=5)
        # Split and reordered uses are rarer, and are counted apart.
        kinds = {(entry, at[-1] - at[0] == len(at) - 1) for entry, at in found}
        if any(seen[kind] < SIGHTINGS // (1 if kind[1] else 3) for kind in kinds):
            seen.update(kinds)
            chosen.append(line)
        else:
            others.append(line)
    room = WORDS - sum(line.count(" ") + 1 for line in chosen)
    while room > 0:
        chosen.append(others.pop())
        room -= chosen[-1].count(" ") + 1
    random.Random(0).shuffle(chosen)
    return chosen


def silver_docs(corpora: Path, wordnet: str) -> Iterator[Doc]:
    for shard in range(LABELLED_SHARDS):
        yield from stored(
            f"silver {shard}",
            lambda n=shard: teacher(corpora, wordnet).pipe(chosen_lines(corpora)[n::SHARDS]),
        )
