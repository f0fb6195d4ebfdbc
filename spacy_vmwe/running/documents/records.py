"""One column of a CSV, TSV or JSON Lines file, a record at a time."""

import csv
import json
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ...core.errors import VmweError
from ...core.files import BOM, MAX_LINE_CHARACTERS, display_name, line_error
from ...text.sentences import STOPS
from ..text import Block

_USUAL_COLUMN = "text"
# The columns are learned from this many lines.
_OPENING_LINES = 100
_MOST_LISTED = 30
# `csv` insists on a delimiter, and text does not hold this one.
_NO_DELIMITER = "\x1f"
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_table(
    lines: Iterator[str], source: str, column: str | None, delimiters: str
) -> Iterator[Block]:
    """delimiters: those that the file may use, the likeliest first."""
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    lines = (line.lstrip(BOM) for line in lines)
    opening = list(islice(lines, _OPENING_LINES))
    # Excel's hint at the delimiter is no row.
    opening[:1] = ["\n" if line.lower().startswith("sep=") else line for line in opening[:1]]
    delimiter, header_line = _layout(opening, column or _USUAL_COLUMN, delimiters)
    del opening[:header_line]
    is_padded = any(f"{delimiter} " in header for header in opening[:1])
    rows = _rows(chain(opening, lines), source, delimiter, is_padded, header_line + 1)
    line, header = next(rows, (0, []))
    if not header:
        return
    at = _choose(header, column, source)
    if len(header) == 1 and not column and _is_prose(header[0]):
        rows = chain([(line, header)], rows)
    for number, (line, row) in enumerate(rows, 1):
        if _filled(row[len(header) :]):
            cause = f"{len(row)} cells under {len(header)} headings"
            raise line_error(source, line, f"{cause}. Put quotes round a cell with {delimiter!r}")
        if at < len(row):
            yield Block(row[at], [(0, {"record": number})])


def read_json_lines(lines: Iterable[str], source: str, column: str | None) -> Iterator[Block]:
    records = _objects(lines, source)
    opening = list(islice(records, _OPENING_LINES))
    if not opening:
        return
    names = list(dict.fromkeys(name for _, record in opening for name in record))
    name = names[_choose(names, column, source)]
    for number, (line, record) in enumerate(chain(opening, records), 1):
        text = record.get(name)
        if isinstance(text, str):
            # A text that was cut short may end in half an emoji.
            yield Block(_SURROGATE.sub("\ufffd", text), [(0, {"record": number})])
        elif text is not None:
            raise line_error(source, line, f"{name!r} is not a string")


def _objects(lines: Iterable[str], source: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(lines, 1):
        if not (line := line.lstrip(BOM).strip()):
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise line_error(source, number, 'not one JSON object, such as {"text": "..."}')
        yield number, record


def _choose(names: Sequence[str], column: str | None, source: str) -> int:
    """The position of the column to read."""
    named = [at for at, name in enumerate(names) if name.strip()]
    if not column and len(named) == 1:
        return named[0]
    wanted = column or _USUAL_COLUMN
    found = [at for at, name in enumerate(names) if name == wanted]
    found = found or [at for at, name in enumerate(names) if _is_called(name, wanted)]
    if len(found) == 1:
        return found[0]
    listed = [repr(names[at].strip()[:50]) for at in named]
    more = " and more" * (len(listed) > _MOST_LISTED)
    raise VmweError(
        f"{display_name(source)} has {'more than one' if found else 'no'} column called "
        f"{wanted!r}. Its columns are {', '.join(listed[:_MOST_LISTED])}{more}. "
        "Name one with --column, or read the whole file as prose with --input-format text."
    )


def _is_called(heading: str, name: str) -> bool:
    return heading.strip(' \t"').casefold() == name.strip().casefold()


def _is_prose(cell: str) -> bool:
    """A list of sentences often has no heading, and must not lose its first."""
    return len(cell.split()) > 3 or cell.rstrip()[-1:] in STOPS


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _layout(opening: Sequence[str], wanted: str, delimiters: str) -> tuple[str, int]:
    """The delimiter, and the number of lines above the header, which may hold a title."""
    tables = {each: _filled_rows(opening, each) for each in delimiters}
    widths = {each: _usual_width(rows.values()) for each, rows in tables.items()}
    headers = []
    for delimiter, rows in tables.items():
        widest = 0
        for line, row in rows.items():
            # Below the first row, the wanted name may be a mere value or a word of a sentence.
            can_head = not widest or (_filled(row) > widest and len(row) == widths[delimiter])
            if can_head and any(_is_called(cell, wanted) for cell in row):
                headers.append((delimiter if len(row) > 1 else _NO_DELIMITER, line))
            widest = max(widest, _filled(row))
    if headers:
        return min(headers, key=lambda header: header[1])
    for delimiter, rows in tables.items():
        if (width := widths[delimiter]) > 1:
            return delimiter, next(line for line, row in rows.items() if len(row) == width)
    # With one column there is nothing to separate, so commas may well be unquoted.
    return _NO_DELIMITER, min(tables[delimiters[0]], default=0)


def _usual_width(rows: Collection[list[str]]) -> int:
    """The number of cells in most rows, or 1 if they do not agree."""
    common = Counter(map(len, rows)).most_common(1)
    return next((width for width, count in common if count > max(1, len(rows) / 2)), 1)


def _filled_rows(lines: Sequence[str], delimiter: str) -> dict[int, list[str]]:
    """By the number of lines above each."""
    reader, rows, above = csv.reader(lines, delimiter=delimiter), {}, 0
    for row in reader:
        if _filled(row):
            rows[above] = row
        above = reader.line_num
    return rows


def _rows(
    lines: Iterator[str], source: str, delimiter: str, is_padded: bool, number: int
) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line, which for the first row is `number`."""
    taken: list[str] = []
    put_back: deque[str] = deque()

    def take() -> str:
        taken.append(put_back.popleft() if put_back else next(lines, ""))
        return taken[-1]

    while True:
        reader = csv.reader(
            iter(take, ""), delimiter=delimiter, strict=True, skipinitialspace=is_padded
        )
        try:
            for row in reader:
                if len(row) > 1 or taken[0].strip():
                    yield number, row
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            if delimiter in ",;":
                cause = 'a quoted cell does not end at its closing quote. Inside one, write " as ""'
                raise line_error(source, number, cause) from None
        # Programs write tabs and single columns with no quoting, so this quote is part of the text.
        yield number, taken[0].rstrip("\r\n").split(delimiter)
        put_back.extendleft(reversed(taken[1:]))
        number += 1
        taken.clear()
