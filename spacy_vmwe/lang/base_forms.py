"""Base forms for a corpus that has no lemmas, in any language that simplemma knows."""

from functools import lru_cache

from ..core.spelling import normalise
from . import get_lang
from .inflected import Inflected


def has_base_forms(code: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return _library_code(code) in SUPPORTED_LANGUAGES


@lru_cache(maxsize=1 << 16)
def base_form(code: str, word: str) -> str:
    from simplemma import lemmatize

    word = normalise(word)
    if isinstance(lang := get_lang(code), Inflected):
        return lang.base_form(word)
    return word and normalise(lemmatize(word, _library_code(code)))


def _library_code(code: str) -> str:
    return get_lang(code).simplemma_code or code
