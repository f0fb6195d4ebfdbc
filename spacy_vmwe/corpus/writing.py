"""Writing sentences as cupt, changing only the cells that must change."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO

from ..core.files import BOM
from ..core.mention import Mention
from .cupt import parse_cupt
from .sentence import ABSENT, MWE_COLUMN, Sentence, is_rejected

_HEADER = re.compile(rf"{BOM}*\s*#\s*global\.columns", re.IGNORECASE)
_UNFIT_IN_CATEGORY = re.compile(r"[\s;:]+")


def header_line(columns: Iterable[str]) -> str:
    return f"# global.columns = {' '.join(columns)}"


def mwe_cells(mentions: Iterable[Mention] | None, size: int, first: int = 1) -> list[str]:
    """The MWE column for `size` words, numbered in text order. None gives a blind column."""
    if mentions is None:
        return [ABSENT] * size
    codes: dict[int, list[str]] = {}
    for number, (indices, category) in enumerate(sorted(m[:2] for m in mentions), first):
        label = _UNFIT_IN_CATEGORY.sub("_", category) or "MWE"
        for index in indices:
            code = f"{number}:{label}" if index == indices[0] else str(number)
            codes.setdefault(index, []).append(code)
    return [";".join(codes[index]) if index in codes else "*" for index in range(size)]


def edited_lines(sentence: Sentence, changes: Mapping[str, Sequence[str]]) -> list[str]:
    """The source lines with new values, one a word, in some columns. Missing columns are added."""
    lines, columns = list(sentence.lines), _columns_after(sentence, changes)
    for name, values in changes.items():
        at = columns.index(name)
        clears_other_rows = name == MWE_COLUMN or name not in sentence.columns
        filler = "*" if name == MWE_COLUMN and ABSENT not in values else ABSENT
        for place, word in sentence.row_lines.items():
            if word is not None or clears_other_rows:
                lines[place] = _with_cell(
                    lines[place], at, filler if word is None else values[word]
                )
    if columns != sentence.columns:
        if MWE_COLUMN not in sentence.columns and "source_sent_id" not in sentence.metadata:
            place = next(iter(sentence.row_lines))
            identifier = "_".join(sentence.id.split()) or sentence.line
            insert_comment(lines, place, f"# source_sent_id = . . {identifier}")
        if sentence.first_line == 1 or "global.columns" in sentence.metadata:
            lines = with_header(lines, columns)
    return lines


def edited(sentence: Sentence, changes: Mapping[str, Sequence[str]]) -> Sentence:
    """The sentence with new values in some columns. Its rejected candidates stay.

    New heads count from the sentence's first word, even where its IDs restart.
    """
    changes = dict(changes)
    if sentence.rejected and MWE_COLUMN in changes:
        changes[MWE_COLUMN] = _with_rejected(changes[MWE_COLUMN], sentence.rejected)
    if sentence.restarts and "HEAD" in changes:
        heads = changes["HEAD"]
        changes["HEAD"] = [_within(heads[word], part) for part in sentence.parts for word in part]
    return reread(sentence, edited_lines(sentence, changes), _columns_after(sentence, changes))


def reread(sentence: Sentence, lines: list[str], columns: tuple[str, ...] = ()) -> Sentence:
    """The sentence that these lines make in the place of another."""
    return next(parse_cupt(lines, sentence.path, sentence.first_line, columns))


def with_mentions(sentence: Sentence, mentions: Iterable[Mention] | None) -> Sentence:
    """The sentence with other expressions. None makes it blind."""
    if mentions is not None:
        given = sorted(Mention(*mention[:2]) for mention in mentions)
        # A doc may list the sentence's own rejected candidates among its expressions.
        mentions = [m for m in given if not (is_rejected(m) and m in sentence.rejected)]
        if mentions == sentence.mentions:
            return sentence
    return edited(sentence, {MWE_COLUMN: mwe_cells(mentions, len(sentence.words))})


def with_header(lines: list[str], columns: Iterable[str]) -> list[str]:
    """The lines under one header, which names these columns."""
    lines = [line for line in lines if not _HEADER.match(line)]
    insert_comment(lines, 0, header_line(columns))
    return lines


def separator(previous: str) -> str:
    """What must follow some cupt text for a new sentence to begin."""
    ending = previous[len(previous.rstrip()) :]
    return "\n" * max(0, 2 - max(map(ending.count, "\r\n"))) if previous else ""


def write_sentences(sentences: Iterable[Sentence], file: TextIO) -> None:
    """Write sentences from any files in any order, adding only missing headers and blank lines."""
    columns, previous = None, ""
    for sentence in sentences:
        lines = sentence.lines
        opens_file = columns is None and sentence.first_line == 1
        if not (sentence.columns == columns or opens_file or "global.columns" in sentence.metadata):
            lines = with_header(lines, sentence.columns)
        columns, text = sentence.columns, "".join(lines)
        file.write(separator(previous) + text)
        previous = text


def _columns_after(sentence: Sentence, changes: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*sentence.columns, *changes)))


def _with_rejected(cells: Sequence[str], rejected: list[Mention]) -> Sequence[str]:
    """An MWE column with these candidates after its expressions, unless it is wholly blind."""
    return cells if set(cells) == {ABSENT} else cells_with(cells, rejected)


def cells_with(cells: Sequence[str], mentions: Sequence[Mention]) -> list[str]:
    """An MWE column with more expressions, numbered after those that it has."""
    codes = (code for cell in cells if cell not in ("*", ABSENT) for code in cell.split(";"))
    last = max((int(code.partition(":")[0]) for code in codes), default=0)
    return [
        cell if added == "*" else added if cell in ("*", ABSENT) else f"{cell};{added}"
        for cell, added in zip(cells, mwe_cells(mentions, len(cells), last + 1))
    ]


def _within(head: str, part: range) -> str:
    """A head as counted in one part. A word that hangs on another part is a root there."""
    if head == ABSENT:
        return head
    return str(int(head) - part.start) if int(head) - 1 in part else "0"


def _with_cell(line: str, at: int, value: str) -> str:
    content = line.rstrip()
    cells = content.split("\t")
    cells[at : at + 1] = [value]
    return "\t".join(cells) + line[len(content) :]


def insert_comment(lines: list[str], place: int, comment: str) -> None:
    ending = "\r\n" if lines[0].endswith("\r\n") else "\n"
    lines[place : place + 1] = [comment + ending, lines[place].lstrip(BOM)]
