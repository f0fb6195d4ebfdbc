"""What we know about each language. A language is a folder here, named by spaCy's code for it."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from .defaults import Lang

__all__ = ["DEFAULT_CODE", "Lang", "all_langs", "codes_with_dictionaries", "get_lang"]

#: The language of commands that are given none.
DEFAULT_CODE = "en"


@cache
def _codes() -> list[str]:
    return [module.name for module in iter_modules(__path__) if module.ispkg]


@cache
def get_lang(code: str) -> Lang:
    """A language with no folder gets the defaults."""
    return import_module(f"{__name__}.{code}").LANG if code in _codes() else Lang()


def all_langs() -> list[Lang]:
    """The defaults, then each language that has a folder."""
    return [Lang(), *map(get_lang, _codes())]


def codes_with_dictionaries() -> list[str]:
    return [code for code in _codes() if get_lang(code).dictionary]
