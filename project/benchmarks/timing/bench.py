"""Text to time on, a clock that keeps the best repeat, and a row of the table."""

import gc
import operator
import random
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.surface import surface

BASE = "en_core_web_sm"
_RELATIONS = {"≥": operator.ge, "≤": operator.le}


class Row(NamedTuple):
    measure: str
    value: float | str
    unit: str = ""
    #: For example "≥ 5".
    target: str = ""

    def cells(self) -> list[str]:
        if isinstance(self.value, str):
            return [self.measure, self.value, "", ""]
        figure = f"{self.value:,.{0 if self.value >= 100 else 2}f}{self.unit}"
        if not self.target:
            return [self.measure, figure, "", ""]
        relation, bound = self.target.split()
        is_met = _RELATIONS[relation](self.value, float(bound))
        return [self.measure, figure, self.target + self.unit, "yes" if is_met else "**no**"]


class Line(NamedTuple):
    text: str
    words: list[str]


def count_words(lines: Iterable[Line]) -> int:
    return sum(len(line.words) for line in lines)


class Rates(dict):
    """The best rate so far under each name, in items a second."""

    @contextmanager
    def timing(self, name: object, n_items: int) -> Iterator[None]:
        # Otherwise whoever triggers a full collection pays for the benchmark's own objects.
        gc.freeze()
        started = time.perf_counter()
        yield
        self[name] = max(self.get(name, 0), n_items / (time.perf_counter() - started))
        gc.unfreeze()


@dataclass
class Bench:
    corpora: Path
    scratch: Path
    python: str
    encoder: str
    size: float
    repeats: int

    def scaled(self, n_words: int) -> int:
        return max(1, round(n_words * self.size))

    @cached_property
    def lines(self) -> list[Line]:
        """Wiki50, and EWT without its reviews, which are STREUSLE, in random order."""
        files = [self.corpora / "wiki50" / "all.cupt", *self.corpora.glob("ud/en/*.conllu*")]
        sentences = (s for path in sorted(files) for s in read_cupt(path))
        lines = [Line(surface(s)[0], s.words) for s in sentences if not s.id.startswith("reviews")]
        random.Random(0).shuffle(lines)
        return lines

    def slices(self, sizes: Iterable[int]) -> Iterator[list[Line]]:
        """Sentences of about so many words each time, none of them twice."""
        lines = iter(self.lines)
        for size in map(self.scaled, sizes):
            taken = []
            while size > 0:
                if not (line := next(lines, None)):
                    raise SystemExit("Error: The text has run out. Lower --size or --repeats.")
                taken.append(line)
                size -= len(line.words)
            yield taken

    def fresh(self, n_words: int, most_repeats: int | None = None) -> Iterator[list[Line]]:
        return self.slices([n_words] * min(self.repeats, most_repeats or self.repeats))
