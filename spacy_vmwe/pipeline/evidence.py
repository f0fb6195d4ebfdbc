"""The lists of expressions that a model in training takes as evidence, and how each is matched."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from thinc.api import Model

from ..dictionary.entries import read_entries
from ..dictionary.lists import PhraseList
from ..lang import Lang
from ..lang.inflected import Inflected


class Evidence(NamedTuple):
    #: For the model's lexicons: by the list's name, each phrase's fixed words.
    word_lists: dict[str, list[list[str]]]
    #: For `Dictionary.choose`.
    cfg: dict[str, Any]


def dictionary_readers(model: Model) -> list[Model]:
    return [node for node in model.walk() if "dictionary" in node.attrs]


def gather_evidence(
    model: Model, lang: Lang, phrases: PhraseList, paths: Mapping[str, str | None], built_in: bool
) -> Evidence:
    """paths: the user's lists. built_in: also take the language's dictionary or word list."""
    reads_dictionary = bool(dictionary_readers(model))
    own = {"built-in": str(lang.word_list)} if built_in and lang.word_list else {}
    paths = {**(own if reads_dictionary else {}), **paths}
    lists = {name: read_entries(path, lang) for name, path in paths.items() if path}
    cfg: dict[str, Any] = {} if built_in else {"built_in_dictionary": False}
    # A lexicon compares bare lemmas. The matcher knows articles, clitics and split verbs too.
    if lists and reads_dictionary and isinstance(lang, Inflected):
        listed = [list(entry) for entries in lists.values() for entry in entries]
        return Evidence({}, cfg | {"listed": listed})
    matchers = {name: phrases.matcher_of(entries) for name, entries in lists.items()}
    return Evidence({name: matcher.fixed_words() for name, matcher in matchers.items()}, cfg)
