"""Base forms for text that has been through no lemmatizer.

simplemma gives one base for a form, whatever its context. Where that is a noun (French "porte"),
regular endings say which verb the form could also be.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib import import_module
from typing import NamedTuple

from .word_classes import Words

# The library has some verbs as "plaats_vinden", "bać się" or "sentarse".
_LIBRARY_MARKS = re.compile(r"_| się$|-se$|(?<=[aeií]r)s[ei]$")


class Analysis(NamedTuple):
    base: str
    #: Every verb, real or not, that the word may be a form of.
    verbs: tuple[str, ...]
    #: If it may be a verb with pronouns attached, as "dándose" is: those verbs and pronouns.
    hosts: tuple[str, ...] = ()
    clitics: tuple[str, ...] = ()


def pairs(text: str) -> dict[str, str]:
    """From "base form form, base form", each form's base."""
    return {form: base for base, *forms in map(str.split, text.split(",")) for form in forms}


@dataclass(frozen=True, eq=False)
class Morphology:
    """All words are normalised."""

    #: simplemma's code for the language.
    code: str
    #: A regular expression for the whole of an infinitive.
    infinitive: str
    #: Each infinitive ending, with the endings that replace it. "-" is the empty ending.
    endings: Mapping[str, str]
    #: Letters of an inflected stem, each with what the infinitive has in their place.
    stem_changes: tuple[tuple[str, str], ...] = ()
    #: Irregular verb forms that the library takes for another word.
    homographs: Mapping[str, str] = field(default_factory=dict)
    #: Regular expressions for a pronoun that is written on to its verb, and for that verb. A word
    #: that the library lacks may have any verb form as its host.
    clitic: str = ""
    host: str = ".+"
    #: What may follow the pronouns, as in Portuguese "dar-se-á".
    after_clitics: str = ""
    #: Letters of a host that only its clitics put there, with the usual ones.
    host_letters: Mapping[int, int] = field(default_factory=dict)
    #: Particles that are written as one word with an infinitive, and what may come in between.
    separable: Words = frozenset()
    infix: str = ""
    #: What any form of a verb may end in to become passive.
    passive: str = ""
    #: A regular expression for a participle with a prefix, whose group is the stem.
    participle: str = ""
    capitalises_nouns: bool = False
    #: Leave the library's forms packed, which makes each look-up twenty times as slow. Polish has
    #: so many that unpacking them takes 3 seconds and half a gigabyte.
    is_packed: bool = False

    @cached_property
    def library(self) -> Mapping[str, str]:
        from simplemma.strategies import dictionaries

        if self.is_packed:
            return dictionaries.LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(self.code)
        return dictionaries.DEFAULT_DICTIONARY_FACTORY.get_dictionary(self.code)

    def _listed(self, form: str) -> str | None:
        """The library's base for a word, if it knows the word."""
        base = self.library.get(form) or self.noun_base(form)
        return base and _LIBRARY_MARKS.sub("", base.lower())

    @cached_property
    def listed(self) -> Callable[[str], str | None]:
        return lru_cache(maxsize=1 << 15)(self._listed)

    def analyse(self, form: str) -> Analysis:
        base = self.listed(form)
        verbs = self._verbs(form, base) + self._joined_verbs(form)
        if self.passive and (active := form.removesuffix(self.passive)) != form:
            verbs += self._verbs(active, self.listed(active))
        # Of two ways to read "cállate", the one whose host the library calls a verb is right.
        readings = sorted(self._with_clitics(form, base), key=lambda each: each[0])
        if not readings:
            return Analysis(base or form, tuple(dict.fromkeys(verbs)))
        _, hosts, clitics = readings[0]
        return Analysis(base or hosts[0], tuple(dict.fromkeys(verbs + hosts)), (*hosts,), clitics)

    def _with_clitics(
        self, form: str, base: str | None
    ) -> Iterator[tuple[int, list[str], tuple[str, ...]]]:
        """For each way to split the word: how doubtful it is, the verbs, and the clitics."""
        clitics: tuple[str, ...] = ()
        rest = re.sub(self.after_clitics, "", form) if self.after_clitics else form
        while self.clitic and len(clitics) < 2 and (parts := self._last_clitic.fullmatch(rest)):
            rest, clitics = parts[1], (parts[2].strip("-"), *clitics)
            if base is None or re.fullmatch(self.host, rest):
                host = rest.translate(self.host_letters)
                listed = self.listed(rest) or self.listed(host)
                verbs = dict.fromkeys([host] * self.is_verb(host) + self._verbs(host, listed))
                # The library may lack the verb itself.
                is_new = base is None and host.endswith("r")
                hosts = list(filter(self.is_verb, verbs))
                if hosts := hosts or list(filter(self.is_infinitive, verbs if is_new else ())):
                    yield 0 if host.endswith("r") else 1 + (hosts[0] != listed), hosts, clitics

    @cached_property
    def _last_clitic(self) -> re.Pattern[str]:
        return re.compile(rf"(..+?)({self.clitic})")

    def _verbs(self, form: str, base: str | None) -> list[str]:
        """The likeliest first."""
        base = base or form
        verbs = [base, *filter(None, map(self.homographs.get, (form, base))), form]
        if base != form and not self.is_infinitive(base):
            # A feminine participle leads to the masculine one, and that to the verb.
            verbs.append(self.listed(base) or base)
        for word in dict.fromkeys((form, base)):
            for ending, infinitives in self._endings.get(word[-1:], self._endings[""]):
                stem = word[: len(word) - len(ending)]
                if len(stem) > 1 and (
                    word.endswith(ending) if ending else word not in self.commonest
                ):
                    verbs += [each + end for each in self._stems(stem) for end in infinitives]
        if self.participle and (inner := re.fullmatch(self.participle, form)):
            verbs += [each + "en" for each in self._stems(inner[1])]
        return verbs

    @cached_property
    def commonest(self) -> set[str]:
        """Stop words, which are hardly ever a bare stem: German "schon" is not "schonen"."""
        return import_module(f"spacy.lang.{self.code}.stop_words").STOP_WORDS

    def noun_base(self, form: str) -> str | None:
        """Where nouns are capitalised, the library tells "Frage" from "frage"."""
        base = self.library.get(form.capitalize()) if self.capitalises_nouns else None
        return base and base.lower()

    def _stems(self, stem: str) -> list[str]:
        changed = ((*stem.rpartition(old), new) for old, new in self.stem_changes if old in stem)
        return [stem, *(start + new + end for start, _, end, new in changed if len(end) < 4)]

    @cached_property
    def _endings(self) -> dict[str, list[tuple[str, list[str]]]]:
        """Filed under their last letter. The empty ending is under every letter."""
        infinitives: dict[str, list[str]] = {}
        for infinitive, endings in self.endings.items():
            for ending in endings.split():
                infinitives.setdefault(ending.strip("-"), []).append(infinitive)
        return {
            letter: [each for each in infinitives.items() if each[0][-1:] in (letter, "")]
            for letter in {"", *(ending[-1:] for ending in infinitives)}
        }

    def _joined_verbs(self, form: str) -> list[str]:
        """For a separable verb that the library lacks or misreads."""
        return [
            particle + verb
            for particle, rest in self._splits(form)
            for word in dict.fromkeys((rest, rest.removeprefix(self.infix)))
            for verb in filter(self.is_infinitive, self._verbs(word, self.listed(word)))
        ]

    def _splits(self, word: str) -> list[tuple[str, str]]:
        """The longest particle first."""
        particles = (
            each for each in self._particles.get(word[:2], ()) if word[:-3].startswith(each)
        )
        return [(each, word[len(each) :].lstrip("-")) for each in particles]

    @cached_property
    def _particles(self) -> dict[str, list[str]]:
        """Filed under their first two letters."""
        filed: dict[str, list[str]] = {}
        for particle in sorted(self.separable, key=len, reverse=True):
            filed.setdefault(particle[:2], []).append(particle)
        return filed

    def separate(self, infinitive: str) -> tuple[str, str] | None:
        """A separable verb's particle, and the rest."""
        splits = [each for each in self._splits(infinitive) if self.is_infinitive(each[1])]
        likely = (each for each in splits if len(each[1]) > 5)
        return next((each for each in splits if self.is_verb(each[1])), None) or next(likely, None)

    @cached_property
    def _infinitive(self) -> re.Pattern[str]:
        return re.compile(self.infinitive)

    def is_infinitive(self, word: str) -> bool:
        """By its ending alone."""
        return self._infinitive.fullmatch(word) is not None

    def is_verb(self, word: str) -> bool:
        return self.is_infinitive(word) and self.listed(word) is not None

    def verb_of(self, analysis: Analysis) -> str | None:
        """The infinitive, on the assumption that the word is a verb."""
        verbs = (*analysis.hosts, self.homographs.get(analysis.base, ""), *analysis.verbs)
        return next(filter(self.is_verb, verbs), None) or next(filter(self.separate, verbs), None)
