"""A language whose verbs have many forms, and whose expressions come in many orders."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from .defaults import Lang, Member, is_verbal
from .headwords import cased, headword, verb_place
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

    def __reduce__(self) -> str:
        """Another process finds the language in its folder, and needs none of its caches."""
        return "LANG"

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
        self.morphology.listed("")

    def base_form(self, form: str) -> str:
        if form.lstrip("-") in self.word_classes.reflexives:
            return self.reflexive
        return self.analyse(form).base

    def in_single_words(self, phrase: str, category: str) -> str:
        """A wording, with each slot or article of two words as one."""
        return phrase

    def cite(self, verb: str, clitics: list[str], others: list[str]) -> str:
        """An infinitive with its pronouns and other words, in a dictionary's order."""
        words = [*clitics, *others, verb] if self.verb_last else [verb, *clitics, *others]
        return " ".join(words)

    def verb_place(self, members: Sequence[Member], category: str) -> int:
        return verb_place(self, members, category.partition(".")[0])

    def dictionary_form(self, members: Sequence[Member], category: str) -> str:
        if not is_verbal(category):
            return " ".join(cased(self, each, each.form.lower()) for each in members)
        return headword(self, members, category.partition(".")[0])
