"""What holds for a language unless its folder says otherwise."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Member(NamedTuple):
    """A word of an expression. `lemma` and `pos` are empty where the pipeline gives none."""

    form: str
    lemma: str
    pos: str
    position: int


class Relations(NamedTuple):
    """What one family of parsers calls the dependency relations that a finder looks for."""

    name: str
    #: Labels that no other family uses, by which its parses are recognised.
    distinctive: str
    conjuncts: str = ""
    relative_clauses: str = ""
    subjects: str = ""
    objects: str = ""
    particles: str = ""
    #: Dependents of a verb that may be its particle, whatever their part of speech.
    modifiers: str = ""
    #: The same, but only if they are adverbs, particles or prepositions.
    small_modifiers: str = ""
    #: Where a preposition hangs on its noun: its own label, and that noun's.
    case_markers: str = ""
    obliques: str = ""


UNIVERSAL = Relations(
    "Universal Dependencies",
    distinctive="obj obl cop flat fixed compound:prt nmod:poss",
    conjuncts="conj",
    relative_clauses="acl acl:relcl",
    subjects="nsubj nsubj:pass",
    objects="obj",
    particles="compound:prt",
    modifiers="advmod",
    small_modifiers="obl",
    case_markers="case",
    obliques="obl obl:arg",
)


class Lang:
    """Subclass this in a language's folder, and put an instance there under the name `LANG`."""

    #: The folder of the language's built-in weights.
    weights: Path | None = None
    #: The labels of spaCy's pipelines for the language.
    relations = UNIVERSAL
    #: Words that spaCy's tokenizer parts from their full stop, though it need not end a sentence.
    abbreviations: frozenset[str] = frozenset()
    #: Words of a phrase that stand for any words, as "someone" does.
    open_slots: frozenset[str] = frozenset()
    #: Particles that name a direction.
    directions: frozenset[str] = frozenset()
    #: Whether the infinitive is written as one word with its particle.
    joins_particles = False
    #: Whether dictionaries put a light verb after its noun.
    verb_last = False

    def base_forms(self) -> Mapping[str, str]:
        """The base of each inflected form, for text that has been through no lemmatizer."""
        return {}

    def guessed_forms(self, verb: str) -> Iterable[str]:
        """How a verb that `base_forms` lacks might be inflected."""
        return ()

    def dictionary_form(self, members: Sequence[Member], category: str) -> str:
        """The words in their base forms and usual order."""
        family = category.partition(".")[0]
        lemmas = [member.lemma or member.form.lower() for member in members]
        verbs = [at for at, member in enumerate(members) if member.pos in ("VERB", "AUX")]
        if len(verbs) == 1 and len(members) == 2:
            verb, other = lemmas[verbs[0]], lemmas[1 - verbs[0]]
            if family in ("VPC", "IVPC") and self.joins_particles:
                form, particle = (members[at].form.lower() for at in (verbs[0], 1 - verbs[0]))
                is_joined = verb.startswith(particle) and not form.startswith(particle)
                return verb.lower() if is_joined else particle + verb.lower()
            if family == "LVC":
                return f"{other} {verb}" if self.verb_last else f"{verb} {other}"
        return " ".join(lemmas)
