"""Reading parsemetsv, the format of PARSEME's edition 1.0, as cupt sentences.

Its columns are the ID, the form, `nsp` if no space follows, the MWE codes and optionally a tag.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from ..core.files import BOM, line_error
from .cupt import parse_cupt
from .sentence import ABSENT, CUPT_COLUMNS, Sentence
from .surface import surface
from .writing import insert_comment, reread, with_header

# More lines than any blind file of the shared task has.
_BLIND_LINES = 500_000


def parse_parsemetsv(lines: Iterable[str], path: str = "the text") -> Iterator[Sentence]:
    """Parse lines that still have their endings. Each sentence's `lines` are valid cupt."""
    is_blind, lines = _look_for_codes(iter(lines))
    rows = (_as_cupt(line, is_blind, path, number) for number, line in enumerate(lines, 1))
    for number, sentence in enumerate(parse_cupt(rows, path), 1):
        yield _with_comments(sentence, number)


def _look_for_codes(lines: Iterator[str]) -> tuple[bool, Iterator[str]]:
    """Whether the file is blind, and all of its lines.

    The format has one sign for "in no expression" and "not annotated", so a blind file is one
    that marks nothing at all.
    """
    opening = []
    for line in lines:
        opening.append(line)
        if any(code != ABSENT for code in _cells(line)[3:4]) or len(opening) > _BLIND_LINES:
            return False, chain(opening, lines)
    return True, iter(opening)


def _cells(line: str) -> list[str]:
    """A row's cells, or none for a comment or a blank line."""
    content = line.lstrip(BOM).rstrip("\r\n")
    if not content.strip() or content.lstrip().startswith("#"):
        return []
    cells = content.split("\t")
    return cells[:2] + [cell.strip() or ABSENT for cell in cells[2:]]


def _as_cupt(line: str, is_blind: bool, path: str, number: int) -> str:
    if not (cells := _cells(line)):
        return line
    if len(cells) < 4 or any(cell != ABSENT for cell in cells[5:]):
        cause = f"expected parsemetsv's 4 tab-separated columns, found {len(cells)}"
        raise line_error(path, number, cause)
    identifier, form, spacing, code, tag, *_ = *cells, ABSENT
    if spacing.lower() not in ("nsp", ABSENT):
        raise line_error(path, number, f"expected 'nsp' or '_' in column 3, found {spacing[:40]!r}")
    row = dict.fromkeys(CUPT_COLUMNS[:-1], ABSENT) | {"ID": identifier, "FORM": form, "XPOS": tag}
    row["MISC"] = ABSENT if spacing == ABSENT else "SpaceAfter=No"
    code = "*" if code == ABSENT and not is_blind else code
    return "\t".join([*row.values(), code]) + line[len(line.rstrip("\r\n")) :]


def _with_comments(sentence: Sentence, number: int) -> Sentence:
    """Add the comments that cupt requires. Each row keeps its line number."""
    lines, first_row = list(sentence.lines), next(iter(sentence.row_lines))
    required = {
        "text": surface(sentence)[0],
        "source_sent_id": f". . {'_'.join(sentence.id.split()) or number}",
    }
    for key, value in required.items():
        if key not in sentence.metadata:
            insert_comment(lines, first_row, f"# {key} = {value}")
    if number == 1:
        lines = with_header(lines, CUPT_COLUMNS)
    first_line = sentence.first_line - (len(lines) - len(sentence.lines))
    return reread(replace(sentence, first_line=first_line), lines, CUPT_COLUMNS)
