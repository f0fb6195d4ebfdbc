"""One sentence of a cupt, CoNLL-U or CoNLL-U Plus file."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..core.mention import Mention

ABSENT = "_"
MWE_COLUMN = "PARSEME:MWE"
CONLLU_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
CUPT_COLUMNS = (*CONLLU_COLUMNS, MWE_COLUMN)


def is_rejected(mention: Mention) -> bool:
    """PARSEME labels a candidate NotMWE to record that it is no expression."""
    return mention.category.lower() == "notmwe"


class MultiwordToken(NamedTuple):
    """A range line: "du" for the words "de" and "le". `end` is exclusive."""

    start: int
    end: int
    row: list[str]


@dataclass(slots=True, repr=False)
class Sentence:
    """Word positions are zero-based. Values are in Unicode NFC; `lines` are as in the file."""

    columns: tuple[str, ...]
    path: str
    #: The number in the file of `lines[0]`.
    first_line: int
    #: Comments, rows and surrounding blank lines. Joined over a file, they give the file.
    lines: list[str] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)
    #: The cells of each word.
    rows: list[list[str]] = field(default_factory=list)
    #: For every row, ranges and empty nodes too: its place in `lines`, and its word if it is one.
    row_lines: dict[int, int | None] = field(default_factory=dict)
    multiword_tokens: list[MultiwordToken] = field(default_factory=list)
    #: For each empty node, the number of words before it, and its cells.
    empty_nodes: list[tuple[int, list[str]]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    #: What the MWE column marks, even if some of its cells are blind.
    marked: list[Mention] = field(default_factory=list)
    #: The candidates labelled NotMWE, which are only ever written back.
    rejected: list[Mention] = field(default_factory=list)
    blind_words: int = 0
    #: The words, after the first, whose ID is 1.
    restarts: list[int] = field(default_factory=list)

    @property
    def mentions(self) -> list[Mention] | None:
        """The expressions, or None unless every word is annotated."""
        return None if self.blind_words else self.marked

    @property
    def id(self) -> str:
        return self.metadata.get("source_sent_id") or self.metadata.get("sent_id", "")

    @property
    def line(self) -> int:
        """The number in the file of the first row."""
        return self.first_line + next(iter(self.row_lines))

    @property
    def parts(self) -> list[range]:
        """The runs of words within which IDs and heads count. Nearly always there is one."""
        return [range(*ends) for ends in pairwise([0, *self.restarts, len(self.rows)])]

    def column(self, name: str) -> list[str]:
        """One value a word, `_` where it is absent."""
        name = name.upper()
        if name not in self.columns:
            return [ABSENT] * len(self.rows)
        at = self.columns.index(name)
        return [row[at] or ABSENT for row in self.rows]

    def __repr__(self) -> str:
        return f"Sentence({' '.join(self.words)!r})"
