"""English."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ..defaults import Lang, Member, Relations, is_verbal
from . import inflections
from .dictionary_form import dictionary_form, verb_place
from .word_classes import WORD_CLASSES

_ABBREVIATIONS = """
    Capt Cdr Cmdr Col Cpl Det Fr Hon Insp Lt Maj Mlle Mme Mt Mx Pres Pte Pvt Rt Sgt Sr Supt
    Assn Ave Blvd Dept Fig Ft No Rd Univ Vol al approx cf ch dept eq etc fig pp vol
"""
_DIRECTIONS = """
    up down in out on off away back over through across along around round aside apart ahead
    forward forth past
"""


class English(Lang):
    name = "English"
    weights = Path(__file__).parent / "weights"
    abbreviations = frozenset(_ABBREVIATIONS.split())
    dictionary = Path(__file__).parent / "dictionary.tsv"
    word_classes = WORD_CLASSES
    directions = frozenset(_DIRECTIONS.split())
    relations = Relations(
        "spaCy's English",
        """acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj
        csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass
        nummod oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl ROOT
        xcomp""",
        {"relative_clauses": "relcl", "subjects": "nsubjpass", "objects": "dobj"}
        | {"particles": "prt", "modifiers": "prep"},
    )

    def base_forms(self) -> Mapping[str, str]:
        return inflections.base_forms()

    def verb_bases(self, form: str) -> tuple[str, ...]:
        return inflections.verb_bases(form)

    def verb_base(self, form: str) -> str:
        return form if form in inflections.ALSO_BASES else inflections.verb_lemma(form)

    def is_usual_verb(self, form: str) -> bool:
        return inflections.verb_share(form) > 30

    def noun_base(self, form: str) -> str:
        return inflections.noun_stem(form)

    def verb_place(self, members: Sequence[Member], category: str) -> int:
        return verb_place(members, category.partition(".")[0])

    def dictionary_form(self, members: Sequence[Member], category: str) -> str:
        if not is_verbal(category):
            return super().dictionary_form(members, category)
        return dictionary_form(members, category.partition(".")[0])


LANG = English()
