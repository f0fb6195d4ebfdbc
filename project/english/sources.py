"""The texts behind the built-in English models, each with what is known about it.

All of them allow commercial use, but for LinES, which is only ever scored.
"""

import gzip
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.surface import surface

DATA = Path(__file__).parent / "data"
OWN_FILES = ("particles", "light-verbs", "idioms", "literal", "hard-cases")


class Labelled(NamedTuple):
    """A text, the character ranges of some of its words, and all its expressions over those."""

    text: str
    ranges: list[tuple[int, int]]
    mentions: list[Mention]


class Use(NamedTuple):
    """A text with one phrase judged. `ranges` are that phrase's words, where they are known."""

    text: str
    phrase: str
    is_expression: bool
    ranges: tuple[tuple[int, int], ...] = ()


def fingerprint(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def share_of(text: str) -> float:
    """A number from 0 to 1 that is fixed by the text, for splitting data."""
    return zlib.crc32(text.encode()) / 2**32


def raw_files(corpora: Path) -> dict[str, list[str]]:
    files = sorted((corpora / "raw-en").glob("*.txt.gz"))
    return {
        file.name.removesuffix(".txt.gz"): gzip.decompress(file.read_bytes()).decode().splitlines()
        for file in files
    }


def word_lists(corpora: Path) -> dict[str, str]:
    names = ("oewn", "propbank")
    return {name: str(corpora / "lexicons" / name / "multiword-verbs.txt") for name in names}


def rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (DATA / f"{name}.tsv").read_text("utf-8").splitlines()]


def from_cupt(path: Path, without_lines: bool = False) -> Iterator[Labelled]:
    """without_lines: leave out LinES, which is non-commercial and has numbers for names."""
    for sentence in read_cupt(path):
        if not (without_lines and sentence.id.split()[-1].isdecimal()):
            yield Labelled(*surface(sentence), sentence.mentions or [])


def own_examples(name: str) -> Iterator[Labelled]:
    """Read a file of data/, in which `gave_1` is a word of the line's first expression."""
    for marked, *categories in rows(name):
        text, ranges, numbers = "", [], []
        *pieces, tail = re.split(r"(n['’]t|['’]\w+|[^\W_]+?(?=_))_(\d+)", marked)
        for before, word, digits in zip(pieces[::3], pieces[1::3], pieces[2::3]):
            text += before + word
            ranges.append((len(text) - len(word), len(text)))
            numbers.append(digits)
        mentions = [
            Mention(tuple(at for at, digits in enumerate(numbers) if str(n) in digits), category)
            for n, category in enumerate("".join(categories).split(), 1)
        ]
        yield Labelled(text + tail, ranges, mentions)


def gold(corpora: Path) -> dict[str, list[Labelled]]:
    """Training and dev sets, with every sentence of either test set removed."""
    parseme, streusle = corpora / "parseme" / "1.1" / "EN", corpora / "streusle"
    tests = [*from_cupt(parseme / "test.cupt"), *from_cupt(streusle / "test.cupt")]
    banned = {fingerprint(each.text) for each in tests}
    free = list(from_cupt(parseme / "train.cupt", without_lines=True))
    is_free = {each.text for each in free}
    # Both dev sets are small or of one genre, so every seventh block of train joins them.
    parts = {"streusle": list(from_cupt(streusle / "train.cupt")), "parseme": free}
    sets = {name: [e for at, e in enumerate(part) if at // 10 % 7] for name, part in parts.items()}
    sets |= {
        f"{name} dev": [each for at, each in enumerate(part) if not at // 10 % 7]
        for name, part in parts.items()
    }
    sets["streusle dev"] += from_cupt(streusle / "dev.cupt")
    sets["parseme dev"] += [e for e in from_cupt(parseme / "train.cupt") if e.text not in is_free]
    sets["own"] = [each for name in OWN_FILES for each in own_examples(name)]
    sets["everyday dev"] = list(own_examples("everyday-dev"))
    return {
        name: [each for each in items if fingerprint(each.text) not in banned]
        for name, items in sets.items()
    }


def dictionary_uses() -> list[Use]:
    return [
        Use(each[1:], phrase, each[0] == "+") for phrase, *rest in rows("uses") for each in rest
    ]


@cache
def plain_entries() -> set[str]:
    """Verbs that keep their meaning, with a preposition that says what it always says."""
    return {headword for _, *headwords in rows("plain") for headword in headwords}


def judged_matches() -> dict[tuple[str, int], dict[tuple[str, str], str]]:
    """By file and line of the raw text, then by headword and members' offsets: a verdict."""
    verdicts: dict = defaultdict(dict)
    for file, line, offsets, headword, verdict in rows("judged"):
        verdicts[file, int(line)][headword, offsets] = verdict
    return verdicts


def magpie(corpora: Path) -> dict[str, list[Use]]:
    """Its training sentences, and held-out ones of idioms that those do and do not have."""
    sets = defaultdict(list)
    for split in "train", "dev":
        with gzip.open(corpora / "magpie" / f"{split}.jsonl.gz", "rt", encoding="utf-8") as file:
            for row in map(json.loads, file):
                text, words = row["sentence"], list(re.finditer(r"\S+", row["sentence"]))
                ranges = tuple(words[at].span() for at in row["marked"])
                share = share_of(text if split == "train" else row["idiom"])
                if not row["verbal"]:
                    name = "non-verbal" if split == "train" else "unused"
                elif split == "dev":
                    name = "unseen dev" if share < 0.5 else "unseen test"
                else:
                    name = "seen dev" if share < 0.07 else "seen test" if share < 0.14 else "train"
                sets[name].append(Use(text, row["idiom"], row["usage"] == "figurative", ranges))
    return sets


def held_out() -> dict[str, list[Use]]:
    """Sentences that were written without sight of the dictionary, by kind and by dev or test."""
    sets = defaultdict(list)
    for kind, phrase, marked in rows("held-out"):
        text, ranges = "", []
        for at, piece in enumerate(re.split(r"[\[\]]", marked)):
            ranges += [(len(text), len(text) + len(piece))] * (at % 2)
            text += piece
        use = Use(text, phrase, kind in ("idiom", "learner"), tuple(ranges))
        sets[f"{kind} {'dev' if share_of(phrase or text) < 0.5 else 'test'}"].append(use)
    return sets
