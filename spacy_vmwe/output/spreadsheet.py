"""CSV that a spreadsheet opens as it was meant: as UTF-8, and with no formulas."""

import csv
import io
from collections.abc import Iterable

from ..core.files import STANDARD_STREAM, StrPath
from .passage import Passage, excerpt

_PLACE = ("source", "id", "paragraph", "record", "cue", "time", "offset")
COLUMNS = (*_PLACE, "headword", "category", "score", "meaning", "lemma", "words", "sentence")
_FORMULA_STARTS = ("=", "+", "-", "@")
# Text with no stops is one long sentence, which each of its rows would repeat.
_CONTEXT_CHARACTERS = 1_000


def csv_encoding(output: StrPath) -> str:
    """Excel needs a byte order mark to see UTF-8. The next program in a pipe does not."""
    return "utf-8" if str(output) == STANDARD_STREAM else "utf-8-sig"


def csv_rows(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def to_csv(passage: Passage) -> str:
    """A row for each expression."""
    if not passage.highlights:
        return ""
    place = [passage.origin.get(name) for name in _PLACE]
    return csv_rows(
        (
            *place,
            *(each.headword, each.category, each.score, each.meaning, each.lemma),
            " ".join(passage.text[start:end] for start, end in each.ranges),
            excerpt(passage, each, _CONTEXT_CHARACTERS).text,
        )
        for each in passage.highlights
    )


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = " ".join(value.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
