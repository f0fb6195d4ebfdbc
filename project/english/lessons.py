"""The arrays that the teacher reads, and its answers as the table in `data/teacher.tsv.xz`."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from spacy_vmwe.core.files import atomic_file
from spacy_vmwe.tagging.schemes import SCHEMES, decode
from spacy_vmwe.text.words import Words

from . import sources
from .texts import VERDICTS, WORK, Text, all_texts, marked_tokens, offsets

ANSWERS = sources.DATA / "teacher.tsv.xz"
CATEGORIES = ["IAV", "LVC.cause", "LVC.full", "MVC", "VID", "VPC.full", "VPC.semi"]
SCHEME = SCHEMES["bio+cat"]
TAGS = SCHEME.tags(CATEGORIES)
MOST_MEMBERS = 12


def write_lessons(corpora: Path) -> None:
    """Words are numbered across all texts. A tag or a mark of -1, or no verdict, is unknown."""
    spellings: dict[str, int] = {}
    arrays = defaultdict(list)
    non_verbal = sources.magpie(corpora)["non-verbal"]
    for text in all_texts(corpora):
        doc, start = text.doc, len(arrays["words"])
        for first in [0, *Words([doc]).sentence_starts()[0][1:]]:
            arrays["bounds"].append(start + first)
            arrays["is_training"].append(text.is_training)
        for token in doc:
            spelling = " " * (not token.i or bool(doc[token.i - 1].whitespace_)) + token.text
            arrays["words"].append(spellings.setdefault(spelling, len(spellings)))
        tags = [-1] * len(doc)
        if text.gold is not None:
            tags = [TAGS.index(tag) for tag in SCHEME.encode(text.gold, len(doc))[0]]
        arrays["tags"] += tags
        items = list(_items(text))
        if text.source == "magpie non-verbal":
            # No entry matches these, but they teach what a literal use looks like.
            use = non_verbal[text.line - 1]
            if marked := tuple(sorted(marked_tokens(use, doc))):
                verdict = "y" if use.is_expression else "n"
                items.append((marked, marked[0], marked[-1], len(CATEGORIES), 0, verdict, -1, -1))
        for indices, verb, last, *shape, verdict, mark, number in sorted(items):
            members = [start + i for i in indices[:MOST_MEMBERS]]
            arrays["members"].append(members + [-1] * (MOST_MEMBERS - len(members)))
            arrays["ends"].append([start + verb, start + last])
            arrays["shapes"].append(shape)
            arrays["verdicts"].append(sum(1 << VERDICTS.index(letter) for letter in verdict))
            arrays["marks"].append(mark)
            arrays["numbers"].append(number)
    arrays["bounds"].append(len(arrays["words"]))
    WORK.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        WORK / "lessons.npz",
        spellings=np.frombuffer("\n".join(spellings).encode(), np.uint8),
        is_training=np.array(arrays.pop("is_training")),
        **{name: np.array(values, np.int32) for name, values in arrays.items()},
    )


def _items(text: Text) -> Iterator[tuple]:
    marked = {mention.indices for mention in text.gold or ()}
    for number, (match, verdict) in enumerate(zip(text.matches, text.verdicts)):
        is_corpus = text.gold is not None and not text.source.startswith(("own", "everyday"))
        mark = int(match.indices in marked) if is_corpus else -1
        shape = CATEGORIES.index(match.entry.category), match.departures
        yield match.indices, match.verb, match.last, *shape, verdict, mark, number


def write_answers(corpora: Path) -> None:
    """A row names a text, some words by their offsets, and what they are.

    For a match, that is its headword, and the percent chance of `y`, `d`, `c` and of a corpus
    marking it. For any other expression, it is a category and the teacher's sureness.
    """
    lessons, answers = (dict(np.load(WORK / f"{name}.npz")) for name in ("lessons", "answers"))
    firsts, start = lessons["members"][:, 0], 0
    with atomic_file(ANSWERS) as file:
        for text in all_texts(corpora):
            end, rows = start + len(text.doc), []
            for at in range(*firsts.searchsorted([start, end])):
                _, *chances = answers["verdicts"][at].tolist()
                if lessons["numbers"][at] >= 0 and sum(chances) > 10:
                    match = text.matches[lessons["numbers"][at]]
                    rows.append((match.indices, match.entry.headword, *chances))
            matched = {match.indices for match in text.matches}
            tagged = answers["tags"][start:end]
            for indices, category, *_ in decode((i, TAGS[tagged[i]]) for i in tagged.nonzero()[0]):
                if len(indices) > 1 and indices not in matched:
                    rows.append(
                        (indices, category, answers["sureness"][start:end][[*indices]].min())
                    )
            for indices, *rest in rows:
                print(
                    text.source, text.line, offsets(text.doc, indices), *rest, sep="\t", file=file
                )
            start = end
