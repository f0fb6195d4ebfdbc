"""Dictionary entries, and the one reader of the lists that hold them.

A line is a headword, perhaps followed by a category, a meaning and other wordings. The fields are
separated by tabs, but a list may be pasted from elsewhere, with its bullets, quotes and commas.
"""

import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

from ..core.errors import VmweError
from ..core.files import BOM, StrPath, display_name, line_error, read_lines
from ..lang import Lang
from .notation import NotationError, expand

MAX_PHRASE_WORDS = 50
MAX_PHRASE_CHARACTERS = 1000
_EMPTY = "the phrase is empty"
_PARSEME_CATEGORIES = "VID LVC LVC.full LVC.cause VPC VPC.full VPC.semi IAV IRV MVC MWE"
_SPELT = {name.lower(): name for name in _PARSEME_CATEGORIES.split()}
_COLUMN_TITLES = {"phrase", "phrases", "headword", "expression", "expressions", "idiom", "idioms"}
_BULLET = re.compile(r"(?:[-–—*+] |[•◦▪‣·]|\(?[0-9]{1,6}[.)]\s|[0-9]{1,6}\t)\s*")
_COMMENT = re.compile(r"(?:^|\s)#(?:\s|$).*|^#.*")
_BEFORE_MEANING = re.compile(r"\s+[-–—=]\s+|:\s+")
_QUOTED = re.compile(r"""["“„«‘'](.*)["”“»’']""")


class Entry(NamedTuple):
    """The headword and variants are in the notation of `notation`. Absent fields are empty."""

    headword: str
    category: str = ""
    meaning: str = ""
    variants: tuple[str, ...] = ()


def read_entries(path: StrPath, lang: Lang, encoding: str = "utf-8") -> list[Entry]:
    return entries_in(read_lines(path, encoding, "the `encoding` setting"), path, lang)


def entries_in(lines: Iterable[str], path: StrPath, lang: Lang) -> list[Entry]:
    """A file's entries. One that cannot be understood is an error, and so is having none."""
    entries: list[Entry] = []
    for number, line in enumerate(lines, 1):
        try:
            entry = parse_entry(line, lang)
        except NotationError as problem:
            raise line_error(path, number, str(problem)) from None
        if entry and (entries or entry.headword.lower() not in _COLUMN_TITLES):
            entries.append(entry)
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
            if "\n" in line.strip():
                raise NotationError("give each phrase as a string of its own")
            if (entry := parse_entry(line, lang)) is None:
                raise NotationError(_EMPTY)
        except NotationError as problem:
            raise VmweError(f"Cannot use the phrase {line!r:.60}: {problem}.") from None
        entries.append(entry)
    return entries


def parse_entry(line: str, lang: Lang) -> Entry | None:
    """None for a blank line or a comment."""
    line = line.replace(BOM, "").lstrip().rstrip("\r\n ")
    if "#" in line:
        line = _COMMENT.sub("", line)
    if not line.strip(",; \t"):
        return None
    if not line[0].isalpha() and (bullet := _BULLET.match(line)):
        line = line[bullet.end() :]
    phrase, *rest = _fields(line)
    category = ""
    if rest and (not rest[0] or _is_category(rest[0])):
        category = _SPELT.get(rest[0].lower(), rest.pop(0))
    elif len(rest) > 1 and _is_category(rest[1]):
        category = _SPELT.get(rest[1].lower(), rest.pop(1))
    meaning, variants, *extra = [*rest, "", ""]
    if any(extra):
        raise NotationError("a line holds a phrase, a category, a meaning and variants at most")
    classes = lang.word_classes
    if " " not in phrase and meaning.lower() in classes.particles | classes.prepositions:
        raise NotationError("separate a phrase's words with spaces, not tabs")
    others = [_wording(each, lang) for each in variants.split("|")] if variants else []
    return Entry(_wording(phrase, lang), category, meaning, tuple(others))


def _fields(line: str) -> list[str]:
    if "\t" in line:
        fields = next(csv.reader([line], delimiter="\t")) if '"' in line else line.split("\t")
    elif line.replace(" ", "").isalpha():
        return [line]
    elif (dash := _BEFORE_MEANING.search(line)) and not re.search("[,;]", line[: dash.start()]):
        fields = [line[: dash.start()], "", line[dash.end() :]]
    else:
        mark = next(iter(re.findall(r"[,;]", re.sub(r'".*?"', "", line))), ",")
        fields = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
        is_title = fields[0].lower() in _COLUMN_TITLES
        has_category = any(not field or _is_category(field.strip()) for field in fields[1:3])
        # A spreadsheet puts no space after its separator, and a list in prose does.
        if fields[1:] and not (
            is_title or has_category or f"{mark} " not in line[: len(fields[0]) + 4]
        ):
            raise NotationError(
                f"cannot tell what follows the {mark!r}. Put one phrase on each line, a tab "
                'before a meaning, and "double quotes" around a phrase that holds this mark'
            )
    return [" ".join(field.split()) for field in fields]


def _is_category(field: str) -> bool:
    is_name = field[:1].isupper() and field.replace(".", "_").isidentifier() and field[-1] != "."
    return is_name or field.lower() in _SPELT


def _wording(text: str, lang: Lang) -> str:
    text = " ".join(text.split())
    if not text[:1].isalpha() and (quoted := _QUOTED.fullmatch(text)):
        text = quoted[1].strip()
    first, _, rest = text.partition(" ")
    if " " in rest and first.lower().strip("()") in lang.word_classes.infinitive_markers:
        text = rest
    if (
        text.endswith((".", "!", "?"))
        and text.split()[-1].lower() not in lang.word_classes.object_slots
    ):
        text = text if text.endswith("...") else text.rstrip(".!?")
    if text.count(" ") >= MAX_PHRASE_WORDS:
        raise NotationError(
            f"a phrase may have {MAX_PHRASE_WORDS} words at most; put one phrase on each line"
        )
    if len(text) > MAX_PHRASE_CHARACTERS:
        raise NotationError(f"a phrase may have {MAX_PHRASE_CHARACTERS:,} characters at most")
    if not all(any(map(str.isalpha, "".join(reading))) for reading in expand(text)):
        raise NotationError("the phrase needs a word that is not optional" if text else _EMPTY)
    return text
