"""English base forms, for text that has been through no tagger or lemmatizer."""

import re
from functools import cache
from pathlib import Path

from ...core.packed import read_packed
from ..morphology import pairs

PATH = Path(__file__).with_suffix(".xz")

#: Past forms that are verbs in their own right.
ALSO_BASES = frozenset({"lay", "found", "saw", "fell", "wound", "ground", "bore", "bound", "rent"})
_IRREGULAR = """
    arise arose arisen, awake awoke awoken, be am is are was were been being 'm 're, bear bore born
    borne, beat beaten, become became, begin began begun, bend bent, bid bade, bind bound, bite bit
    bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought, build built,
    burn burnt, buy bought, catch caught, choose chose chosen, cling clung, come came, creep crept,
    deal dealt, die dying, dig dug, dive dove, do does did done, draw drew drawn, dream dreamt,
    drink drank drunk, drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feed fed,
    feel felt, fight fought, find found, flee fled, fling flung, fly flew flown, forbid forbade
    forbidden, forget forgot forgotten, forgive forgave forgiven, freeze froze frozen, get got
    gotten, gird girt, give gave given, go goes went gone, grind ground, grow grew grown, hang hung,
    have has had 've 'd, hear heard, hew hewn, hide hid hidden, hold held, keep kept, kneel knelt,
    know knew known, lay laid, lead led, lean leant, leap leapt, learn learnt, leave left, lend
    lent, lie lay lain lying, light lit, lose lost, make made, mean meant, meet met, mistake mistook
    mistaken, mow mown, overcome overcame, partake partook partaken, pay paid, plead pled, prove
    proven, ride rode ridden, ring rang rung, rise rose risen, run ran, saw sawn, say said, see saw
    seen, seek sought, sell sold, send sent, sew sewn, shake shook shaken, shear shorn, shine shone,
    shit shat, shoot shot, show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, sit
    sat, sleep slept, slide slid, sling slung, slink slunk, smell smelt, sneak snuck, sow sown,
    speak spoke spoken, speed sped, spell spelt, spend spent, spill spilt, spin spun, spit spat,
    spoil spoilt, spring sprang sprung, stand stood, stave stove, steal stole stolen, stick stuck,
    sting stung, stink stank stunk, strew strewn, stride strode, strike struck stricken, string
    strung, strive strove striven, swear swore sworn, sweep swept, swell swollen, swim swam swum,
    swing swung, take took taken, teach taught, tear tore torn, tell told, think thought, throw
    threw thrown, tie tying, tread trod trodden, outdo outdid outdone, undertake undertook
    undertaken, undergo underwent undergone, understand understood, vie vying, wake woke woken, wear
    wore worn, weave wove woven, weep wept, win won, wind wound, withdraw withdrew withdrawn,
    withhold withheld, wring wrung, write wrote written
"""
_BASE_OF = pairs(_IRREGULAR)
# "hop" doubles its consonant, so "hoping" cannot be from it.
_MUST_DOUBLE = re.compile(r"(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]")


@cache
def _inflections() -> dict[str, dict]:
    return read_packed(PATH)


def verb_bases(word: str) -> tuple[str, ...]:
    """The word, then each verb, real or not, that would be inflected so."""
    stems = [word, _BASE_OF.get(word) or _inflections()["verbs"].get(word, word)]
    if word.endswith(("ies", "ied")):
        stems.append(word[:-3] + "y")
    if word.endswith("s") and not word.endswith("ss"):
        stems += [word[:-1]] + [word[:-2]] * word.endswith(("ses", "xes", "zes", "hes", "oes"))
    elif word.endswith(("ed", "ing")):
        stem = word[: -2 if word[-1] == "d" else -3]
        stems += [stem] * (not _MUST_DOUBLE.fullmatch(stem)) + [stem + "e"] * (len(stem) > 1)
        stems += [stem[:-1]] * (stem[-1:] == stem[-2:-1] or stem.endswith("ick"))
    return tuple(stem for stem in dict.fromkeys(stems) if len(stem) > 1 or stem == word)


def verb_lemma(word: str) -> str:
    if word in _BASE_OF or word in _inflections()["verbs"]:
        return _BASE_OF.get(word) or _inflections()["verbs"][word]
    # A verb that we have never met may be made from a word that we have: "chickened out".
    known = (stem for stem in verb_bases(word) if len(stem) > 2 and stem in _known_bases())
    return next(known, word)


def noun_stem(word: str) -> str:
    """A key that a singular and its plural share, and that need not be a word."""
    word = noun_lemma(word)
    if word.endswith("s") and not word.endswith(("ss", "'s")) and len(word) > 3:
        return re.sub(r"(?<=[sx])es$|(?<=[cs]h)es$|s$", "", re.sub("ies$", "y", word))
    return word


@cache
def _known_bases() -> set[str]:
    return set(base_forms().values())


def noun_lemma(word: str) -> str:
    return _inflections()["nouns"].get(word, word)


def verb_share(word: str) -> int:
    """How often, in percent, a lower-case form is a verb."""
    return _inflections()["verb_shares"].get(word, 0)


@cache
def base_forms() -> dict[str, str]:
    """One base for each inflected form, the verb's where there is a choice."""
    return {**_inflections()["nouns"], **_inflections()["verbs"]}
