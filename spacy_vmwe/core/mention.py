"""An expression as plain word positions, for code that knows nothing of spaCy."""

from typing import NamedTuple


class Mention(NamedTuple):
    """One occurrence of an expression. `indices` are zero-based and ascending."""

    indices: tuple[int, ...]
    category: str
    score: float | None = None
    lemma: str | None = None
    #: Those of the entry that it matched.
    headword: str | None = None
    meaning: str | None = None
    #: Whether a ruler found it, so that no model may take it away.
    by_rule: bool = False
