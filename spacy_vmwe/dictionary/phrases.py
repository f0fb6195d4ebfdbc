"""Phrase lists: one phrase a line, optionally followed by a tab and a category."""

from ..core.files import BOM, StrPath, line_error, read_lines

MAX_PHRASE_WORDS = 50
MAX_PHRASE_CHARACTERS = 1000


def read_phrases(path: StrPath, encoding: str = "utf-8") -> list[str]:
    """The file's entries, without blank lines and `#` comments."""
    entries = []
    for number, line in enumerate(read_lines(path, encoding), 1):
        entry = line.replace(BOM, "").strip()
        if entry and not entry.startswith("#"):
            if problem := check_entry(entry):
                raise line_error(path, number, problem)
            entries.append(entry)
    return entries


def split_entry(entry: str) -> tuple[str, str]:
    """The phrase, with single spaces, and its category, which may be empty."""
    phrase, _, category = entry.strip().partition("\t")
    return " ".join(phrase.split()), category.strip()


def check_entry(entry: str) -> str | None:
    """What is wrong with an entry, if anything."""
    if not isinstance(entry, str):
        return 'write it as one string, such as "give up" or "give up\\tVPC.full"'
    phrase, category = split_entry(entry)
    if not phrase:
        return "the phrase is empty"
    if phrase.count(" ") >= MAX_PHRASE_WORDS:
        return f"a phrase may have {MAX_PHRASE_WORDS} words at most; put one phrase on each line"
    if len(phrase) > MAX_PHRASE_CHARACTERS:
        return f"a phrase may have {MAX_PHRASE_CHARACTERS:,} characters at most"
    if category and not (category[0].isupper() and category.replace(".", "_").isidentifier()):
        return (
            f"{category[:40]!r} follows a tab, but is not a category such as VID or VPC.full; "
            "separate a phrase's words with spaces"
        )
    return None
