"""The small words that a phrase's notation and its gaps depend on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

Words = frozenset[str]


def words(text: str) -> Words:
    return frozenset(text.split())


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
