"""The data behind the built-in English models. All of it allows commercial use."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.surface import surface

DATA = Path(__file__).parent / "data"
OWN_FILES = ("particles", "light-verbs", "idioms", "literal")


class Labelled(NamedTuple):
    """A text, the character ranges of some of its words, and expressions over those."""

    text: str
    ranges: list[tuple[int, int]]
    mentions: list[Mention]


def fingerprint(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def raw_lines(corpora: Path) -> list[str]:
    files = sorted((corpora / "raw-en").glob("*.txt.gz"))
    return [
        line for file in files for line in gzip.decompress(file.read_bytes()).decode().splitlines()
    ]


def word_lists(corpora: Path) -> dict[str, str]:
    lists = {
        name: corpora / "lexicons" / name / "multiword-verbs.txt" for name in ("oewn", "propbank")
    }
    return {name: str(path) for name, path in (lists | {"own": DATA / "phrases.tsv"}).items()}


def from_cupt(path: Path, without_lines: bool = False) -> Iterator[Labelled]:
    """without_lines: leave out LinES, which is non-commercial and has numbers for names."""
    for sentence in read_cupt(path):
        if not (without_lines and sentence.id.split()[-1].isdecimal()):
            yield Labelled(*surface(sentence), sentence.mentions or [])


def own_examples(name: str) -> Iterator[Labelled]:
    """Read a file of data/, in which `gave_1` is a word of the line's first expression."""
    for line in (DATA / f"{name}.tsv").read_text("utf-8").splitlines():
        marked, _, categories = line.partition("\t")
        text, ranges, numbers = "", [], []
        *pieces, tail = re.split(r"(n['’]t|['’]\w+|[^\W_]+?(?=_))_(\d+)", marked)
        for before, word, digits in zip(pieces[::3], pieces[1::3], pieces[2::3]):
            text += before + word
            ranges.append((len(text) - len(word), len(text)))
            numbers.append(digits)
        mentions = [
            Mention(tuple(at for at, digits in enumerate(numbers) if str(n) in digits), category)
            for n, category in enumerate(categories.split(), 1)
        ]
        yield Labelled(text + tail, ranges, mentions)


def gold(corpora: Path) -> dict[str, list[Labelled]]:
    """Training and dev sets, with every sentence of either test set removed."""
    parseme, streusle = corpora / "parseme" / "1.1" / "EN", corpora / "streusle"
    tests = [*from_cupt(parseme / "test.cupt"), *from_cupt(streusle / "test.cupt")]
    banned = {fingerprint(each.text) for each in tests}
    free = list(from_cupt(parseme / "train.cupt", without_lines=True))
    is_free = {each.text for each in free}
    sets = {
        "streusle": from_cupt(streusle / "train.cupt"),
        "parseme": free,
        "own": [each for name in OWN_FILES for each in own_examples(name)],
        "hard cases": own_examples("hard-cases"),
        "streusle dev": from_cupt(streusle / "dev.cupt"),
        # LinES is only ever scored: no weight is learned from it.
        "parseme dev": [
            each for each in from_cupt(parseme / "train.cupt") if each.text not in is_free
        ],
        "everyday dev": own_examples("everyday-dev"),
    }
    return {
        name: [e for e in items if fingerprint(e.text) not in banned]
        for name, items in sets.items()
    }
