"""Semantic classes from the database files of Princeton WordNet."""

from functools import lru_cache
from pathlib import Path

from ..core.errors import VmweError

MOTION = 38


@lru_cache(maxsize=1)
def read_senses(folder: str) -> dict[str, dict[str, int]]:
    """For "noun" and "verb", the class of each lemma's commonest sense.

    A class is a lexicographer file's number, such as person, act, animal, artifact or motion.
    """
    try:
        return {kind: _commonest_classes(Path(folder), kind) for kind in ("noun", "verb")}
    except (OSError, LookupError, ValueError):
        raise VmweError(
            f"{folder} lacks WordNet's data.noun, index.noun, data.verb or index.verb, or one is "
            "damaged. Name WordNet's folder, such as /usr/share/wordnet."
        ) from None


def _commonest_classes(folder: Path, kind: str) -> dict[str, int]:
    classes = {row[0]: int(row[1]) for row in _rows(folder / f"data.{kind}")}
    # An index row gives its number of senses third, and ends with them, commonest first.
    index = _rows(folder / f"index.{kind}")
    return {row[0]: classes[row[-int(row[2])]] for row in index if row[0].isalpha()}


def _rows(path: Path) -> list[list[str]]:
    # The licence at the top is indented.
    return [line.split() for line in path.read_text("latin-1").splitlines() if line[:1].strip()]
