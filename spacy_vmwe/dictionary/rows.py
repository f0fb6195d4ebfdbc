"""A list's lines as fields, whether typed, pasted with their bullets or saved by a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ..core.files import BOM
from .notation import NotationError

_PARSEME_CATEGORIES = "VID LVC LVC.full LVC.cause VPC VPC.full VPC.semi IAV IRV MVC MWE"
_SPELT = {name.lower(): name for name in _PARSEME_CATEGORIES.split()}
_TITLES = {
    "phrase": "phrase|headword|expression|idiom|phrasal verb|verb|term|entry|mwe|vmwe",
    "category": "category|type|kind|label",
    "meaning": "meaning|definition|gloss|sense|translation|explanation",
    "variants": "variant",
}
_TITLE = re.compile("|".join(f"(?P<{name}>{titles})s?" for name, titles in _TITLES.items()), re.I)
_BULLET = re.compile(
    r"(?:[-*+] \[[ xX]\]|[*+]\s|[-–—•◦▪‣·●○■\uf0b7]|\(?[0-9]{1,6}[.)](?![0-9])|[0-9]{1,6}[\t,;])"
)
_QUOTES = re.compile(r'"[^"]*"')
_QUOTES_OR_COMMENT = re.compile(r'("[^"]*")|(?:^\s*#|\s#(?!\S)).*', re.S)
_OPEN_CELL = re.compile(r'(?:^|[\t,;])"[^"]*$')
_BEFORE_MEANING = re.compile(r"\s[-–—=]\s|:\s")
_MOST_CELL_LINES = 20
_MOST_HEADING_LINES = 3
_MOST_CHARACTERS = 20_000


class Row(NamedTuple):
    phrase: str
    category: str = ""
    meaning: str = ""
    variants: str = ""


class Header(NamedTuple):
    """A table's separator, and the place of each field of `Row` that it has a column for."""

    separator: str
    columns: dict[str, int]


def numbered_rows(lines: Iterable[str]) -> Iterator[tuple[int, str, Header | None]]:
    """Each row's first line number, its text, and the header that it stands under."""
    records = _records(lines)
    top = list(islice(records, _MOST_HEADING_LINES + 1))
    header = None
    for at, (_, text) in enumerate(top):
        if (header := _header(text, at == 0)) is not None:
            del top[: at + 1]
            break
        # Only a title may stand above a header, and it fills one cell.
        if re.search(r"[\t,;]", _QUOTES.sub("", text).strip(",; \t\r\n")):
            break
    for number, text in chain(top, records):
        if not (header and _header(text, True) == header):
            yield number, text, header if header and header.separator else None


def _records(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Without blank lines and comments. A quoted cell may run over several lines."""
    numbered = enumerate(lines, 1)
    for number, text in numbered:
        text = text.replace(BOM, "")
        if '"' in text and not text.lstrip().startswith("#"):
            for _ in range(_MOST_CELL_LINES):
                if not (_has_open_cell(text) and (following := next(numbered, None))):
                    break
                text += following[1]
        text = without_comment(text)
        is_heading = text.rstrip().endswith(":") and not re.search(r"[\t,;]", text)
        if text.strip(',; \t\r\n"') and not is_heading and not text.startswith(("sep=", "```")):
            yield number, text


def _has_open_cell(text: str) -> bool:
    return text.count('"') % 2 == 1 and bool(_OPEN_CELL.search(text.replace('""', "")))


def without_comment(text: str) -> str:
    return _QUOTES_OR_COMMENT.sub(r"\1", text) if "#" in text else text


def _header(text: str, is_first: bool) -> Header | None:
    if not _TITLE.search(text[:200]):
        return None
    separator = _separator(text)
    try:
        cells = _cells(text, separator or "\t")
    except NotationError:
        return None
    titles = [(at, _TITLE.fullmatch(cell)) for at, cell in enumerate(cells)]
    columns = {title.lastgroup or "": at for at, title in reversed(titles) if title}
    # In "kick the bucket,Idiom", the word is no title.
    is_alone = is_first and all(" " not in cell for cell in cells[: columns.get("phrase", 0)])
    is_alone = is_alone and not _SPELT.keys() & {cell.lower() for cell in cells[1:]}
    if "phrase" not in columns or not (len(columns) > 1 or is_alone):
        return None
    return Header(separator, columns)


def parse_row(text: str, header: Header | None = None) -> Row:
    """Without a header, the fields are those of `Row`, and the category may be left out."""
    if header:
        cells = _cells(text, header.separator)
        row = Row(**{name: "".join(cells[at : at + 1]) for name, at in header.columns.items()})
    else:
        row = _by_position(_fields(text))
    return row._replace(category=_SPELT.get(row.category.lower(), row.category))


def _by_position(fields: list[str]) -> Row:
    phrase, *rest = fields
    while rest and not rest[-1]:
        rest.pop()
    filled = [field for field in rest if field]
    if len(filled) == 1 and filled[0].lower() in _SPELT:
        return Row(phrase, filled[0])
    if not rest or not rest[0] or _is_category(rest[0]):
        # Tabs may be repeated to line the columns up.
        rest = filled if filled and filled[0].lower() in _SPELT else rest
    elif len(rest) == 2 and _is_category(rest[1]):
        rest.reverse()
    elif len(rest) == 1:
        rest.insert(0, "")
    else:
        raise NotationError(
            f"cannot tell what {filled[1][:40]!r} is. Put one phrase on each line, and name "
            "further columns in a first line such as phrase,meaning,notes"
        )
    if len(rest) > 3:
        raise NotationError("a line holds a phrase, a category, a meaning and variants at most")
    return Row(phrase, *rest)


def _fields(text: str) -> list[str]:
    text = text.strip().lstrip(",;")
    if not text[:1].isalpha() and (bullet := _BULLET.match(text)):
        text = text[bullet.end() :].lstrip()
    separator = _separator(text)
    if separator == "\t" or text.replace(" ", "").isalpha():
        return _cells(text, "\t")
    masked = _QUOTES.sub(lambda quoted: "_" * len(quoted[0]), text)
    end = masked.index(separator) if separator else len(text)
    if dash := _BEFORE_MEANING.search(masked, 0, end):
        return [*_cells(text[: dash.start()], "\t"), "", *_cells(text[dash.end() :], "\t")]
    fields = _cells(text, separator or "\t")
    # A spreadsheet puts no space after its separator, and a list in prose does.
    if text[end + 1 : end + 2].isspace() and not any(map(_is_category, fields[1:3])):
        raise NotationError(
            f"cannot tell what follows the {separator!r}. Put one phrase on each line, a tab "
            'before a meaning, and "double quotes" around a phrase that holds this mark'
        )
    return fields


def _separator(text: str) -> str:
    """A tab, or else the first comma or semicolon outside quotes, if there is one."""
    mark = re.search("\t", text.strip()) or re.search("[,;]", _QUOTES.sub("", text))
    return mark[0] if mark else ""


def _cells(text: str, separator: str) -> list[str]:
    if len(text) > _MOST_CHARACTERS:
        raise NotationError(f"a line may have {_MOST_CHARACTERS:,} characters at most")
    cells = text.split(separator)
    if '"' in text:
        if _has_open_cell(text):
            raise NotationError("a '\"' is not closed")
        line = " ".join(text.splitlines())
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [" ".join(cell.split()) for cell in cells]


def _is_category(field: str) -> bool:
    is_name = field[:1].isupper() and field.replace(".", "_").isidentifier() and field[-1] != "."
    return is_name or field.lower() in _SPELT
