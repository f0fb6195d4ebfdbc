"""The small words that a phrase's notation and its gaps depend on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

Words = frozenset[str]


def words(text: str) -> Words:
    return frozenset(text.split())


class Person(NamedTuple):
    """What shows that a pronoun such as French "me" refers to its verb's subject."""

    subjects: Words = frozenset()
    #: Endings of a finite verb, for languages that leave the subject out.
    endings: tuple[str, ...] = ()
    #: Whether the pronoun is also reflexive in a command.
    is_addressed: bool = False


def persons(
    always: str, *others: tuple[str, str, str] | tuple[str, str, str, bool]
) -> dict[str, Person | None]:
    """always: pronouns that are never plain objects. others: pronouns, then `Person`'s fields."""
    table: dict[str, Person | None] = dict.fromkeys(always.split())
    for pronouns, subjects, endings, *rest in others:
        person = Person(words(subjects), tuple(endings.split()), *rest)
        table |= dict.fromkeys(pronouns.split(), person)
    return table


@dataclass(frozen=True)
class WordClasses:
    """All are in lower case. With none given, any words may stand in a phrase's gaps."""

    #: In a phrase: what comes before an infinitive, and is not part of it.
    infinitive_markers: Words = frozenset()
    #: In a phrase: slots for a noun phrase, for the subject's possessive and for another's.
    object_slots: Words = frozenset()
    own_slots: Words = frozenset()
    possessive_slots: Words = frozenset()
    #: In a phrase: the subject again, and the words after which it is: "know where one stands".
    subject_slots: Words = frozenset()
    before_subjects: Words = frozenset()
    #: In a phrase: a verb that only leads up to a final slot, as in "give up doing something".
    slot_verbs: Words = frozenset()
    #: Words that stand for each other, each with the one that names its group.
    equivalents: Mapping[str, str] = field(default_factory=dict)
    #: Each possessive, with the subject pronoun that it agrees with, if there is one.
    possessives: Mapping[str, str] = field(default_factory=dict)
    pronouns: Words = frozenset()
    definite_articles: Words = frozenset()
    indefinite_articles: Words = frozenset()
    #: Small words that may follow a verb's object. Some are prepositions as well.
    particles: Words = frozenset()
    prepositions: Words = frozenset()
    #: Prepositions and conjunctions that a noun phrase may hold.
    noun_links: Words = frozenset()
    coordinators: Words = frozenset()
    #: Words that begin a clause.
    clause_words: Words = frozenset()
    relatives: Words = frozenset()
    adverbs: Words = frozenset()
    adverb_endings: tuple[str, ...] = ()
    #: What may come before a phrase's verb: negations and modals.
    preverbs: Words = frozenset()
    passive_auxiliaries: Words = frozenset()
    reflexives: Mapping[str, Person | None] = field(default_factory=dict)
    #: Other words of a phrase that go with its verb, wherever its remaining words are.
    clitics: Words = frozenset()
    #: Contracted and elided words, each with the first word that it stands for.
    contractions: Mapping[str, str] = field(default_factory=dict)
    #: What may come between a clitic and its verb, other than more clitics. Base forms suffice.
    auxiliaries: Words = frozenset()

    def is_adverb(self, form: str) -> bool:
        return form in self.adverbs or form.endswith(self.adverb_endings)

    @cached_property
    def small(self) -> Words:
        """Words that stand for themselves, and for no inflected form."""
        classes = self.articles, self.prepositions, self.pronouns, self.clitics, self.adverbs
        return frozenset().union(*classes, self.reflexives, self.contractions)

    @cached_property
    def articles(self) -> Words:
        return self.definite_articles | self.indefinite_articles

    @cached_property
    def slots(self) -> Words:
        return self.object_slots | self.own_slots | self.possessive_slots

    @cached_property
    def knows_gaps(self) -> bool:
        """Whether a gap's words can be judged, and not just counted."""
        return bool(self.prepositions)
