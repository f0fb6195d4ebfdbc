"""A sentence as raw text, and moving expressions between two tokenizations of one text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from ..core.mention import Mention
from ..lang.defaults import is_verbal
from .sentence import Sentence

Range = tuple[int, int]


class _Token(NamedTuple):
    """What is written for one or more words."""

    form: str
    words: list[str]
    misc: str


def surface(sentence: Sentence) -> tuple[str, list[Range]]:
    """The text, with single spaces, and each word's character range in it.

    The words of a multiword token share its range, unless they spell it, as "do" and "n't" do.
    """
    pieces, ranges, at = [], [], 0
    for token, spaced in _spaced_tokens(sentence):
        if "".join(token.words) == token.form:
            for word in token.words:
                ranges.append((at, at + len(word)))
                at += len(word)
        else:
            ranges += [(at, at + len(token.form))] * len(token.words)
            at += len(token.form)
        pieces.append(token.form + " " * spaced)
        at += spaced
    return "".join(pieces), ranges


def spaces(sentence: Sentence) -> list[bool]:
    """Whether a space follows each word. Words that share a range are set apart."""
    _, ranges = surface(sentence)
    return [end != start for (_, end), (start, _) in pairwise(ranges)] + [False]


def with_own_form(mention: Mention, sentence: Sentence) -> Mention:
    """Name a non-verbal expression by its contractions: "pelo menos" for "por o menos"."""
    if is_verbal(mention.category) or mention.meaning or mention.by_rule:
        return mention
    forms = {index: sentence.words[index] for index in mention.indices}
    whole = [t for t in sentence.multiword_tokens if forms.keys() >= {*range(t.start, t.end)}]
    for start, end, row in whole:
        forms |= dict.fromkeys(range(start, end), "") | {start: row[sentence.columns.index("FORM")]}
    form = " ".join(filter(None, forms.values())).lower()
    return mention._replace(lemma=form, headword=form) if whole else mention


def token_ranges(doc: Doc) -> list[Range]:
    return [(start, start + size) for start, size in doc.to_array(["IDX", "LENGTH"]).tolist()]


def project(
    mentions: Iterable[Mention], from_ranges: Sequence[Range], to_ranges: Sequence[Range]
) -> list[Mention]:
    """Give each mention the tokens that overlap its own. Of those that coincide, keep the first."""
    starts = [start for start, _ in to_ranges]
    ends = [end for _, end in to_ranges]
    projected: dict[tuple[tuple[int, ...], str], Mention] = {}
    for mention in mentions:
        overlapping: set[int] = set()
        for index in mention.indices:
            start, end = from_ranges[index]
            overlapping.update(range(bisect_right(ends, start), bisect_left(starts, end)))
        if indices := tuple(sorted(overlapping)):
            projected.setdefault((indices, mention.category), mention._replace(indices=indices))
    return list(projected.values())


def _spaced_tokens(sentence: Sentence) -> Iterable[tuple[_Token, bool]]:
    columns = sentence.columns
    tokens = [_Token(w, [w], misc) for w, misc in zip(sentence.words, sentence.column("MISC"))]
    for start, end, row in reversed(sentence.multiword_tokens):
        misc = row[columns.index("MISC")] if "MISC" in columns else ""
        tokens[start:end] = [_Token(row[columns.index("FORM")], sentence.words[start:end], misc)]
    spaced = _spacing_in(sentence.metadata.get("text", ""), tokens)
    spaced = spaced or ["SpaceAfter=No" not in token.misc for token in tokens]
    spaced[-1] = False
    return zip(tokens, spaced)


def _spacing_in(text: str, tokens: list[_Token]) -> list[bool] | None:
    """Whether white space follows each token in the text, or None if the tokens don't spell it."""
    spaced, at = [], 0
    for token in tokens:
        if token.form.isspace():
            spaced.append(False)
            continue
        if not text.startswith(token.form, at):
            return None
        at = end = at + len(token.form)
        while text[at : at + 1].isspace():
            at += 1
        spaced.append(at > end)
    return spaced if at == len(text) else None
