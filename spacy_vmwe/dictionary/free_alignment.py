"""Laying a pattern over a sentence in which its words may stand on either side of the verb."""

from collections.abc import Iterator, Sequence

from ..lang.inflected import Inflected
from .alignment import (
    AUXILIARY,
    FRONTED,
    GOVERNED,
    GUESSED_VERB,
    MODIFIED,
    NOT_REFLEXIVE,
    NOUN_LIKE,
    ODD_GAP,
    OTHER_ARTICLE,
    OTHER_NUMBER,
    STRAY,
    Spelt,
)
from .clitics import Clitics
from .free_patterns import POSSESSIVE
from .patterns import Gap, Part, Pattern

_MOST_MODIFIERS = 3
_MOST_OBSTACLES = 3
#: How far a match may reach beyond the gap that is usual.
_FURTHER = 8
_STARTS = (Gap.RUN, Gap.SUBJECT, Gap.CLITIC, Gap.PARTICLE)
_DOUBTS = STRAY | NOT_REFLEXIVE | ODD_GAP | FRONTED | GOVERNED

# Departures, distance from the verb, the parts' places, and determiners that are members.
_Option = tuple[int, int, list[int], list[int]]


class FreeAligner:
    """max_gap: the most words between the verb and another member that is not odd."""

    def __init__(self, lang: Inflected, max_gap: int) -> None:
        self._lang, self._classes, self._max_gap = lang, lang.word_classes, max_gap
        self.reach = max_gap + _FURTHER
        self._clitics, classes = Clitics(lang), self._classes
        self._inflecting = {*classes.prepositions, *classes.auxiliaries, *classes.reflexives}
        self._pronouns = {*classes.pronouns, *classes.reflexives, *classes.clitics}
        fused = {
            word for word, full in classes.contractions.items() if full in classes.prepositions
        }
        self._determiners = {*classes.articles, *classes.possessives, *fused}
        self._determiners -= {*classes.reflexives, *classes.pronouns}

    def __call__(
        self, pattern: Pattern, words: Sequence[Spelt], at: int
    ) -> tuple[list[int], list[int], int] | None:
        """Given its verb's place: each part's place, any other members, and departures."""
        parts, places = pattern.parts, [at]
        others: list[int] = []
        departures, start = self._verb(parts[0], words, at), 1
        while start < len(parts):
            end = start + 1
            while end < len(parts) and parts[end].gap not in _STARTS:
                end += 1
            options = self._options(pattern, parts[start:end], words, at, places)
            if (best := min(options, key=_rank, default=None)) is None:
                return None
            departures, start = departures | best[0], end
            places += best[2]
            others += () if pattern.category.startswith("LVC") else best[3]
        if pattern.category == "VID" and not self._lang.keeps_case:
            departures |= ODD_GAP * bool(departures & (OTHER_ARTICLE | OTHER_NUMBER))
        return places, others, departures | AUXILIARY * self._is_auxiliary(words, places)

    def _is_auxiliary(self, words: Sequence[Spelt], places: list[int]) -> bool:
        """As in "te vas a arrepentir", where the pronoun is the second verb's."""
        verb, lang = places[0], self._lang
        if words[verb].noun_key not in self._classes.auxiliaries or lang.verb_last:
            return False
        for at in range(verb + 1, min(verb + 4, len(words))):
            word = words[at]
            if word.obstacle or (at in places and word.form not in self._clitics.cluster):
                break
            if (
                word.form not in self._clitics.cluster
                and word.form not in self._classes.prepositions
            ):
                return lang.morphology.is_verb(word.hosts[0] if word.hosts else word.noun_key)
        return False

    def _verb(self, part: Part, words: Sequence[Spelt], at: int) -> int:
        word = words[at]
        is_guess = part.key != word.noun_key and part.key not in word.hosts[:1]
        before = words[at - 1] if at else None
        if before is None or before.obstacle:
            return GUESSED_VERB * is_guess
        is_noun = word.is_capitalised and self._lang.morphology.capitalises_nouns
        is_determined = before.form in self._determiners and before.form not in self._pronouns
        return GUESSED_VERB * is_guess | NOUN_LIKE * (is_noun or (is_guess and is_determined))

    def _options(
        self,
        pattern: Pattern,
        run: Sequence[Part],
        words: Sequence[Spelt],
        verb: int,
        taken: list[int],
    ) -> Iterator[_Option]:
        first = run[0]
        is_host = first.gap == Gap.CLITIC and pattern.parts[0].key in words[verb].hosts
        if (
            is_host
            and (found := self._clitics.departures(first.key, words, verb, verb)) is not None
        ):
            yield found, 0, [verb], []
        for at, n_obstacles in self._around(first, words, verb):
            if at in taken or not (chained := self._chain(run, words, at, verb)):
                continue
            departures, places, articles = chained
            size = at - verb - 1 - len(articles[:1]) if at > verb else verb - places[-1] - 1
            departures |= ODD_GAP * bool(n_obstacles or size > self._max_gap)
            if first.gap == Gap.CLITIC:
                found = self._clitics.departures(first.key, words, at, verb)
            elif first.gap == Gap.PARTICLE:
                found = self._particle(words, at, verb)
            elif first.gap in _STARTS:
                found = self._placement(pattern, first, words, at, verb)
                departures |= self._lead_in(first, words, at, verb)
            else:
                found = 0 if at > verb else None
            if found is not None:
                yield departures | found, size, places, articles

    def _around(self, part: Part, words: Sequence[Spelt], verb: int) -> Iterator[tuple[int, int]]:
        """Where a part's word is near the verb, and how many obstacles lie between the two."""
        for side in (
            range(verb + 1, min(len(words), verb + self.reach + 1)),
            range(verb - 1, max(-1, verb - self.reach - 1), -1),
        ):
            n_obstacles = 0
            for at in side:
                word = words[at]
                if part.key in word.keys:
                    yield at, n_obstacles
                n_obstacles += word.obstacle
                if word.obstacle > 1 or n_obstacles > _MOST_OBSTACLES:
                    break

    def _chain(
        self, run: Sequence[Part], words: Sequence[Spelt], at: int, verb: int
    ) -> tuple[int, list[int], list[int]] | None:
        """The run's words in order from `at`, each perhaps after an article and modifiers."""
        departures, places, articles = 0, list[int](), list[int]()
        for part in run:
            start = places[-1] + 1 if places else max(at - _MOST_MODIFIERS - 1, 0)
            if places:
                reach = self._max_gap if part.gap == Gap.OBJECT else _MOST_MODIFIERS
                ahead = range(start, min(len(words), start + reach + 1 + bool(part.article)))
                at = next((i for i in ahead if part.key in words[i].keys and i != verb), -1)
                if at < 0 or any(word.obstacle for word in words[start:at]):
                    return None
                departures |= MODIFIED * (at - start > bool(part.article))
            if part.article:
                departures |= self._article(part, words, range(start, at), verb, articles)
            if words[at].form != part.form and part.gap != Gap.CLITIC:
                if words[at].form in self._classes.small and part.form not in self._classes.small:
                    return None
                departures |= OTHER_NUMBER * (part.form not in self._inflecting)
            places.append(at)
        return departures, places, articles

    def _article(
        self, part: Part, words: Sequence[Spelt], before: range, verb: int, articles: list[int]
    ) -> int:
        for at in reversed(before):
            form = words[at].form
            if at == verb or words[at].obstacle:
                break
            is_owner = part.article == POSSESSIVE and form in self._classes.possessives
            if is_owner or form == part.article:
                articles.append(at)
                return 0
        return OTHER_ARTICLE

    def _lead_in(self, part: Part, words: Sequence[Spelt], at: int, verb: int) -> int:
        """What the words just before a run say of it."""
        classes, departures = self._classes, 0
        for before in range(at - 1, max(at - 3, -1), -1) if part.form not in classes.small else ():
            word = words[before]
            if before == verb or word.obstacle or word.noun_key in classes.noun_links:
                break
            if word.noun_key in classes.prepositions and word.form not in classes.articles:
                return departures | GOVERNED
            if word.form not in self._determiners:
                break
            departures = OTHER_ARTICLE * (not part.article)
        return departures

    def _placement(
        self, pattern: Pattern, part: Part, words: Sequence[Spelt], at: int, verb: int
    ) -> int | None:
        if at < verb:
            # As in "de qué depende".
            is_asked = words[at + 1].form in self._classes.relatives
            if not pattern.has_content and (is_asked or not self._lang.has_free_order):
                return FRONTED if is_asked else None
            is_free = self._lang.has_free_order and pattern.has_content
            return 0 if is_free or part.gap == Gap.SUBJECT else FRONTED
        if pattern.has_content and not pattern.category.startswith("VPC"):
            return 0
        # A lone small word is too common to be trusted far from its verb.
        strays = sum(not w.is_adverb and w.form not in self._pronouns for w in words[verb + 1 : at])
        most = self._lang.has_free_order + 2 * (part.form not in self._classes.small)
        return STRAY * (strays > most)

    def _particle(self, words: Sequence[Spelt], at: int, verb: int) -> int | None:
        classes = self._classes
        if at < verb:
            # Dutch has "op te bellen" and "op wil bellen".
            between = words[at + 1 : verb]
            return 0 if all(w.noun_key in classes.auxiliaries for w in between) else None
        after = words[at + 1] if at + 1 < len(words) else None
        if after is None or after.obstacle or after.form in classes.coordinators:
            return 0
        # A phrase may follow the particle, but "an der Tür" begins with a preposition.
        is_stray = words[at].form in classes.small and after.noun_key not in classes.prepositions
        return STRAY if is_stray else MODIFIED


def _rank(option: _Option) -> tuple[int, bool, int]:
    departures, distance, *_ = option
    return ((departures & _DOUBTS).bit_count(), bool(departures), distance)
