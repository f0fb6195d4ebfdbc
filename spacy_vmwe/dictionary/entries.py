"""Dictionary entries, and the one reader of the lists that hold them.

A line is a headword, perhaps followed by a category, a meaning and other wordings.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..core.errors import VmweError
from ..core.files import BOM, StrPath, display_name, line_error, read_lines
from ..core.spelling import normalise
from ..lang import Lang
from .notation import ANY, NotationError, Reading, expand
from .rows import Row, numbered_rows, parse_row, without_comment

MAX_PHRASE_WORDS = 50
MAX_PHRASE_CHARACTERS = 1000
_QUOTED = re.compile(r"""(?:["“„«‘'`]|\*\*)(.*?)(?:["”“»’'`]|\*\*)""")


class Entry(NamedTuple):
    """The headword and variants are in the notation of `notation`. Absent fields are empty."""

    headword: str
    category: str = ""
    meaning: str = ""
    variants: tuple[str, ...] = ()
    #: Whether brackets, slashes and stars in the headword are just text.
    is_literal: bool = False

    def readings(self) -> list[Reading]:
        if self.is_literal:
            text = normalise(self.headword)
            return [(text,) if ANY in text else tuple(text.split())]
        if not self.variants:
            return expand(self.headword)
        wordings = self.headword, *self.variants
        return list(dict.fromkeys(reading for each in wordings for reading in expand(each)))


def read_entries(path: StrPath, lang: Lang, encoding: str = "utf-8") -> list[Entry]:
    return entries_in(read_lines(path, encoding, "the `encoding` setting"), path, lang)


def read_checked_entries(path: Path) -> list[Entry]:
    """The same, several times as fast, for a built-in dictionary: its tests have checked it."""
    lines = path.read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [Entry(a, b, c, tuple(d[0].split(" | ")) if d else ()) for a, b, c, *d in rows]


def entries_in(lines: Iterable[str], path: StrPath, lang: Lang) -> list[Entry]:
    """A file's entries. One that cannot be understood is an error, and so is having none."""
    entries: list[Entry] = []
    for number, text, header in numbered_rows(lines):
        try:
            entries.append(_entry(parse_row(text, header), lang))
        except NotationError as problem:
            raise line_error(path, number, str(problem)) from None
    if not entries:
        raise VmweError(f"{display_name(path)} holds no phrases. Write one on each line.")
    return entries


def parse_entries(lines: Iterable[str], lang: Lang) -> list[Entry]:
    """The same for lines that a program gives."""
    entries = []
    for line in lines:
        try:
            if not isinstance(line, str):
                raise NotationError('write it as one string, such as "give up\\tVPC.full"')
            if len(line.strip().splitlines()) > 1:
                raise NotationError("give each phrase as a string of its own")
            entries.append(_entry(parse_row(without_comment(line.replace(BOM, ""))), lang))
        except NotationError as problem:
            raise VmweError(f"Cannot use the phrase {line!r:.60}: {problem}.") from None
    return entries


def _entry(row: Row, lang: Lang) -> Entry:
    classes = lang.word_classes
    if " " not in row.phrase:
        second = (row.category or row.meaning).lower()
        if second in classes.particles or second in classes.prepositions:
            raise NotationError("separate a phrase's words with spaces, not tabs or commas")
    variants = [_wording(each.strip(), lang) for each in row.variants.split("|") if each.strip()]
    return Entry(_wording(row.phrase, lang), row.category, row.meaning, tuple(variants))


def _wording(text: str, lang: Lang) -> str:
    classes = lang.word_classes
    if text.count(" ") >= MAX_PHRASE_WORDS:
        raise NotationError(
            f"a phrase may have {MAX_PHRASE_WORDS} words at most; put one phrase on each line"
        )
    if len(text) > MAX_PHRASE_CHARACTERS:
        raise NotationError(f"a phrase may have {MAX_PHRASE_CHARACTERS:,} characters at most")
    if not text[:1].isalpha() and (quoted := _QUOTED.fullmatch(text)):
        text = quoted[1].strip()
    first, _, rest = text.partition(" ")
    if rest and first.lower().strip("()") in classes.infinitive_markers:
        text = rest
    if text.endswith((".", "!", "?")) and not text.endswith("..."):
        text = text if text.split()[-1].lower() in classes.slots else text.rstrip(".!? ")
    if not text:
        raise NotationError("the phrase is empty")
    for reading in expand(text):
        fixed = [word for word in reading if word not in classes.slots]
        if not any(map(str.isalpha, "".join(fixed))):
            raise NotationError("the phrase needs a word that is neither optional nor a slot")
    return text
