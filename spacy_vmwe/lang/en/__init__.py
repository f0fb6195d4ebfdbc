"""English."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..defaults import Lang, Member, Relations
from . import inflections
from .dictionary_form import dictionary_form

_PLACEHOLDERS = ("someone", "somebody", "something", "sb", "sb.", "sth", "sth.")
_ABBREVIATIONS = """
    Capt Cdr Cmdr Col Cpl Det Fr Hon Insp Lt Maj Mlle Mme Mt Mx Pres Pte Pvt Rt Sgt Sr Supt
    Assn Ave Blvd Dept Fig Ft No Rd Univ Vol al approx cf ch dept eq etc fig pp vol
"""
_DIRECTIONS = """
    up down in out on off away back over through across along around round aside apart ahead
    forward forth past
"""


class English(Lang):
    weights = Path(__file__).parent / "weights"
    abbreviations = frozenset(_ABBREVIATIONS.split())
    open_slots = frozenset({"one's", *_PLACEHOLDERS, *(f"{word}'s" for word in _PLACEHOLDERS)})
    directions = frozenset(_DIRECTIONS.split())
    relations = Relations(
        "spaCy's English",
        distinctive="dobj pobj prep prt attr poss relcl acomp auxpass",
        relative_clauses="relcl",
        subjects="nsubjpass",
        objects="dobj",
        particles="prt",
        modifiers="prep",
    )

    def base_forms(self) -> Mapping[str, str]:
        return inflections.base_forms()

    def guessed_forms(self, verb: str) -> Iterable[str]:
        return () if inflections.verb_share(verb) else inflections.regular_forms(verb)

    def dictionary_form(self, members: Sequence[Member], category: str) -> str:
        return dictionary_form(members, category.partition(".")[0])


LANG = English()
