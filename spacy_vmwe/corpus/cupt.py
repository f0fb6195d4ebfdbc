"""A streaming reader for cupt, CoNLL-U and CoNLL-U Plus, whose errors name the line."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from conllu.parser import parse_pair_value

from ..core.errors import VmweError
from ..core.files import BOM, StrPath, line_error, read_lines
from ..core.mention import Mention
from .sentence import (
    ABSENT,
    CONLLU_COLUMNS,
    CUPT_COLUMNS,
    MWE_COLUMN,
    MultiwordToken,
    Sentence,
    is_rejected,
)

__all__ = ["Sentence", "parse_cupt", "read_cupt"]

EXTENSIONS = (".cupt", ".conllu", ".conllup")
MAX_SENTENCE_LINES = 200_000
MAX_EXPRESSIONS_A_WORD = 100
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_CODE = re.compile(r"([0-9]{1,9})(?::([^\s:]+(?::[^\s:]+)*))?")


def read_cupt(path: StrPath, encoding: str = "utf-8") -> Iterator[Sentence]:
    """Stream the sentences of a plain, `.gz` or `.xz` file, or of standard input for `-`."""
    return parse_cupt(read_lines(path, encoding), str(path))


def parse_cupt(
    lines: Iterable[str], path: str = "the text", first_line: int = 1, columns: Iterable[str] = ()
) -> Iterator[Sentence]:
    """Parse lines that still have their endings. The rest says where in which file they begin."""
    previous: Sentence | None = None
    builder = _Builder(Sentence(tuple(columns), path, first_line))
    closed = False
    for number, source in enumerate(lines, first_line):
        line = source.rstrip()
        if not line.isascii():
            # Concatenated files have a byte order mark each.
            line = normalize("NFC", line.lstrip(BOM))
        if not line:
            closed = bool(builder.sentence.row_lines)
        else:
            unindented = line.lstrip(" ")
            is_comment = unindented.startswith("#") and not builder.is_hash_row(unindented)
            if closed or (is_comment and builder.sentence.row_lines):
                if previous:
                    yield previous
                previous = builder.finish()
                builder, closed = _Builder(Sentence(previous.columns, path, number)), False
            if is_comment:
                builder.add_comment(unindented)
            else:
                builder.add_row(line)
        builder.sentence.lines.append(source)
        if number - builder.sentence.first_line >= MAX_SENTENCE_LINES:
            raise builder.error(f"a sentence passes the limit of {MAX_SENTENCE_LINES:,} lines", 0)
    last = builder.finish() if builder.sentence.row_lines else None
    if previous and not last:
        previous.lines += builder.sentence.lines
    yield from filter(None, (previous, last))


class _Builder:
    """Fills and checks one sentence, a line at a time."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.members: dict[int, set[int]] = {}
        self.categories: dict[int, str] = {}
        self.first_seen: dict[int, int] = {}
        #: The position of the latest word whose ID is 1.
        self.origin = 0
        self.set_columns(sentence.columns)

    def set_columns(self, columns: tuple[str, ...]) -> None:
        self.sentence.columns = columns
        self.id_at, self.form_at, self.mwe_at = (
            columns.index(name) if name in columns else -1 for name in ("ID", "FORM", MWE_COLUMN)
        )

    def error(self, cause: str, offset: int | None = None) -> VmweError:
        """An error at a place in the sentence's lines, by default the line being read."""
        sentence = self.sentence
        offset = len(sentence.lines) if offset is None else offset
        return line_error(sentence.path, sentence.first_line + offset, cause)

    def is_hash_row(self, line: str) -> bool:
        """Where ID is not the first column, a row may begin with the word "#"."""
        columns = self.sentence.columns
        if self.id_at == 0 or line.startswith("# "):
            return False
        return line.count("\t") == len(columns) - 1

    def add_comment(self, line: str) -> None:
        key, value = parse_pair_value(line[1:])
        if key.lower() == "global.columns":
            columns = tuple((value or "").upper().split())
            if "FORM" not in columns:
                raise self.error("global.columns names no FORM column")
            if len(set(columns)) < len(columns):
                raise self.error("global.columns names a column twice")
            self.set_columns(columns)
        self.sentence.metadata[key.lower()] = value or ""

    def add_row(self, line: str) -> None:
        sentence = self.sentence
        row = line.split("\t")
        if len(row) != len(sentence.columns):
            self.infer_columns(len(row))
        if " " in line:
            # A tokenizer may keep white space as a word.
            form = row[self.form_at]
            row = [cell.strip(" ") for cell in row]
            row[self.form_at] = row[self.form_at] or form
        position = len(sentence.rows)
        code = row[self.mwe_at] if self.mwe_at >= 0 else ABSENT
        if not row[self.form_at]:
            raise self.error("the FORM column is empty")
        if self.id_at >= 0 and row[self.id_at] != str(position - self.origin + 1):
            if self.restarts_at(row[self.id_at]):
                self.origin = position
                sentence.restarts.append(position)
            if row[self.id_at] != str(position - self.origin + 1):
                self.add_other_row(row, code)
                return
        sentence.row_lines[len(sentence.lines)] = position
        sentence.rows.append(row)
        sentence.words.append(row[self.form_at])
        if code == ABSENT:
            sentence.blind_words += 1
        elif code != "*":
            self.add_codes(code, range(position, position + 1))

    def restarts_at(self, identifier: str) -> bool:
        """Whether the IDs begin again inside one sentence, as in PARSEME's Turkish.

        Where sentences have comments, a new one would have brought its own. Where they have
        none, a blank line is more likely to be missing.
        """
        sentence = self.sentence
        position, tokens = len(sentence.rows), sentence.multiword_tokens
        return (
            identifier.partition("-")[0] == "1"
            and position > self.origin
            and not (tokens and tokens[-1].end > position)
            and bool(sentence.id or "text" in sentence.metadata)
        )

    def infer_columns(self, count: int) -> None:
        if expected := len(self.sentence.columns):
            raise self.error(f"expected {expected} tab-separated columns, found {count}")
        if count not in (len(CONLLU_COLUMNS), len(CUPT_COLUMNS)):
            raise self.error(
                f"expected 11 tab-separated columns (cupt) or 10 (CoNLL-U), found {count}. "
                "Any other layout needs a '# global.columns = ...' line first"
            )
        self.set_columns(CUPT_COLUMNS[:count])

    def add_other_row(self, row: list[str], code: str) -> None:
        """Add a multiword token or an empty node."""
        sentence, identifier = self.sentence, row[self.id_at]
        position = len(sentence.rows)
        has_code = code not in (ABSENT, "*")
        if match := _RANGE.fullmatch(identifier):
            start, end = self.origin + int(match[1]) - 1, self.origin + int(match[2])
            overlaps = sentence.multiword_tokens and sentence.multiword_tokens[-1].end > start
            if start != position or not 0 < end - start <= MAX_SENTENCE_LINES or overlaps:
                raise self.error(f"the range {identifier} does not cover the words that follow")
            sentence.multiword_tokens.append(MultiwordToken(start, end, row))
            if has_code:
                self.add_codes(code, range(start, end))
        elif _EMPTY_NODE.fullmatch(identifier):
            if has_code:
                raise self.error("an empty node cannot belong to an expression")
            sentence.empty_nodes.append((position, row))
        else:
            hint = ". A blank line may be missing above it" if identifier == "1" else ""
            if not position and identifier.isdecimal():
                hint = ". A blank line or a comment above it may have split a sentence"
            expected = position - self.origin + 1
            raise self.error(f"expected ID {expected}, found {identifier[:40]!r}{hint}")
        sentence.row_lines[len(sentence.lines)] = None

    def add_codes(self, cell: str, positions: range) -> None:
        if cell.count(";") >= MAX_EXPRESSIONS_A_WORD:
            raise self.error(f"a word passes the limit of {MAX_EXPRESSIONS_A_WORD} expressions")
        for code in cell.split(";"):
            match = _CODE.fullmatch(code.strip())
            if not match:
                raise self.error(
                    f"{cell[:40]!r} is not an MWE code such as '*', '_', '1:VID', '1' or '1;2:VID'"
                )
            number, category = int(match[1]), match[2]
            self.members.setdefault(number, set()).update(positions)
            self.first_seen.setdefault(number, len(self.sentence.lines))
            if category and self.categories.setdefault(number, category) != category:
                both = f"{self.categories[number]} and {category}"
                raise self.error(f"expression {number} has two categories, {both}")

    def finish(self) -> Sentence:
        sentence = self.sentence
        last_row = next(reversed(sentence.row_lines))
        if not sentence.rows:
            raise self.error("the sentence has no words", last_row)
        if sentence.multiword_tokens and sentence.multiword_tokens[-1].end > len(sentence.rows):
            raise self.error("the sentence ends inside a multiword token", last_row)
        for number, members in self.members.items():
            if number not in self.categories:
                cause = f"expression {number} has no category. Write it as in '{number}:VID'"
                raise self.error(cause, self.first_seen[number])
            mention = Mention(tuple(sorted(members)), self.categories[number])
            (sentence.rejected if is_rejected(mention) else sentence.marked).append(mention)
        sentence.marked.sort()
        sentence.rejected.sort()
        return sentence
