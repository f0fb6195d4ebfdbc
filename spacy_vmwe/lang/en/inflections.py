"""English base forms, for text that has been through no tagger or lemmatizer."""

from functools import cache
from pathlib import Path

from ...core.packed import read_packed

PATH = Path(__file__).with_suffix(".xz")


@cache
def _inflections() -> dict[str, dict]:
    return read_packed(PATH)


def verb_lemma(word: str) -> str:
    if verb_share(word):
        return _inflections()["verbs"].get(word, word)
    # A verb that we have never met may be made from a word that we have: "chickened out".
    stems = (word[:-cut] + ending for cut in range(1, 5) for ending in ("", "e", "y"))
    known = (stem for stem in stems if len(stem) > 2 and stem in _known_bases())
    return next((stem for stem in known if word in regular_forms(stem)), word)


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


def regular_forms(verb: str) -> list[str]:
    """Every way in which a verb that we have never met might be inflected."""
    stems = {verb, verb.removesuffix("e"), verb + verb[-1:]}
    if verb.endswith("y"):
        stems.add(verb[:-1] + "i")
    return [verb + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))]
