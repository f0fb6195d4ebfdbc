"""Whether a pronoun belongs to a verb, by its place and its person."""

from collections.abc import Sequence
from itertools import islice

from ..lang.inflected import Inflected
from ..lang.word_classes import Person
from .alignment import GOVERNED, MODIFIED, NOT_REFLEXIVE, STRAY, Spelt

_LONGEST_CLUSTER = 6


class Clitics:
    """A `key` is that of a pattern's part, and `at` and `verb` are places among the `words`."""

    def __init__(self, lang: Inflected) -> None:
        self._lang, self._classes = lang, (classes := lang.word_classes)
        elided = {word for word, full in classes.contractions.items() if full in classes.clitics}
        #: The words that may stand between a clitic and its verb.
        self.cluster = {*classes.clitics, *elided, *classes.reflexives, *classes.auxiliaries, "-"}
        self._after_verbs = self.cluster - classes.auxiliaries
        self._before_commands = self.cluster | classes.coordinators

    def departures(self, key: str, words: Sequence[Spelt], at: int, verb: int) -> int | None:
        """None if that word is no such clitic of the verb. It may be the verb's own word."""
        word, reflexives = words[at], self._classes.reflexives
        forms = word.clitics if at == verb else (word.form, *word.clitics)
        if key == self._lang.reflexive:
            pronoun = next((form for form in forms if form in reflexives), None)
        else:
            pronoun = next((f for f in forms if key in (f, self._lang.analyse(f).base)), None)
        if pronoun is None or (placement := self._placement(words, at, verb)) is None:
            return None
        person = reflexives[pronoun] if key == self._lang.reflexive else None
        return placement | NOT_REFLEXIVE * bool(
            person and not self._agrees(person, words, at, verb)
        )

    def _placement(self, words: Sequence[Spelt], at: int, verb: int) -> int | None:
        if at == verb:
            return 0
        if not self._lang.has_clitic_cluster:
            return GOVERNED * (at > 0 and words[at - 1].form in self._classes.prepositions)
        if at < verb:
            is_stray = any(self.cluster.isdisjoint(word.keys) for word in words[at + 1 : verb])
            return STRAY * is_stray if verb - at <= _LONGEST_CLUSTER + 1 else None
        between = {word.form for word in words[verb + 1 : at]}
        is_attached = at - verb <= 3 and not words[at].clitics and between <= self._after_verbs
        return MODIFIED if is_attached else None

    def _agrees(self, person: Person, words: Sequence[Spelt], at: int, verb: int) -> bool:
        """Whether the subject is of that person: "je me trouve", but not "il me trouve"."""
        if person.endings and self._verb_agrees(person, words, at, verb):
            return True
        if person.endings and at < verb:
            return False
        return self._subject_agrees(person, words, at, verb) or (
            person.is_addressed and self._is_command(words, at, verb)
        )

    def _verb_agrees(self, person: Person, words: Sequence[Spelt], at: int, verb: int) -> bool:
        """The finite verb follows a clitic, or else it is the clitic's host or comes earlier."""
        morphology, first = self._lang.morphology, min(at, verb)
        later = (word for word in words[at + 1 : verb + 1] if word.form not in self._classes.small)
        finite: Sequence[Spelt] = [next(later, words[verb])]
        if at >= verb or morphology.is_infinitive(finite[0].form):
            finite = words[max(0, first - _LONGEST_CLUSTER) : verb + 1]
        if any(word.form.partition("-")[0].endswith(person.endings) for word in finite):
            return True
        # In "sin darme cuenta", no verb has a person.
        return at >= verb > 0 and not any(morphology.is_verb(w.noun_key) for w in finite[:-1])

    def _subject_agrees(self, person: Person, words: Sequence[Spelt], at: int, verb: int) -> bool:
        earlier = (words[i].form for i in range(max(at, verb) - 1, -1, -1) if i != at)
        # Many subject pronouns are objects too, so the one before the nearest counts as well.
        nearest = islice(filter(self._classes.pronouns.__contains__, earlier), 2)
        return not person.subjects.isdisjoint([*nearest, _after_verb(words, at, verb)])

    def _is_command(self, words: Sequence[Spelt], at: int, verb: int) -> bool:
        first = min(at, verb)
        before = words[first - 1] if first else None
        if before and not before.obstacle and before.noun_key not in self._before_commands:
            return False
        # Only a negative command has its pronoun first: "ne t'inquiète pas".
        is_in_order = at >= verb or bool(before and before.noun_key in self._classes.clitics)
        return is_in_order and _after_verb(words, at, verb) not in self._classes.pronouns


def _after_verb(words: Sequence[Spelt], at: int, verb: int) -> str:
    """Where an inverted subject stands."""
    after = verb + 1 + (at == verb + 1)
    return words[after].form if after < len(words) else ""
