"""Noticing text in another language than the pipeline's, by its commonest words."""

import re
import sys
from functools import cache
from pathlib import Path
from runpy import run_path

import spacy.lang
from spacy.language import Language

from ..output.escaping import printable

_SAMPLE_CHARACTERS = 5_000
# Running text has about twice this share of its language's stop words.
_LEAST_SHARE = 0.25
_LEAST_WORDS = 3


def note_other_language(nlp: Language, source: str, text: str, remedy: str) -> None:
    if other := other_language(nlp, text):
        note = f"Note: {source} seems to be in the language {other!r}, not {nlp.lang!r}. {remedy}"
        print(printable(note), file=sys.stderr)


def other_language(nlp: Language, text: str) -> str | None:
    """The code of a language that the text fits clearly better than the pipeline's, if any."""
    words = re.findall(r"[^\s.,;:!?()\"“”«»]+", text[:_SAMPLE_CHARACTERS].lower())
    own = sum(word in nlp.Defaults.stop_words for word in words)
    if not nlp.Defaults.stop_words or len(words) < _LEAST_WORDS or own >= _LEAST_SHARE * len(words):
        return None
    counts = {code: sum(word in stops for word in words) for code, stops in _stop_words().items()}
    best = max(counts, key=counts.__getitem__)
    is_clear = counts[best] >= max(_LEAST_WORDS, _LEAST_SHARE * len(words), 2 * own)
    return best if is_clear else None


@cache
def _stop_words() -> dict[str, set[str]]:
    # Importing seventy languages would take seconds; their lists alone take none.
    files = sorted(Path(spacy.lang.__file__).parent.glob("*/stop_words.py"))
    return {file.parent.name: run_path(str(file)).get("STOP_WORDS", set()) for file in files}
