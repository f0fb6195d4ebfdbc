"""Expressions gathered by headword. An entry's size is bounded, however often it occurs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from .passage import Passage, excerpt

_CONTEXT_CHARACTERS = 120
_MOST_VARIANTS = 100
_SHOWN_VARIANTS = 10
# The best example is one that the model is sure of, and that fits a flash card.
_SURE_SCORE = 0.8
_EXAMPLE_CHARACTERS = 70

#: A passage with one expression, cut down to the words around it.
Use = Passage


def uses_in(passage: Passage) -> list[Use]:
    return [excerpt(passage, each, _CONTEXT_CHARACTERS) for each in passage.highlights]


@dataclass
class Sample:
    """A count of uses, and the first few."""

    count: int = 0
    uses: list[Use] = field(default_factory=list)

    def add(self, use: Use, most: int) -> None:
        self.count += 1
        if len(self.uses) < most:
            self.uses.append(use)


@dataclass
class ListEntry:
    headword: str
    example: Use
    meaning: str = ""
    forms: Counter[str] = field(default_factory=Counter)
    by_category: dict[str, Sample] = field(default_factory=lambda: defaultdict(Sample))
    #: The categories that an annotator gave it, as against a model.
    annotated: set[str] = field(default_factory=set)
    unmarked: Sample = field(default_factory=Sample)

    @property
    def count(self) -> int:
        return sum(sample.count for sample in self.by_category.values())

    @property
    def category(self) -> str:
        """The commonest."""
        return min(self.by_category, key=lambda name: (-self.by_category[name].count, name))

    @property
    def variants(self) -> str:
        return "; ".join(form for form, _ in self.forms.most_common(_SHOWN_VARIANTS))

    def slips(self) -> Iterator[tuple[str, Sample]]:
        """Each way in which a corpus departs from its usual annotation, with those uses."""
        if len(self.annotated) > 1:
            for name in sorted(self.annotated - {self.category}):
                yield f"marked {name}", self.by_category[name]
        if self.unmarked.count:
            yield "left unmarked", self.unmarked


class WordList:
    """most_uses: how many to keep of each entry, for each category and as unmarked."""

    def __init__(self, most_uses: int) -> None:
        self._entries: dict[str, ListEntry] = {}
        self._most_uses = most_uses

    def add(self, use: Use, is_annotated: bool = False) -> None:
        (found,) = use.highlights
        if not (entry := self._entries.get(found.headword)):
            entry = self._entries[found.headword] = ListEntry(found.headword, use)
        entry.example = min(entry.example, use, key=_unfitness)
        entry.meaning = entry.meaning or found.meaning or ""
        entry.by_category[found.category].add(use, self._most_uses)
        if is_annotated:
            entry.annotated.add(found.category)
        if (form := _form(use)) in entry.forms or len(entry.forms) < _MOST_VARIANTS:
            entry.forms[form] += 1

    def add_unmarked(self, use: Use) -> None:
        self._entries[use.highlights[0].headword].unmarked.add(use, self._most_uses)

    def entries(self) -> list[ListEntry]:
        """The commonest first."""
        return sorted(self._entries.values(), key=lambda e: (-e.count, e.headword.casefold()))


def _unfitness(use: Use) -> tuple[bool, int]:
    score = use.highlights[0].score
    return score is not None and score < _SURE_SCORE, abs(len(use.text) - _EXAMPLE_CHARACTERS)


def _form(use: Use) -> str:
    """The members as written, with capitals only where the headword has them too."""
    (found,) = use.highlights
    stems = tuple(word[:3] for word in found.headword.split() if word[0].isupper())
    words = (use.text[start:end] for start, end in found.ranges)
    return " ".join(word if word.startswith(stems) else word.lower() for word in words)
