"""What holds for a language unless its folder says otherwise."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from .word_classes import WordClasses


class Member(NamedTuple):
    """A word of an expression. `lemma` and `pos` are empty where the pipeline gives none."""

    form: str
    lemma: str
    pos: str
    position: int


class Relations(NamedTuple):
    """The dependency labels of one family of parsers, each list separated by spaces."""

    name: str
    labels: str
    #: The labels of conjuncts, relative_clauses, subjects, objects and particles; of a verb's
    #: modifiers, and its small_modifiers, which count only if they are adverbs or prepositions;
    #: and, where a preposition hangs on its noun, of such case_markers and obliques.
    roles: Mapping[str, str]


# Corpora mix the two versions of Universal Dependencies, so they count as one family.
UNIVERSAL = Relations(
    "Universal Dependencies",
    """acl advcl advmod amod appos aux auxpass case cc ccomp clf compound conj cop csubj csubjpass
    dep det discourse dislocated dobj expl fixed flat foreign goeswith iobj list mark mwe name neg
    nmod nsubj nsubjpass nummod obj obl orphan parataxis punct remnant reparandum ROOT vocative
    xcomp""",
    {
        "conjuncts": "conj",
        "relative_clauses": "acl acl:relcl",
        "subjects": "nsubj nsubj:pass",
        "objects": "obj",
        "particles": "compound:prt",
        "modifiers": "advmod",
        "small_modifiers": "obl",
        "case_markers": "case",
        "obliques": "obl obl:arg",
    },
)


def is_verbal(category: str) -> bool:
    """PARSEME 2.0 also has nominal, adverbial and other idioms, such as NID, AdvID and NV.VID."""
    family = category.partition(".")[0]
    # ID is edition 1.0's name for VID.
    return family in ("VID", "ID") or not (family.endswith("ID") or family in ("NV", "AV"))


class Lang:
    """Subclass this in a language's folder, and put an instance there under the name `LANG`."""

    #: The language's name in English.
    name = ""
    #: The folder of the language's weights, if they are in this package and not in their own.
    weights: Path | None = None
    #: The file of the language's dictionary.
    dictionary: Path | None = None
    #: Failing a dictionary, a list of expressions as a corpus's lemmas spell them, for training.
    word_list: Path | None = None
    #: simplemma's code for the language, if it is not spaCy's.
    simplemma_code = ""
    #: The labels of spaCy's pipelines for the language.
    relations = UNIVERSAL
    #: Words that spaCy's tokenizer parts from their full stop, though it need not end a sentence.
    abbreviations: frozenset[str] = frozenset()
    word_classes = WordClasses()
    #: Particles that name a direction.
    directions: frozenset[str] = frozenset()
    #: Whether dictionaries put a light verb after its noun.
    verb_last = False
    #: Whether an apostrophe changes how spaCy reads a word, depending on its shape.
    elides = False
    #: For a language whose corpora write "far- si" for "farsi": a regular expression for the
    #: pronouns. No other word is written on to a letter, whatever a corpus says of its spaces.
    enclitics = ""
    #: The most words in a gap that a ruler accepts without a parse.
    usual_gap = 4

    def load(self) -> None:
        """Read now whatever matching needs."""
        self.base_forms()

    def base_form(self, form: str) -> str:
        """The likeliest base of a normalised word."""
        return self.base_forms().get(form, form)

    def base_forms(self) -> Mapping[str, str]:
        """The base of each inflected form, for text that has been through no lemmatizer."""
        return {}

    def verb_bases(self, form: str) -> tuple[str, ...]:
        """Every verb that a lower-case word may be a form of. The word itself is among them."""
        return (form,)

    def verb_base(self, form: str) -> str:
        """The verb that someone who wrote this in a phrase meant."""
        return form

    def is_usual_verb(self, form: str) -> bool:
        """Whether a word inside a phrase may well be a verb, as in "push comes to shove"."""
        return False

    def noun_base(self, form: str) -> str | None:
        """What a noun's singular and plural share. None: any word may inflect like a verb."""
        return None

    def verb_place(self, members: Sequence[Member], category: str) -> int:
        """Which member is the verb."""
        places = range(len(members))[:: -1 if self.verb_last else 1]
        return max(places, key=lambda at: (members[at].pos == "VERB", members[at].pos == "AUX"))

    def dictionary_form(self, members: Sequence[Member], category: str) -> str:
        """The words in their base forms and usual order."""
        if not is_verbal(category):
            return " ".join(member.form.lower() for member in members)
        lemmas = [member.lemma or member.form.lower() for member in members]
        verbs = [at for at, member in enumerate(members) if member.pos in ("VERB", "AUX")]
        if len(verbs) == 1 and len(members) == 2 and category.partition(".")[0] == "LVC":
            verb, other = lemmas[verbs[0]], lemmas[1 - verbs[0]]
            return f"{other} {verb}" if self.verb_last else f"{verb} {other}"
        return " ".join(lemmas)
