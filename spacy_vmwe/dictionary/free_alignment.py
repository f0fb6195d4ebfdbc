"""Laying a pattern over a sentence in which its words may stand on either side of the verb."""

from collections.abc import Iterator, Sequence
from itertools import islice

from spacy.lang.lex_attrs import is_punct

from ..core.spelling import normalise
from ..lang.inflected import Inflected
from ..lang.word_classes import Person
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
from .free_patterns import POSSESSIVE
from .patterns import Gap, Part, Pattern

_MOST_MODIFIERS = 3
_MOST_OBSTACLES = 3
#: How far a match may reach beyond the gap that is usual.
_FURTHER = 8
_CLUSTER = 6
_STARTS = (Gap.RUN, Gap.SUBJECT, Gap.CLITIC, Gap.PARTICLE)
_INNER_MARKS, _STOPS = frozenset("'-‐‑%&/"), frozenset(";!?")

# Departures, distance from the verb, the parts' places, and determiners that are members.
_Option = tuple[int, int, list[int], list[int]]


def spelt_freely(lang: Inflected, written: str, lemma: str = "") -> Spelt:
    classes, form = lang.word_classes, normalise(written)
    if not any(map(str.isalnum, form)):
        is_inner = form in _INNER_MARKS or not is_punct(form)
        obstacle = 0 if is_inner else 2 if form in _STOPS else 1
        return Spelt(form, (form,), form, frozenset([form]), False, form in "-‐‑", obstacle)
    # A tokenizer takes Dutch "ver." for an abbreviation, and a corpus may write "far- si".
    base, verbs, hosts, clitics = lang.analyse(form := form.rstrip(".-"))
    form, lemmas = form.lstrip("-"), (normalise(lemma).replace("_", ""),) if lemma else ()
    keys = {form, base, *verbs, *lemmas}
    keys.add(lang.morphology.noun_base(form) or form)
    keys.update(lang.analyse(clitic).base for clitic in clitics)
    if not classes.reflexives.keys().isdisjoint((form, *clitics)):
        keys.add(lang.reflexive)
    return Spelt(
        form,
        verbs + lemmas,
        base,
        frozenset(keys),
        form in classes.adverbs,
        False,
        int(form in classes.clause_words),
        hosts,
        clitics,
        written[:1].isupper() and not written.isupper(),
    )


class FreeAligner:
    """max_gap: the most words between the verb and another member that is not odd."""

    def __init__(self, lang: Inflected, max_gap: int) -> None:
        self._lang, self._classes, self._max_gap = lang, lang.word_classes, max_gap
        classes = self._classes
        self._cluster = {*classes.clitics, *classes.reflexives, *classes.auxiliaries, "-"}
        self._cluster |= {
            word for word, full in classes.contractions.items() if full in classes.clitics
        }
        self._inflecting = {*classes.prepositions, *classes.auxiliaries, *classes.reflexives}
        self._determiners = {*classes.articles, *classes.possessives}
        self._determiners |= {
            w for w, full in classes.contractions.items() if full in classes.prepositions
        }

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
            if word.obstacle or (at in places and word.form not in self._cluster):
                break
            if word.form not in self._cluster and word.form not in self._classes.prepositions:
                return lang.morphology.is_verb(word.hosts[0] if word.hosts else word.noun_key)
        return False

    def _verb(self, part: Part, words: Sequence[Spelt], at: int) -> int:
        word = words[at]
        is_guess = part.key != word.noun_key and part.key not in word.hosts[:1]
        before = words[at - 1] if at else None
        if before is None or before.obstacle:
            return GUESSED_VERB * is_guess
        is_noun = word.is_capitalised and self._lang.morphology.capitalises_nouns
        is_noun = is_noun or (
            is_guess and self._determines(before) and before.form not in self._cluster
        )
        return GUESSED_VERB * is_guess | NOUN_LIKE * is_noun

    def _determines(self, word: Spelt) -> bool:
        is_pronoun = (
            word.form in self._classes.reflexives or word.noun_key in self._classes.pronouns
        )
        return word.form in self._determiners and not is_pronoun

    def _options(
        self,
        pattern: Pattern,
        run: Sequence[Part],
        words: Sequence[Spelt],
        verb: int,
        taken: list[int],
    ) -> Iterator[_Option]:
        first = run[0]
        if first.gap == Gap.CLITIC and pattern.parts[0].key in words[verb].hosts:
            for clitic in words[verb].clitics:
                if self._is_pronoun(first, clitic):
                    yield self._disagreement(first, clitic, words, verb, verb), 0, [verb], []
        for at, n_obstacles in self._around(first, words, verb):
            if at in taken or not (chained := self._chain(run, words, at, verb)):
                continue
            departures, places, articles = chained
            size = at - verb - 1 - len(articles[:1]) if at > verb else verb - places[-1] - 1
            departures |= ODD_GAP * bool(n_obstacles or size > self._max_gap)
            if first.gap == Gap.CLITIC:
                found = self._clitic(first, words, at, verb)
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
        reach = self._max_gap + _FURTHER
        for side in (
            range(verb + 1, min(len(words), verb + reach + 1)),
            range(verb - 1, max(-1, verb - reach - 1), -1),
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
            if not self._determines(word):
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
            is_usual = part.gap == Gap.SUBJECT or (
                self._lang.has_free_order and pattern.has_content
            )
            return 0 if is_usual else FRONTED
        if pattern.has_content and not pattern.category.startswith("VPC"):
            return 0
        # A lone small word is too common to be trusted across other words than these.
        small = self._classes.pronouns, self._classes.reflexives, self._classes.clitics
        between = words[verb + 1 : at]
        strays = sum(not w.is_adverb and not any(w.form in each for each in small) for w in between)
        return STRAY * (
            strays > self._lang.has_free_order + 2 * (part.form not in self._classes.small)
        )

    def _particle(self, words: Sequence[Spelt], at: int, verb: int) -> int | None:
        classes = self._classes
        if at < verb:
            # Dutch has "op te bellen" and "op wil bellen".
            between = words[at + 1 : verb]
            return 0 if all(w.noun_key in classes.auxiliaries for w in between) else None
        after = words[at + 1] if at + 1 < len(words) else None
        if after is None or after.obstacle or after.form in classes.coordinators:
            return 0
        is_ambiguous = words[at].form in classes.small or not classes.auxiliaries
        return (
            MODIFIED
            if after.noun_key in classes.prepositions
            else STRAY
            if is_ambiguous
            else MODIFIED | OTHER_ARTICLE
        )

    def _clitic(self, part: Part, words: Sequence[Spelt], at: int, verb: int) -> int | None:
        word = words[at]
        pronoun = next((p for p in (word.form, *word.clitics) if self._is_pronoun(part, p)), None)
        if pronoun is None:
            return None
        departures = self._disagreement(part, pronoun, words, at, verb)
        between = words[at + 1 : verb] if at < verb else words[verb + 1 : at]
        if not self._lang.has_clitic_cluster:
            return departures | GOVERNED * (
                at > 0 and words[at - 1].form in self._classes.prepositions
            )
        if len(between) > _CLUSTER or (at > verb and (len(between) > 2 or word.clitics)):
            return None
        if at > verb and not all(w.form in self._cluster for w in between):
            return None
        cluster = self._cluster if at < verb else self._cluster - self._classes.auxiliaries
        is_stray = any(cluster.isdisjoint(w.keys) for w in between)
        return departures | STRAY * is_stray | MODIFIED * (at > verb)

    def _is_pronoun(self, part: Part, form: str) -> bool:
        if part.key == self._lang.reflexive:
            return form in self._classes.reflexives
        return part.key in (form, self._lang.analyse(form).base)

    def _disagreement(
        self, part: Part, pronoun: str, words: Sequence[Spelt], at: int, verb: int
    ) -> int:
        person = self._classes.reflexives.get(pronoun) if part.key == self._lang.reflexive else None
        return NOT_REFLEXIVE * (person is not None and not self._agrees(person, words, at, verb))

    def _agrees(self, person: Person, words: Sequence[Spelt], at: int, verb: int) -> bool:
        """Whether the subject is of that person: "je me trouve", but not "il me trouve"."""
        first, pronouns = min(at, verb), self._classes.pronouns
        if person.endings:
            # The finite verb follows a clitic, or else it is the clitic's host or comes earlier.
            later = (w for w in words[at + 1 : verb + 1] if w.form not in self._classes.small)
            finite = [next(later, words[verb])] if at < verb else []
            if not finite or self._lang.morphology.is_infinitive(finite[0].form):
                finite = list(words[max(0, first - _CLUSTER) : verb + 1])
            if any(w.form.partition("-")[0].endswith(person.endings) for w in finite):
                return True
            if at < verb:
                return False
            # In "sin darme cuenta" no verb has a person.
            if first and not any(self._lang.morphology.is_verb(w.noun_key) for w in finite[:-1]):
                return True
        near = [i for i in (verb + 1, verb + 2) if i < len(words) and i != at]
        before = range(max(at, verb) - 1, -1, -1)
        subjects = (
            words[i].form for i in (*before, *near) if i != at and words[i].form in pronouns
        )
        # Many subject pronouns are objects too, so the one before the nearest counts as well.
        if not person.subjects.isdisjoint(
            [*islice(subjects, 2), *(words[i].form for i in near[:1])]
        ):
            return True
        opening = words[max(0, first - 2) : first]
        openers = self._cluster | self._classes.coordinators
        is_opening = not opening or opening[-1].obstacle or opening[-1].noun_key in openers
        has_subject = any(words[i].form in pronouns for i in near[:1])
        is_command = at >= verb or any(w.noun_key in self._classes.clitics for w in opening[-1:])
        return person.is_addressed and bool(is_opening) and is_command and not has_subject


def _rank(option: _Option) -> tuple[int, bool, int]:
    departures, distance, *_ = option
    return (
        (departures & (STRAY | NOT_REFLEXIVE | ODD_GAP | FRONTED | GOVERNED)).bit_count(),
        bool(departures),
        distance,
    )
