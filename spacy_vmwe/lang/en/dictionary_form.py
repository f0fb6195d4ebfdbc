"""An English expression's words in their base forms and usual order."""

from collections.abc import Sequence

from ...core.spelling import normalise
from ..defaults import Member
from .inflections import noun_lemma, verb_lemma, verb_share
from .word_classes import WORD_CLASSES

_LIGHT_VERBS = {"make", "take", "have", "give", "do", "get", "put", "pay"}


def verb_place(members: Sequence[Member], family: str) -> int:
    forms = [normalise(member.form) for member in members]

    def verbness(at: int) -> int:
        share = verb_share(forms[at]) + 100 * (members[at].pos in ("VERB", "AUX"))
        if family == "LVC":
            return share + 60 * (verb_lemma(forms[at]) in _LIGHT_VERBS) + 50 * (at == 0)
        return share + 95 * (at == 0) - 100 * (at == 0 and share == 0)

    at = max(range(len(members)), key=lambda at: (verbness(at), -at))
    return at if verbness(at) > 0 else 0


def dictionary_form(members: Sequence[Member], family: str) -> str:
    """Only the verb changes, and a light verb's noun: "spill the beans", but "make decision"."""
    forms = [normalise(member.form) for member in members]
    at = verb_place(members, family)
    if at and family == "VID" and members[at].position - members[0].position == at:
        # The idiom has its own subject: "push comes to shove".
        return " ".join(forms)
    verb = verb_lemma(forms[at])
    if verb == forms[at] and members[at].pos == "VERB":
        verb = normalise(members[at].lemma) or verb
    for noun in range(1, len(forms)):
        is_apart = members[noun].position > members[noun - 1].position + 1
        if is_apart and forms[noun - 1] in WORD_CLASSES.indefinite_articles:
            # In "making a few faces", the plural goes with the word in the gap.
            forms[noun] = noun_lemma(forms[noun])
    rest = forms[:at] + forms[at + 1 :]
    return " ".join([verb, *(map(noun_lemma, rest) if family == "LVC" else rest)])
