"""A headword by rule, for an expression in an inflected language that no entry lists."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..core.spelling import normalise, plain
from .defaults import Member

if TYPE_CHECKING:
    from .inflected import Inflected

# In other categories, a pronoun that is written on to the verb is only its object.
_WITH_PRONOUNS = ("IRV", "IReflV", "VID", "IAV", "LS")


def verb_place(lang: "Inflected", members: Sequence[Member], family: str) -> int:
    morphology = lang.morphology

    def verbness(at: int) -> tuple[bool, int, int]:
        member, form = members[at], _form(members[at])
        analysis = lang.analyse(form)
        verb = morphology.verb_of(analysis)
        is_noun = morphology.capitalises_nouns and member.position > 0 and member.form.istitle()
        is_small = form in lang.word_classes.small or form in morphology.separable
        evidence = (verb is not None) + (verb == analysis.base) + (verb == analysis.base != form)
        evidence += 2 * (verb in lang.light_verbs and family != "MVC") - 5 * is_small - 3 * is_noun
        return member.pos in ("VERB", "AUX"), evidence, at if lang.verb_last else -at

    return max(range(len(members)), key=verbness)


def headword(lang: "Inflected", members: Sequence[Member], family: str) -> str:
    classes = lang.word_classes
    members = [member for member in members if any(map(str.isalnum, member.form))] or members
    head = members[verb_place(lang, members, family)]
    verb, attached = _infinitive(lang, head)
    clitics, others, trailing = list(attached) if family in _WITH_PRONOUNS else [], [], ""
    for member in (each for each in members if each is not head):
        form, is_last = _form(member), member is members[-1]
        is_early = member.position < head.position or not lang.has_clitic_cluster
        if form in classes.reflexives or (form in classes.clitics and is_early):
            clitics.append(form)
        elif joined := _with_particle(lang, verb, head, member, family):
            verb = joined
        elif is_last and (base := lang.analyse(form).base) in classes.prepositions:
            # Any article that it holds belongs to the words that follow.
            trailing = f" {base}"
        elif family == "LVC" and len(members) == 2 and not lang.keeps_case:
            others.append(cased(lang, member, _singular(lang, member)))
        else:
            others.append(cased(lang, member, form))
    return lang.cite(verb, list(dict.fromkeys(map(lang.base_form, clitics))), others) + trailing


def cased(lang: "Inflected", member: Member, word: str) -> str:
    """A word in the place of a member, capitalised if dictionaries do so."""
    is_noun = plain(member.form)[:1].isupper() and word not in lang.word_classes.small
    return word.capitalize() if is_noun and lang.morphology.capitalises_nouns else word


def _form(member: Member) -> str:
    return normalise(member.form).strip("-")


def _infinitive(lang: "Inflected", member: Member) -> tuple[str, tuple[str, ...]]:
    """With the pronouns attached to it. A pipeline's lemma settles which verb is meant."""
    analysis, morphology = lang.analyse(_form(member)), lang.morphology
    lemma = normalise(member.lemma).replace("_", "").partition(" ")[0]
    is_known = lemma in (analysis.hosts or analysis.verbs) and morphology.is_verb(lemma)
    verb = lemma if is_known else morphology.verb_of(analysis) or lemma or analysis.base
    return verb, analysis.clitics if verb in analysis.hosts else ()


def _with_particle(lang: "Inflected", verb: str, head: Member, member: Member, family: str) -> str:
    """The separable verb, if the member is its particle."""
    particle = _form(member)
    if particle not in lang.morphology.separable:
        return ""
    if verb.startswith(particle) and not _form(head).startswith(particle):
        return verb
    is_apart = member.position > head.position and not member.form.istitle()
    is_particle = family in ("VPC", "IVPC") or (
        is_apart and lang.morphology.is_verb(particle + verb)
    )
    return (particle + verb) * is_particle


def _singular(lang: "Inflected", noun: Member) -> str:
    form, morphology = _form(noun), lang.morphology
    base = normalise(noun.lemma) if noun.pos == "NOUN" else ""
    base = base or morphology.noun_base(form) or lang.analyse(form).base
    # The library may take the noun for a form of a verb.
    return form if morphology.is_infinitive(base) and len(base) >= len(form) else base
