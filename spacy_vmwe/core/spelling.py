"""Differences of typography that never change what a word is."""

import re
import unicodedata

# Soft hyphens, zero-width spaces, word joiners and byte order marks; then Latin ligatures.
# Zero-width joiners are not among them: they are part of Persian and Indic spelling.
TYPESET = "\xad\u200b\u2060\ufeff\ufb00-\ufb06"
#: How the first part ends, of a word that typesetting broke at the end of a line.
BROKEN_WORD = r"[^\W\d_][-\xad]"

_PLAIN = dict.fromkeys(map(ord, TYPESET[:4]), "")
_PLAIN |= {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_FOLDED = _PLAIN | dict(zip(map(ord, "’ʼ‘`´“”"), "'''''\"\""))
_LINE_BREAK = re.compile(r"\r\n?|[\n\u2028]")


def plain(text: str) -> str:
    """Without invisible marks, and with ligatures spelt out."""
    return text.translate(_PLAIN)


def normalise(word: str) -> str:
    """A word's plain form, with case, the encoding of accents and curly quotes folded too."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word).translate(_FOLDED).lower()


def count_line_breaks(space: str) -> int:
    return len(_LINE_BREAK.findall(space))


def continues_word(before: str, space: str, after: str) -> bool:
    """Whether three tokens are one word that was broken across lines, as in "deci-⏎sion"."""
    is_broken = re.fullmatch(BROKEN_WORD, before[-2:]) is not None
    return is_broken and after[:1].islower() and space.isspace() and count_line_breaks(space) == 1
