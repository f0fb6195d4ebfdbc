"""The one matcher of entries, for the built-in dictionaries and for users' phrases."""

import gc
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from spacy.tokenizer import Tokenizer
from spacy.tokens import Token
from spacy.util import (
    compile_infix_regex,
    compile_prefix_regex,
    compile_suffix_regex,
    get_lang_class,
)
from spacy.vocab import Vocab

from ..core.mention import Mention
from ..core.spelling import normalise
from ..lang import Lang, get_lang
from ..lang.inflected import Inflected
from ..text.words import Words
from .alignment import (
    AUXILIARY,
    FRONTED,
    GOVERNED,
    NOT_REFLEXIVE,
    NOUN_LIKE,
    ODD_GAP,
    STRAY,
    Aligner,
    Spelt,
)
from .entries import Entry, read_checked_entries
from .free_alignment import FreeAligner
from .free_patterns import FreePatternMaker
from .index import PhraseIndex, stretches, tree_breaks
from .patterns import Gap, Pattern, PatternMaker
from .spelling import plain_speller, spelt
from .wordings import Wordings

# How far a word may stand from the phrase's longest word, when a parse links the two.
_REACH_IN_TREE = 15
_MOST_EXTENT = 200
_LOOK_BACK = 4
_UNCONSTRAINED = (Gap.MODIFIERS, Gap.OPTIONAL_OBJECT, Gap.OBJECT)


class Match(NamedTuple):
    """indices: the members, ascending. verb, last: the places of the head and the last part."""

    entry: Entry
    pattern: Pattern
    indices: tuple[int, ...]
    verb: int
    last: int
    departures: int

    def mention(self, score: float) -> Mention:
        headword, meaning = self.entry.headword, self.entry.meaning
        return Mention(self.indices, self.pattern.category, score, None, headword, meaning or None)


class Matcher:
    """tokenizer: splits the entries' words as the text's will be split."""

    def __init__(
        self, entries: Sequence[Entry], lang: Lang, tokenizer: Any, max_gap: int | None = None
    ) -> None:
        self._lang, max_gap = lang, lang.usual_gap if max_gap is None else max_gap
        self._align: Aligner | FreeAligner
        if isinstance(lang, Inflected):
            self._align = FreeAligner(lang, max_gap)
            self._wordings = Wordings(lang, FreePatternMaker(lang))
        else:
            self._align = Aligner(lang, max_gap)
            self._wordings = Wordings(lang, PatternMaker(lang, partial(_split, tokenizer)))
        self.entries: list[Entry] = []
        self.by_headword: dict[str, Entry] = {}
        self.extend(entries)

    def extend(self, entries: Sequence[Entry]) -> None:
        self.entries += entries
        self.by_headword.update({entry.headword: entry for entry in entries})
        self._wordings.extend(entries)

    def fixed_words(self) -> list[list[str]]:
        """Each wording's words without its slots, for a lexicon that matches in any order."""
        wordings = []
        for parts, _, category, _ in self._wordings.patterns():
            has_articles = not category.startswith("LVC")
            pairs = ((part.article * has_articles, part.form) for part in parts)
            wordings.append([word for pair in pairs for word in pair if word])
        return wordings

    def find(self, words: Words, use_lemmas: bool = False) -> list[Match]:
        """Every match, however far it departs from its entry."""
        return self._find(words, *self._spell(words, use_lemmas))

    def _find(self, words: Words, spelling: list[Spelt], index: PhraseIndex) -> list[Match]:
        found: list[Match] = []
        keys = [word.keys for word in spelling]
        # In a very long sentence, how far a match may run from its first part.
        extent = min(_MOST_EXTENT, 2 * (self._align.reach + self._wordings.longest))
        is_free = isinstance(self._align, FreeAligner)
        for start, end in words.sentences():
            for left, right, owned in stretches(start, end, extent):
                nearby = keys[left if is_free else owned.start : right]
                if hits := index.present(set().union(*nearby)):
                    firsts = range(owned.start - left, min(owned.stop, end) - left)
                    found += self._aligned(hits, spelling[left:right], left, firsts)
        return found

    def _aligned(
        self, hits: list[tuple[int, int]], sentence: list[Spelt], offset: int, firsts: range
    ) -> Iterable[Match]:
        found: dict[tuple[str, tuple[int, ...]], Match] = {}
        places_of: dict[str, list[int]] = {}
        for number, _ in hits:
            entry, pattern, fronted = self._wordings.made[number]
            for order in (pattern, fronted) if fronted else (pattern,):
                _, key, is_verb, _, _ = order.parts[0]
                if key not in places_of:
                    places_of[key] = [at for at in firsts if key in sentence[at].keys]
                for at in places_of[key]:
                    word = sentence[at]
                    is_first = key in word.verb_keys if is_verb else key == word.noun_key
                    if not is_first or not (aligned := self._align(order, sentence, at)):
                        continue
                    places, others, departures = aligned
                    indices = tuple([offset + i for i in sorted({*places, *others})])
                    verb, last = (
                        places[order.head],
                        places[-1 if order is pattern else order.head - 1],
                    )
                    same = found.get((entry.headword, indices))
                    if same is None or departures < same.departures:
                        found[entry.headword, indices] = Match(
                            entry, pattern, indices, offset + verb, offset + last, departures
                        )
        return found.values()

    def find_sure(self, words: Words) -> list[Match]:
        """The matches that keep to their entries, and those whose words a parse joins."""
        heads, (spelling, index) = words.heads.tolist(), self._spell(words, use_lemmas=True)
        parsed = np.logical_or.reduceat(words["DEP"] != 0, words.bounds[:-1])[words.sentence_of]
        found = [
            match
            for match in self._find(words, spelling, index)
            if not match.departures & (NOUN_LIKE | STRAY | NOT_REFLEXIVE)
            and (
                not match.departures & (ODD_GAP | FRONTED | GOVERNED | AUXILIARY)
                or (parsed[match.verb] and self._is_subtree(match, heads))
            )
        ]
        for start, end in words.sentences():
            if parsed[start] and isinstance(self._align, Aligner):
                found += self._in_any_order(index, spelling[start:end], start, heads)
        return found

    def _is_subtree(self, match: Match, heads: list[int]) -> bool:
        parts, definite = match.pattern.parts, self._lang.word_classes.definite_articles
        # Any preposition hangs on its verb, also in "looked tired for a while".
        if not match.pattern.has_content and any(part.gap == Gap.ADVERBS for part in parts[:2]):
            return False
        is_whole = len(match.indices) >= len(parts) + sum(p.article in definite for p in parts)
        return is_whole and not tree_breaks(match.indices, heads)

    def _in_any_order(
        self, index: PhraseIndex, sentence: list[Spelt], offset: int, heads: list[int]
    ) -> list[Match]:
        """Only for wordings that say nothing of their gaps, since a tree cannot check those."""
        found, in_compounds = [], set()
        if self._lang.word_classes.knows_gaps:
            in_compounds = {i + d for i, w in enumerate(sentence) if w.is_hyphen for d in (-1, 1)}
        for number, at in index.find(*_key_rows(sentence), reach=_REACH_IN_TREE, choices=2):
            entry, pattern, _ = self._wordings.made[number]
            places = [offset + i for i in at]
            is_free = all(part.gap in _UNCONSTRAINED and not part.article for part in pattern.parts)
            if is_free and in_compounds.isdisjoint(at) and not tree_breaks(places, heads):
                verb = places[pattern.head]
                found.append(
                    Match(entry, pattern, tuple(sorted(places)), verb, places[-1], ODD_GAP)
                )
        return found

    def look_up(self, members: Sequence[Token]) -> Entry | None:
        """The entry that consists of just these words, in any order, with or without articles."""
        classes, doc = self._lang.word_classes, members[0].doc
        words = [spelt(self._lang, token.text, token.lemma_) for token in members]
        if isinstance(self._align, FreeAligner):
            return self._look_up_freely(words)
        # An entry's slots and articles stand just before one of its words.
        nearby = {i for token in members for i in range(token.i - _LOOK_BACK, token.i + 1)}
        before = {normalise(doc[i].text) for i in nearby if i >= 0}
        inside = {normalise(doc[i].text) for i in nearby if i >= members[0].i}
        fixed = [word for word in words if word.form not in classes.articles and not word.is_hyphen]
        index = self._wordings.index_for(frozenset().union(*[word.keys for word in words]))
        for kept in fixed, [word for word in fixed if word.form not in classes.possessives]:
            found = index.find(*_key_rows(kept), reach=len(kept), choices=2) if kept else []
            whole = [self._wordings.made[number] for number, at in found if len(at) == len(kept)]
            if before.isdisjoint(classes.possessives):
                whole = [each for each in whole if not _has_possessive(each[1])]
            if whole:
                is_owned = not inside.isdisjoint(classes.possessives)
                return min(whole, key=lambda each: _strangeness(each[1], inside, is_owned))[0]
        return None

    def _look_up_freely(self, words: list[Spelt]) -> Entry | None:
        keys = frozenset().union(*[word.keys for word in words])
        hits = self._wordings.index_for(keys).present(keys)
        classes = self._lang.word_classes
        needed = {
            at
            for at, word in enumerate(words)
            if not (
                word.is_hyphen or word.form in classes.articles or word.form in classes.possessives
            )
        }
        matches = self._aligned(hits, words, 0, range(len(words)))
        whole = [match for match in matches if needed.issubset(match.indices)]
        best = min(whole, key=lambda m: (-len(m.pattern.parts), m.departures), default=None)
        return best.entry if best else None

    def _spell(self, words: Words, use_lemmas: bool) -> tuple[list[Spelt], PhraseIndex]:
        """What is known of each word, and an index of the wordings that they could match."""
        forms, form_of = words.types("ORTH")
        if use_lemmas and words["LEMMA"].any():
            lemmas, lemma_of = words.types("LEMMA")
            pairs = zip(form_of.tolist(), lemma_of.tolist())
            distinct = [spelt(self._lang, forms[form], lemmas[lemma]) for form, lemma in pairs]
            spelling = distinct
        else:
            distinct = list(map(plain_speller(self._lang), forms))
            spelling = list(map(distinct.__getitem__, form_of.tolist()))
        if "-" in forms:
            # After a space, it is a dash.
            for at in ((form_of == forms.index("-")) & words.spaced).nonzero()[0].tolist():
                spelling[at] = spelt(self._lang, ",", "")
        return spelling, self._wordings.index_for({","}.union(*[word.keys for word in distinct]))


def _split(tokenizer: Any, word: str) -> list[str]:
    # Some plain words are split too, such as "gonna".
    rules = getattr(tokenizer, "rules", None)
    if word.isascii() and word.isalpha() and rules is not None and word not in rules:
        return [word]
    return [normalise(token.text) for token in tokenizer(word)]


def _key_rows(words: Iterable[Spelt]) -> list[tuple[str, ...]]:
    """The sentence once for each way in which its words may match."""
    keys = [sorted(word.keys) for word in words]
    depth = max(map(len, keys))
    return list(zip(*(each + each[:1] * (depth - len(each)) for each in keys)))


def _has_possessive(pattern: Pattern) -> bool:
    return any(part.gap in (Gap.OWN, Gap.POSSESSIVE) for part in pattern.parts)


def _strangeness(pattern: Pattern, written: set[str], is_owned: bool) -> int:
    """How unlike the written words a wording is, in what `look_up` overlooks."""
    return 2 * (_has_possessive(pattern) != is_owned) + sum(
        (not part.is_verb and part.form not in written)
        + (bool(part.article) and part.article not in written)
        + (part.gap == Gap.OBJECT)
        for part in pattern.parts
    )


def built_in_matcher(code: str, max_gap: int | None = None) -> Matcher | None:
    """The matcher of a language's own dictionary, if it has one."""
    return _built_in_matcher(code, max_gap)


@cache
def _built_in_matcher(code: str, max_gap: int | None) -> Matcher | None:
    lang = get_lang(code)
    if lang.dictionary is None:
        return None
    # Read first, since srsly turns the collector back on.
    lang.load()
    with _collector_paused():
        entries = read_checked_entries(lang.dictionary)
        tokenizer = None if isinstance(lang, Inflected) else _tokenizer_for(entries, code)
        return Matcher(entries, lang, tokenizer, max_gap)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """So many new objects set off a search of all of spaCy's, which doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _tokenizer_for(entries: list[Entry], code: str) -> Tokenizer:
    """spaCy's, without the special cases that no entry needs, which take long to set up."""
    defaults: Any = get_lang_class(code).Defaults
    text = " ".join([" ".join((entry.headword, *entry.variants)) for entry in entries])
    needed = {*re.findall(r"[^\s()/]+", text.lower()), *get_lang(code).word_classes.possessives}
    return Tokenizer(
        Vocab(),
        {word: rule for word, rule in defaults.tokenizer_exceptions.items() if word in needed},
        compile_prefix_regex(defaults.prefixes).search,
        compile_suffix_regex(defaults.suffixes).search,
        compile_infix_regex(defaults.infixes).finditer,
    )
