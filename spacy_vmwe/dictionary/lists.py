"""A setting that lists phrases, and a language's dictionary with a user's phrases added."""

import os
from collections.abc import Iterable
from typing import Any

from spacy.language import Language

from ..core.errors import VmweError
from ..lang import get_lang
from ..text.words import Words
from .entries import Entry, parse_entries, read_entries
from .matcher import Match, Matcher, built_in_matcher

#: Phrases, or the path of a file of them.
Setting = list[str] | str | None


class PhraseList:
    """The entries that a setting gave, and any added since. A saved pipeline holds them all."""

    def __init__(
        self, nlp: Language, setting: Setting, encoding: str, max_gap: int | None = None
    ) -> None:
        self._tokenizer, self._lang = nlp.tokenizer, get_lang(nlp.lang or "")
        self._setting, self._max_gap = setting, max_gap
        self.entries: list[Entry] = []
        self._matcher: Matcher | None = None
        self._problem = ""
        try:
            if not isinstance(setting, str):
                self.add(setting or [])
            elif os.path.isfile(setting):
                self.entries = read_entries(setting, self._lang, encoding)
            else:
                raise VmweError(
                    f"There is no file {setting!r}. Give a file's path, or a list of phrases such "
                    'as ["give up"].'
                )
        except VmweError as error:
            # The pipeline may be about to load its own copy, and then needs no setting.
            self._problem = str(error)

    def __bool__(self) -> bool:
        return bool(self.entries or self._problem)

    def add(self, phrases: Iterable[str]) -> None:
        self.extend(parse_entries([phrases] if isinstance(phrases, str) else phrases, self._lang))

    def extend(self, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        self.entries += entries
        if self._matcher is not None:
            self._matcher.extend(entries)

    @property
    def matcher(self) -> Matcher:
        # Built whole before it is kept, so that threads never see half of one.
        if (matcher := self._matcher) is None:
            self._require_setting()
            self._matcher = matcher = self.matcher_of(self.entries)
        return matcher

    def matcher_of(self, entries: list[Entry]) -> Matcher:
        return Matcher(entries, self._lang, self._tokenizer, self._max_gap)

    def _require_setting(self) -> None:
        if self._problem:
            raise VmweError(self._problem)

    def stored(self) -> dict[str, Any]:
        self._require_setting()
        return {"setting": self._setting, "entries": [list(entry) for entry in self.entries]}

    def restore(self, stored: dict[str, Any]) -> None:
        """Take the saved entries, unless the setting has been given another value since."""
        if self._setting in (None, stored.get("setting", self._setting)):
            self.entries, self._problem, self._matcher = [], "", None
            self.extend(_entries(stored["entries"]))
        self._require_setting()


def _entries(stored: list) -> list[Entry]:
    return [Entry(a, b, c, tuple(d), *e) for a, b, c, d, *e in stored]


class Dictionary:
    """What a model judges: the language's entries, and those of `own`, which win over them."""

    def __init__(self, code: str, own: PhraseList) -> None:
        self._code, self.own = code, own
        self.choose({})

    def choose(self, cfg: dict[str, Any]) -> None:
        """A model may have been trained without the language's entries, or with some beside."""
        self._has_built_in, listed = cfg.get("built_in_dictionary", True), cfg.get("listed")
        self._listed = self.own.matcher_of(_entries(listed)) if listed else None

    def __call__(self, words: Words) -> list[Match]:
        # Several layers ask, and a model that is being corrected gains entries in between.
        if (key := (self, len(self.own.entries))) not in words.memo:
            words.memo[key] = self._matches(words)
        return words.memo[key]

    def _matches(self, words: Words) -> list[Match]:
        built_in = built_in_matcher(self._code) if self._has_built_in else None
        matches = built_in.find(words) if built_in else []
        for matcher in filter(None, [self._listed, self.own.matcher if self.own else None]):
            added = matcher.find(words)
            taken = {match.indices for match in added}
            matches = [match for match in matches if match.indices not in taken] + added
        return matches
