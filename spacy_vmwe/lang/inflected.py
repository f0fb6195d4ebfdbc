"""A language whose verbs have many forms, and whose expressions come in many orders."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from ..core.spelling import normalise, plain
from .defaults import Lang, Member, is_verbal
from .morphology import Analysis, Morphology


class Inflected(Lang):
    elides = True
    morphology: Morphology
    #: The reflexive pronoun as dictionaries print it.
    reflexive = ""
    #: Whether an unstressed pronoun must stand beside its verb or that verb's auxiliary.
    has_clitic_cluster = False
    #: Whether a verb's object comes before it as readily as after it.
    has_free_order = False
    #: Whether a light verb's noun keeps its case in a headword.
    keeps_case = False
    #: Verbs that are likelier than any other word of an expression to be its verb.
    light_verbs: frozenset[str] = frozenset()

    def __init__(self) -> None:
        self.dictionary = Path(str(files(type(self).__module__))) / "dictionary.tsv"
        self.analyse = lru_cache(maxsize=1 << 17)(self._analyse)

    def _analyse(self, form: str) -> Analysis:
        # A tokenizer leaves the hyphen of "-il" on it.
        word = form.lstrip("-") or form
        classes = self.word_classes
        if word in classes.small or not word[:1].isalpha():
            verbs = filter(
                None, [self.morphology.homographs.get(word), self.morphology.listed(word)]
            )
            return Analysis(classes.contractions.get(word, word), tuple(verbs))
        return self.morphology.analyse(word)

    def load(self) -> None:
        self.morphology.load()

    def base_form(self, form: str) -> str:
        if form.lstrip("-") in self.word_classes.reflexives:
            return self.reflexive
        return self.analyse(form).base

    def without_partitives(self, phrase: str) -> str:
        """A light verb's wording, with any article of two words as one."""
        return phrase

    def cite(self, verb: str, clitics: list[str], others: list[str]) -> str:
        """An infinitive with its pronouns and other words, in a dictionary's order."""
        words = [*clitics, *others, verb] if self.verb_last else [verb, *clitics, *others]
        return " ".join(words)

    def verb_place(self, members: Sequence[Member], category: str) -> int:
        forms = [normalise(member.form).lstrip("-") for member in members]
        return max(range(len(members)), key=lambda at: self._verbness(members[at], forms[at], at))

    def dictionary_form(self, members: Sequence[Member], category: str) -> str:
        if not is_verbal(category):
            return " ".join(self._cited(each, each.form.lower(), False) for each in members)
        classes, family = self.word_classes, category.partition(".")[0]
        members = [member for member in members if any(map(str.isalnum, member.form))] or members
        forms = [normalise(member.form).lstrip("-") for member in members]
        at = self.verb_place(members, category)
        verb, attached = self._infinitive(members[at], forms[at])
        is_pronominal = family in ("IRV", "IReflV", "VID", "IAV", "LS")
        clitics, others = list(attached) if is_pronominal else [], []
        for member, form in (each for i, each in enumerate(zip(members, forms)) if i != at):
            is_early = member.position < members[at].position or not self.has_clitic_cluster
            if form in classes.reflexives or (form in classes.clitics and is_early):
                clitics.append(form)
            elif form in self.morphology.separable and self._is_particle(member, members, family):
                verb = (
                    verb
                    if verb.startswith(form) and not forms[at].startswith(form)
                    else form + verb
                )
            else:
                others.append(self._cited(member, form, family == "LVC" and len(members) == 2))
        if others and forms[-1] in classes.contractions and at < len(forms) - 1:
            # Its article belongs to the words that follow.
            others[-1] = classes.contractions[forms[-1]]
        clitics = [self.base_form(clitic) for clitic in clitics]
        return self.cite(verb, sorted(set(clitics), key=clitics.index), others)

    def _verbness(self, member: Member, form: str, at: int) -> tuple[bool, int, int]:
        analysis, morphology = self.analyse(form), self.morphology
        verb = morphology.verb_of(analysis)
        is_noun = morphology.capitalises_nouns and member.position > 0 and member.form.istitle()
        is_small = form in self.word_classes.small or form in morphology.separable
        evidence = (verb is not None) + (verb == analysis.base) + 2 * (verb in self.light_verbs)
        evidence += (verb == analysis.base != form) - 5 * is_small - 3 * is_noun
        return member.pos in ("VERB", "AUX"), evidence, at if self.verb_last else -at

    def _infinitive(self, member: Member, form: str) -> tuple[str, tuple[str, ...]]:
        """With the pronouns attached to it. A pipeline's lemma settles which verb is meant."""
        analysis, morphology = self.analyse(form), self.morphology
        lemma = normalise(member.lemma).replace("_", "").partition(" ")[0]
        is_known = lemma in analysis.verbs and morphology.is_verb(lemma)
        is_known = is_known and (not analysis.hosts or lemma in analysis.hosts)
        verb = lemma if is_known else morphology.verb_of(analysis) or lemma or analysis.base
        return verb, analysis.clitics if verb in analysis.hosts else ()

    def _is_particle(self, member: Member, members: Sequence[Member], family: str) -> bool:
        return family in ("VPC", "IVPC") or (member is members[-1] and member.form.islower())

    def _cited(self, member: Member, form: str, is_light_verbs_noun: bool) -> str:
        morphology = self.morphology
        if is_light_verbs_noun and not self.keeps_case:
            base = normalise(member.lemma) if member.pos == "NOUN" else self.analyse(form).base
            form = (
                form
                if not base or (morphology.is_infinitive(base) and len(base) >= len(form))
                else base
            )
        is_noun = plain(member.form)[:1].isupper() and form not in self.word_classes.small
        return form.capitalize() if is_noun and morphology.capitalises_nouns else form
