"""Telling corpora, other tables of words and prose apart by their first lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from ..core.files import BOM, StrPath, extension
from .cupt import EXTENSIONS

_OPENING_CHARACTERS = 20_000
_HEADER = re.compile(r"#\s*global\.columns\s*=", re.IGNORECASE)
_CONLLU_COMMENT = re.compile(r"#\s*((source_)?sent_id|text|newdoc id)\s*=")
_CONLLU_ROW = re.compile(r"(1(-\d+)?|0\.1) *(\t[^\t]+){9,10}\s*")
_PARSEMETSV_ROW = re.compile(
    r"\d+(-\d+)? *\t[^\t]+\t *(nsp|_|) *\t *(_|\d+(:[^\s;]+)?(;\d+(:[^\s;]+)?)*|) *(\t[^\t]*)?\s*",
    re.IGNORECASE,
)
# Comments, and the markup of vertical files.
_NO_ROW = re.compile(r"#|<[^\t]*>$")
_TAG = re.compile(r"[A-Z][^a-z]*|[BIES]-\S+|_")
_FEWEST_ROWS = 3
_NEARLY_ALL = 0.8


def peek(lines: Iterator[str]) -> tuple[list[str], Iterator[str]]:
    """The first lines without their endings, and all the lines as they were."""
    opening, size = [], 0
    for line in lines:
        opening.append(line)
        size += len(line)
        if size >= _OPENING_CHARACTERS:
            break
    return [line.lstrip(BOM + " ").rstrip("\r\n") for line in opening], chain(opening, lines)


def corpus_format(path: StrPath, opening: Sequence[str]) -> str | None:
    """Either "cupt", which covers CoNLL-U, or "parsemetsv". None for anything else."""
    if extension(path) in EXTENSIONS:
        return "cupt"
    filled = [line for line in opening if line.strip()]
    rows = [line for line in filled if not line.startswith("#")]
    comments = filled[: filled.index(rows[0])] if rows else filled
    if any(map(_HEADER.match, comments)) or (rows and _CONLLU_ROW.fullmatch(rows[0])):
        return "cupt"
    if extension(path) == ".parsemetsv" or _is_parsemetsv(rows):
        return "parsemetsv"
    return "cupt" if comments and _CONLLU_COMMENT.match(comments[0]) else None


def _is_parsemetsv(rows: Sequence[str]) -> bool:
    fitting = [row for row in rows if _PARSEMETSV_ROW.fullmatch(row)]
    # A spreadsheet's numbered sentences may be followed by empty cells too.
    one_word = sum(" " not in row.split("\t")[1].strip() for row in fitting)
    return one_word * 2 > len(rows)


def word_table_line(opening: Sequence[str]) -> int | None:
    """Where a table of words and their annotations begins, if that is what these lines are.

    A bare list of words is not one: it reads rightly as text.
    """
    stripped = enumerate(map(str.strip, opening), 1)
    lines = {number: line for number, line in stripped if line and not _NO_ROW.match(line)}
    if len(lines) < _FEWEST_ROWS:
        return None
    for separator in ("\t", None, ",", ";"):
        rows = {number: line.split(separator) for number, line in lines.items()}
        width = Counter(map(len, rows.values())).most_common(1)[0][0]
        table = {number: row for number, row in rows.items() if len(row) == width}
        # Some formats have more columns in some sentences than in others.
        is_even = _nearly_all([len(a) == len(b) for a, b in pairwise(rows.values())])
        of_words = _nearly_all([len(row) > 1 and _of_words(row) for row in rows.values()])
        # Short lines of prose have spaces and commas too, but no column of tags.
        if is_even and of_words and (separator == "\t" or _has_tags(list(table.values()))):
            return min(table)
    return None


def _of_words(row: list[str]) -> bool:
    return all(len(cell.split()) < 2 for cell in row)


def _has_tags(rows: list[list[str]]) -> bool:
    """Whether a column of ordinary words goes with a last column of tags, or with several."""
    columns = list(zip(*rows))
    tags = list(map(_holds_tags, columns))
    has_words = any(c.isalpha() and not c.isupper() for row in rows for c in "".join(row))
    return has_words and not all(tags) and (tags[-1] or sum(tags) > 1)


def _holds_tags(column: Sequence[str]) -> bool:
    # Punctuation is often its own tag, so it shows nothing.
    telling = [cell for cell in column if re.search(r"\w", cell)]
    # The first cell may be a heading.
    return len(telling) * 2 > len(column) and all(map(_TAG.fullmatch, telling[1:]))


def _nearly_all(verdicts: Sequence[bool]) -> bool:
    return sum(verdicts) >= _NEARLY_ALL * len(verdicts)
