"""Laying a pattern over a sentence: which words are its members, and whether its gaps fit."""

from collections.abc import Sequence
from enum import IntFlag
from typing import NamedTuple

from ..lang import Lang
from .patterns import Gap, Part, Pattern

#: No gap is longer, unless the caller's own limit is.
LONGEST_GAP = 8
_MOST_ADVERBS = 3
_MOST_MODIFIERS = 3


class Departure(IntFlag):
    """How a match differs from its wording. The values are features of saved models."""

    #: A gap that the entry does not foresee.
    ODD_GAP = 1
    FRONTED = 2
    EMPTY_SLOT = 4
    OTHER_ARTICLE = 8
    OTHER_NUMBER = 16
    MODIFIED = 32
    #: The possessive's owner is, or is not, the subject, against what the entry says.
    OTHER_OWNER = 64
    #: The word's likeliest base is not the entry's verb.
    GUESSED_VERB = 128
    #: The verb is capitalised or has an article, as a noun would.
    NOUN_LIKE = 256
    #: A particle or a clitic is not where one stands.
    STRAY = 512
    #: The pronoun is not of the subject's person.
    NOT_REFLEXIVE = 1024
    #: A noun has a preposition that the entry lacks.
    GOVERNED = 2048
    #: The verb seems to be another verb's auxiliary.
    AUXILIARY = 4096


ODD_GAP, FRONTED, EMPTY_SLOT, OTHER_ARTICLE, OTHER_NUMBER, MODIFIED, OTHER_OWNER, *_LATER = map(
    int, Departure
)
GUESSED_VERB, NOUN_LIKE, STRAY, NOT_REFLEXIVE, GOVERNED, AUXILIARY = _LATER


class Spelt(NamedTuple):
    """What the matcher knows about a word of the text."""

    form: str
    verb_keys: tuple[str, ...]
    noun_key: str
    keys: frozenset[str]
    is_adverb: bool
    is_hyphen: bool
    #: 0: may stand in a noun phrase; 1: unusual there; 2: ends it.
    obstacle: int
    #: As in `Analysis`.
    hosts: tuple[str, ...] = ()
    clitics: tuple[str, ...] = ()
    is_capitalised: bool = False


class Aligner:
    """max_gap: the most words in a gap that is not odd."""

    def __init__(self, lang: Lang, max_gap: int) -> None:
        self._classes, self._max_gap = lang.word_classes, max_gap
        self.reach = max(LONGEST_GAP, max_gap + _MOST_MODIFIERS)

    def __call__(
        self, pattern: Pattern, words: Sequence[Spelt], at: int
    ) -> tuple[list[int], list[int], int] | None:
        """Given its first word's place: each part's place, any other members, and departures."""
        parts, places = pattern.parts, [at]
        others: list[int] = []
        first = parts[0]
        departures = OTHER_NUMBER * (not first.is_verb and words[at].form != first.form)
        if first.article or first.gap in (Gap.OWN, Gap.POSSESSIVE):
            before = range(max(0, at - _MOST_MODIFIERS - 1), at)
            if first.article:
                departures |= self._article(first, words, before, others)
            elif not any(words[i].form in self._classes.possessives for i in before):
                return None
        for part in parts[1:]:
            start = at + 1
            for at in range(start, min(len(words), start + self.reach + 1)):
                word = words[at]
                if part.key in word.verb_keys if part.is_verb else part.key == word.noun_key:
                    found = self._gap(pattern, part, words, range(start, at), places, others)
                    if found is not None:
                        break
                if word.obstacle > 1:
                    return None
            else:
                return None
            departures |= found | OTHER_NUMBER * (not part.is_verb and word.form != part.form)
            places.append(at)
        # In "take off-road", the last word belongs to another.
        if at + 2 < len(words) and words[at + 1].is_hyphen and self._classes.knows_gaps:
            return None
        return places, others, departures

    def _gap(
        self,
        pattern: Pattern,
        part: Part,
        words: Sequence[Spelt],
        between: range,
        places: list[int],
        others: list[int],
    ) -> int | None:
        """The gap's departures, or None if it cannot be. Members in it are added to `others`."""
        kind, gap = part.gap, words[between.start : between.stop]
        if not gap and kind <= Gap.OPTIONAL_OBJECT and not part.article:
            return 0
        if kind != Gap.HYPHEN and not self._classes.knows_gaps:
            is_odd = len(gap) > self._max_gap or any(word.obstacle for word in gap)
            return MODIFIED | ODD_GAP * is_odd
        if len(gap) == 1 and gap[0].is_hyphen:
            if kind != Gap.HYPHEN and len(places) == pattern.head + 1:
                return None
            others.append(between.start)
            return 0
        if gap and (gap[0].is_hyphen or (gap[-1].is_hyphen and kind != Gap.MODIFIERS)):
            return None
        if kind == Gap.HYPHEN:
            return None if gap else 0
        if kind == Gap.FRONTING:
            return FRONTED if self._may_front(part, gap, words[between.stop]) else None
        if kind == Gap.ADVERBS:
            if len(gap) <= min(_MOST_ADVERBS, self._max_gap) and all(w.is_adverb for w in gap):
                return 0
            is_short = len(gap) <= _MOST_ADVERBS and not any(w.obstacle for w in gap)
            return ODD_GAP if is_short else None
        if kind == Gap.OBJECT and part.is_verb and self._is_subject(words[places[-1]], gap):
            return 0
        # A hyphen joins two words into one.
        size = len(gap) - 2 * sum(word.is_hyphen for word in gap)
        departures = 0
        if kind in (Gap.OWN, Gap.POSSESSIVE):
            owned = self._possessive(kind, words, between, places[0])
            if owned is None:
                return None
            departures = owned
        elif part.article:
            n_others = len(others)
            departures = self._article(part, words, between, others)
            if len(others) > n_others:
                size -= 1
                size = max(size - _MOST_MODIFIERS, 1) if kind == Gap.OBJECT and size else size
            if pattern.category.startswith("LVC"):
                del others[n_others:]
        elif kind == Gap.MODIFIERS:
            departures = MODIFIED
        if kind == Gap.OBJECT and not size:
            verb = places[min(pattern.head, len(places) - 1)]
            if not (pattern.has_content or self._is_passive(words, verb)):
                return EMPTY_SLOT | ODD_GAP
            departures |= EMPTY_SLOT
        obstacles = sum(word.obstacle for word in gap)
        if obstacles > 2:
            return None
        return departures | ODD_GAP * bool(obstacles or size > self._max_gap)

    def _is_subject(self, before: Spelt, gap: Sequence[Spelt]) -> bool:
        """As in "more than she could chew"."""
        is_pronoun = len(gap) == 1 and gap[0].form in self._classes.pronouns
        return is_pronoun and bool(gap[0].obstacle) and before.form in self._classes.before_subjects

    def _article(self, part: Part, words: Sequence[Spelt], before: range, others: list[int]) -> int:
        is_definite = part.article in self._classes.definite_articles
        wanted = (
            self._classes.definite_articles if is_definite else self._classes.indefinite_articles
        )
        for at in reversed(before):
            if words[at].form in wanted:
                others.append(at)
                return MODIFIED * (at + 1 < before.stop)
            if words[at].obstacle and words[at].form != ",":
                break
        # "Make a decision" takes any determiner or none, but "kick the bucket" does not.
        return OTHER_ARTICLE | ODD_GAP * is_definite

    def _possessive(self, kind: Gap, words: Sequence[Spelt], gap: range, verb: int) -> int | None:
        possessives = self._classes.possessives
        at = next((i for i in reversed(gap) if words[i].form in possessives), None)
        if at is None or gap.stop - at > _MOST_MODIFIERS + 1:
            return None
        owner, subjects = possessives[words[at].form], possessives.values()
        earlier = (words[i].form for i in range(verb - 1, max(verb - LONGEST_GAP, -1), -1))
        subject = next((form for form in earlier if form in subjects), None)
        is_own = owner == subject if subject or not owner else kind == Gap.OWN
        return OTHER_OWNER * (is_own != (kind == Gap.OWN)) | MODIFIED * (at + 1 < gap.stop)

    def _is_passive(self, words: Sequence[Spelt], verb: int) -> bool:
        auxiliaries = self._classes.passive_auxiliaries
        return any(word.form in auxiliaries for word in words[max(0, verb - 3) : verb])

    def _may_front(self, part: Part, gap: Sequence[Spelt], verb: Spelt) -> bool:
        classes = self._classes
        if any(word.form in classes.relatives for word in gap[:2]):
            return True
        is_passive = not gap or any(w.form in classes.passive_auxiliaries for w in gap[-3:])
        # In "the decision the board made", the relative is left out.
        return is_passive or (len(gap) < 5 and not any(word.obstacle for word in gap))
