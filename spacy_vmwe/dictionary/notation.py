"""Optional words and alternatives in a phrase: `beat a (hasty) retreat`, `hit the hay/sack`."""

import re
from itertools import product
from math import prod

from ..core.spelling import normalise

#: Any words. A language has more slots, such as "someone".
ANY = "*"
MAX_READINGS = 256
_PLAIN = re.compile(r"[^()\[\]{}<>/|*…~.]*")
_GROUP = re.compile(r"\(([^()]*)\)|[^\s()]+")
_ELLIPSIS = re.compile(r"\.{3}|…|~|_{2,}")
_ENDING = re.compile(r"(\w+)\((\w{1,3})\)")

Reading = tuple[str, ...]


class NotationError(ValueError):
    """What is wrong with one phrase, as the end of a sentence."""


def expand(phrase: str) -> list[Reading]:
    """Every plain sequence of lower-case words and slots that a phrase stands for."""
    text = normalise(phrase)
    return [tuple(text.split())] if _PLAIN.fullmatch(text) else _readings(text)


def _readings(text: str) -> list[Reading]:
    text = _ELLIPSIS.sub(f" {ANY} ", text)
    # Dictionaries also put slots in square or angle brackets.
    text = re.sub(r"\[([^\[\]]*)\]|<([^<>]*)>", lambda match: match[1] or match[2] or "", text)
    text = _ENDING.sub(r"\1/\1\2", re.sub(r"\s*/\s*", "/", text))
    if stray := re.search(r"[()]", _GROUP.sub("", text)) or re.search(r"[\[\]{}<>|]", text):
        raise NotationError(f"{stray[0]!r} is not closed, or is no part of the notation")
    choices = [
        [(), *_alternatives(match[1])] if match[0][0] == "(" else _alternatives(match[0])
        for match in _GROUP.finditer(text)
    ]
    if prod(map(len, choices)) > MAX_READINGS:
        raise NotationError(
            f"its options allow over {MAX_READINGS} wordings; write several phrases"
        )
    return list(dict.fromkeys(sum(chosen, ()) for chosen in product(*choices)))


def _alternatives(text: str) -> list[Reading]:
    options = [tuple(option.split()) for option in text.split("/")]
    if not all(options):
        raise NotationError("a word is missing beside a '/' or between brackets")
    return options
