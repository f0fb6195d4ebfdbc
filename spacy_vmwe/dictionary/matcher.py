"""The one matcher of entries, for the built-in dictionaries and for users' phrases."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from spacy.util import get_lang_class

from ..core.mention import Mention
from ..core.spelling import normalise
from ..lang import Lang, get_lang
from ..text.words import Words
from .alignment import FRONTED, LONGEST_GAP, ODD_GAP, Aligner, Spelt, spelt
from .entries import Entry, read_entries
from .index import PhraseIndex, stretches, tree_breaks
from .notation import expand
from .patterns import Gap, Pattern, PatternMaker

USUAL_GAP = 4
# How far a word may stand from the phrase's longest word, when a parse links the two.
_REACH_IN_TREE = 15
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
        headword, _, meaning, _ = self.entry
        return Mention(self.indices, self.pattern.category, score, None, headword, meaning or None)


class Matcher:
    """tokenizer: splits the entries' words as the text's will be split."""

    def __init__(
        self, entries: Sequence[Entry], lang: Lang, tokenizer: Any, max_gap: int = USUAL_GAP
    ) -> None:
        self.entries, self._lang = entries, lang
        make = PatternMaker(lang, partial(_split, tokenizer))
        self._patterns = [
            (entry, make(reading, entry.category))
            for entry in entries
            for reading in dict.fromkeys(
                r for w in (entry.headword, *entry.variants) for r in expand(w)
            )
        ]
        self._patterns = [pair for pair in self._patterns if pair[1].parts]
        self._index = PhraseIndex(
            [tuple([p.key for p in each.parts]) for _, each in self._patterns]
        )
        self._align = Aligner(lang, max_gap)
        longest = max((len(pattern.parts) for _, pattern in self._patterns), default=1)
        self._extent = min(longest * (max(max_gap, LONGEST_GAP) + 1), 200)
        self._fronted: dict[int, Pattern | None] = {}

    @cached_property
    def by_headword(self) -> dict[str, Entry]:
        return {entry.headword: entry for entry in self.entries}

    def fixed_words(self) -> list[list[str]]:
        """Each wording's words without its slots, for a lexicon that matches in any order."""
        wordings = []
        for _, (parts, _, category, _) in self._patterns:
            has_articles = not category.startswith("LVC")
            pairs = ((part.article * has_articles, part.form) for part in parts)
            wordings.append([word for pair in pairs for word in pair if word])
        return wordings

    def find(self, words: Words, use_lemmas: bool = False) -> list[Match]:
        """Every match, however far it departs from its entry."""
        spelling, found = self._spell(words, use_lemmas), []
        for start, end in words.sentences():
            for left, right, owned in stretches(start, end, self._extent):
                found += self._find(spelling[left:right], left, owned)
        return found

    def _find(self, sentence: list[Spelt], offset: int, owned: range) -> list[Match]:
        found: dict[tuple[str, tuple[int, ...]], Match] = {}
        for number, _ in self._index.present(frozenset().union(*[word.keys for word in sentence])):
            entry, pattern = self._patterns[number]
            if number not in self._fronted:
                self._fronted[number] = pattern.fronted(self._lang)
            for order in filter(None, (pattern, self._fronted[number])):
                _, key, is_verb, _, _ = order.parts[0]
                for at, word in enumerate(sentence):
                    if key not in word.keys or offset + at not in owned:
                        continue
                    is_first = key in word.verb_keys if is_verb else key == word.noun_key
                    if not is_first or not (aligned := self._align(order, sentence, at)):
                        continue
                    places, others, departures = aligned
                    indices = tuple([offset + i for i in sorted(places + others)])
                    verb, last = (
                        places[order.head],
                        places[-1 if order is pattern else order.head - 1],
                    )
                    same = found.get((entry.headword, indices))
                    if same is None or departures < same.departures:
                        found[entry.headword, indices] = Match(
                            entry, pattern, indices, offset + verb, offset + last, departures
                        )
        return list(found.values())

    def find_sure(self, words: Words) -> list[Match]:
        """The matches that keep to their entries, and those whose words a parse joins."""
        heads = words.heads.tolist()
        parsed = np.logical_or.reduceat(words["DEP"] != 0, words.bounds[:-1])[words.sentence_of]
        found = [
            match
            for match in self.find(words, use_lemmas=True)
            if not match.departures & (ODD_GAP | FRONTED)
            or (parsed[match.verb] and self._is_subtree(match, heads))
        ]
        spelling = self._spell(words, True) if parsed.any() else []
        for start, end in words.sentences():
            if parsed[start]:
                found += self._in_any_order(spelling[start:end], start, heads)
        return found

    def _is_subtree(self, match: Match, heads: list[int]) -> bool:
        n_definite = sum(
            part.article in self._lang.word_classes.definite_articles
            for part in match.pattern.parts
        )
        is_whole = len(match.indices) >= len(match.pattern.parts) + n_definite
        return is_whole and not tree_breaks(match.indices, heads)

    def _in_any_order(self, sentence: list[Spelt], offset: int, heads: list[int]) -> list[Match]:
        """Only for wordings that say nothing of their gaps, since a tree cannot check those."""
        found = []
        for number, at in self._index.find(*_key_rows(sentence), reach=_REACH_IN_TREE, choices=2):
            entry, pattern = self._patterns[number]
            places = [offset + i for i in at]
            is_free = all(part.gap in _UNCONSTRAINED and not part.article for part in pattern.parts)
            if is_free and not tree_breaks(places, heads):
                verb = places[pattern.head]
                found.append(
                    Match(entry, pattern, tuple(sorted(places)), verb, places[-1], ODD_GAP)
                )
        return found

    def look_up(self, forms: Sequence[str], lemmas: Sequence[str]) -> Entry | None:
        """The entry that consists of just these words, in any order, with or without articles."""
        classes = self._lang.word_classes
        words = [_spelt(self._lang, form, lemma) for form, lemma in zip(forms, lemmas)]
        written = {word.form for word in words}
        fixed = [word for word in words if word.form not in classes.articles and not word.is_hyphen]
        for kept in fixed, [word for word in fixed if word.form not in classes.possessives]:
            found = self._index.find(*_key_rows(kept), reach=len(kept), choices=2) if kept else []
            if whole := [self._patterns[number] for number, at in found if len(at) == len(kept)]:
                return min(whole, key=lambda pair: _strangeness(pair[1], written))[0]
        return None

    def _spell(self, words: Words, use_lemmas: bool) -> list[Spelt]:
        forms, form_of = words.types("ORTH")
        if use_lemmas and words["LEMMA"].any():
            lemmas, lemma_of = words.types("LEMMA")
            pairs = zip(form_of.tolist(), lemma_of.tolist())
            spelling = [_spelt(self._lang, forms[form], lemmas[lemma]) for form, lemma in pairs]
        else:
            distinct = [_spelt(self._lang, form, "") for form in forms]
            spelling = [distinct[at] for at in form_of.tolist()]
        if "-" in forms:
            # After a space, it is a dash.
            for at in ((form_of == forms.index("-")) & words.spaced).nonzero()[0].tolist():
                spelling[at] = _spelt(self._lang, ",", "")
        return spelling


@lru_cache(maxsize=1 << 16)
def _spelt(lang: Lang, form: str, lemma: str) -> Spelt:
    return spelt(lang, normalise(form), normalise(lemma))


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


def _strangeness(pattern: Pattern, written: set[str]) -> int:
    """How unlike the written words a wording is, in what `look_up` overlooks."""
    return sum(
        (not part.is_verb and part.form not in written)
        + (bool(part.article) and part.article not in written)
        + (part.gap >= Gap.OBJECT)
        for part in pattern.parts
    )


def built_in_matcher(code: str, max_gap: int = USUAL_GAP) -> Matcher | None:
    """The matcher of a language's own dictionary, if it has one."""
    return _built_in_matcher(code, max_gap)


@cache
def _built_in_matcher(code: str, max_gap: int) -> Matcher | None:
    lang = get_lang(code)
    if lang.dictionary is None:
        return None
    entries = read_entries(lang.dictionary, lang)
    return Matcher(entries, lang, get_lang_class(code)().tokenizer, max_gap)
