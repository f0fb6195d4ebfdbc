"""Tokens that are not one plain word each: merged, broken across lines, or oddly typeset."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from spacy.tokens import Token

from ..core.spelling import BROKEN_WORD, TYPESET, continues_word, plain

_LETTER = r"[^\W\d_]"
# It begins with one class of characters, which lets the search skip ahead.
_IRREGULAR = re.compile(
    rf"[{TYPESET} -](?:(?<=[{TYPESET}])|(?<={BROKEN_WORD})$|(?<={_LETTER} )|(?<= ){_LETTER})",
    re.MULTILINE,
)
# A tokenizer takes a ligature for no letter, and so leaves a full stop on it.
_PART = re.compile(r"[^\s.]+(?=\.$)|\S+")


class Respelling(NamedTuple):
    """The words to read in the place of one token, or of the `length` tokens from it on."""

    forms: list[str]
    lemmas: list[str]
    #: The word that has the token's own annotation.
    main: int
    length: int = 1


def irregular(forms: Sequence[str]) -> list[int]:
    """The places of the strings that may need respelling."""
    text = "\n".join(forms)
    places = [match.start() for match in _IRREGULAR.finditer(text)]
    starts = list(accumulate((len(form) + 1 for form in forms), initial=0)) if places else []
    return sorted({bisect_right(starts, place) - 1 for place in places})


def respell(token: Token) -> Respelling | None:
    """None if the token can be read as it is."""
    text, doc = token.text, token.doc
    if token.i + 2 < len(doc) and continues_word(text, token.nbor().text, token.nbor(2).text):
        word = plain(text[:-1] + token.nbor(2).text)
        return Respelling([word], [word], 0, length=3)
    forms = _PART.findall(plain(text)) if text[-2:-1] != plain(text)[-2:-1] else plain(text).split()
    if not forms or forms == [text]:
        return None
    lemmas = plain(token.lemma_).split()
    # A merged phrase is mostly a noun phrase. Its last word is its head in English and German,
    # and elsewhere no worse a guess than any other.
    main = max((at for at, form in enumerate(forms) if form[0].isalnum()), default=0)
    return Respelling(forms, lemmas if len(lemmas) == len(forms) else forms, main)
