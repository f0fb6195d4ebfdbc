"""Tokens that a corpus splits into words and a tokenizer keeps whole, such as "del"."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import normalize

from ..core.mention import Mention
from .sentence import Sentence
from .surface import Range, project, surface

_REFLEXIVE_CATEGORIES = {"IRV", "IReflV"}
_ACCENTS = re.compile(r"[\u0300-\u036f]")
# An open vowel swallows the next, as in "a el". A close one does not: "in i en" is three words.
_HIATUS = re.compile(r"[aeo][aeiou]")


def running_text(sentence: Sentence) -> tuple[str, list[Range]]:
    """`surface`, but a token that the corpus follows with its own words is written only once."""
    text, ranges = surface(sentence)
    moved: list[Range] = []
    pieces, kept, removed = [], 0, 0
    repeats = {repeat.start: repeat for repeat in _repeats(sentence)}
    for word, (start, end) in enumerate(ranges):
        if word < len(moved):
            continue
        repeat = repeats.get(word, (word,))
        moved += [(start - removed, end - removed)] * len(repeat)
        if word in repeats:
            pieces.append(text[kept:end])
            kept = ranges[repeat[-1]][1]
            removed += kept - end
    return "".join(pieces) + text[kept:], moved


def onto_words(
    mentions: Iterable[Mention], token_ranges: Sequence[Range], sentence: Sentence
) -> list[Mention]:
    """Move expressions from the tokens of the `running_text` to the sentence's words.

    A contraction's first word carries it. The others are articles and clitics, which belong to
    an expression that goes on past them (*fait du bruit*), lies within the token (*quejarse*) or
    is reflexive, but not to one that merely ends there (*depende del*, *debe hacerlo*). An
    attached auxiliary only inflects its verb.
    """
    _, word_ranges = running_text(sentence)
    repeats = _repeats(sentence)
    repeated = {repeat.start for repeat in repeats}
    groups = [range(start, end) for start, end, _ in sentence.multiword_tokens]
    followers = {word for group in groups + [each[1:] for each in repeats] for word in group[1:]}
    tags = sentence.column("UPOS")
    auxiliaries = {word for word in followers if tags[word] == "AUX"}
    moved: dict[tuple[tuple[int, ...], str], Mention] = {}
    for mention in mentions:
        tokens = (Mention((token,), "") for token in mention.indices)
        covered = [each.indices for each in project(tokens, token_ranges, word_ranges)]
        covered = [tuple(word for word in words if word not in repeated) for words in covered]
        members = {word for words in covered for word in words}
        if len(covered) > 1:
            if mention.category not in _REFLEXIVE_CATEGORIES:
                members -= followers.intersection(covered[-1][1:])
            members -= auxiliaries.intersection(word for words in covered for word in words[1:])
        if indices := tuple(sorted(members)):
            moved.setdefault((indices, mention.category), mention._replace(indices=indices))
    return list(moved.values())


def _repeats(sentence: Sentence) -> list[range]:
    """Runs such as "del de el", which a corpus has if its range lines were numbered as words."""
    words, found, at = sentence.words, [], 0
    while at < len(words) - 2 and not sentence.multiword_tokens:
        runs = (words[at : at + size] for size in (3, 4))
        size = next((len(run) for run in runs if _fuses(*run)), 1)
        if size > 1:
            found.append(range(at, at + size))
        at += size
    return found


def _fuses(token: str, first: str, *others: str) -> bool:
    """Whether the words spell the token, give or take accents and one of two vowels that meet."""
    rest = "".join(others)
    if not 0 <= len(first) + len(rest) - len(token) <= 1 or not (first + rest).isalpha():
        return False
    if token.isupper():
        rest = rest.lower()
    token, first, rest = map(_unaccented, (token.lower(), first.lower(), rest))
    elides = len(rest) > 1 and token != rest and bool(_HIATUS.fullmatch(first[-1] + rest[0]))
    return token == first + rest or (elides and token == first + rest[1:])


def _unaccented(word: str) -> str:
    return _ACCENTS.sub("", normalize("NFD", word))
