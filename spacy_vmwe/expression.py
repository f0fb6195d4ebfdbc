"""The `Expression` view, and the only code that knows how a span stores one.

A span runs from an expression's first token to its last. Its `kb_id`, the one free field that
survives every serialisation, holds the rest: `vmwe|0-4,14-16|0.973|give up` gives the members'
character ranges from the span's start, then the score and the dictionary form, which may be empty.
"""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

import srsly
from spacy.tokens import Doc, Span, Token

from .dictionary_form import dictionary_form
from .errors import VmweError
from .mention import Mention

DEFAULT_KEY = "vmwe"
_PREFIX = "vmwe|"


@dataclass(frozen=True, repr=False)
class Expression:
    """A set of tokens with a category. Gold and rule-made expressions may have no score."""

    tokens: tuple[Token, ...]
    category: str
    score: float | None = None
    _lemma: str | None = None

    @property
    def lemma(self) -> str:
        """The dictionary form: "give up" for "gave it up"."""
        return self._lemma or dictionary_form(self.tokens, self.category)

    @property
    def text(self) -> str:
        """The members as written, without the gaps."""
        return " ".join(token.text for token in self.tokens)

    @property
    def span(self) -> Span:
        """The span from the first member to the last, gaps included."""
        return _to_span(self.tokens[0].doc, self.mention)

    @property
    def mention(self) -> Mention:
        """The same expression as token positions."""
        return Mention(tuple(t.i for t in self.tokens), self.category, self.score, self._lemma)

    def __repr__(self) -> str:
        return f"Expression({self.text!r}, {self.category!r}, score={self.score})"


def expressions(doc: Doc, spans_key: str = DEFAULT_KEY) -> list[Expression]:
    """Read a span group as expressions, in the group's order."""
    return [_from_span(span) for span in _spans(doc, spans_key)]


def get_mentions(doc: Doc, spans_key: str = DEFAULT_KEY) -> list[Mention] | None:
    """Read a span group as token positions. None means that the doc is not annotated."""
    if spans_key not in doc.spans:
        return None
    return [expression.mention for expression in expressions(doc, spans_key)]


def set_mentions(doc: Doc, mentions: Iterable[Mention], spans_key: str = DEFAULT_KEY) -> None:
    """Replace a span group."""
    doc.spans[spans_key] = [_to_span(doc, mention) for mention in mentions]


def _spans(doc: Doc, spans_key: str) -> list[Span]:
    try:
        return list(doc.spans.get(spans_key, ()))
    except IndexError:
        # After merges, spaCy cannot hand out a span whose stale indices pass the doc's end.
        # The group's stored form still has the characters.
        stored = srsly.msgpack_loads(doc.spans[spans_key].to_bytes())["spans"]
        return [
            cast(Span, doc.char_span(start, end, label, kb_id, alignment_mode="expand"))
            for _, kb_id, label, _, _, start, end in struct.iter_unpack(
                ">QQQllll", b"".join(stored)
            )
        ]


def _to_span(doc: Doc, mention: Mention) -> Span:
    tokens = [doc[i] for i in mention.indices]
    origin = tokens[0].idx
    ranges = ",".join([f"{t.idx - origin}-{t.idx - origin + len(t)}" for t in tokens])
    # Every distinct kb_id stays in the string store, so the score is kept short.
    score = "" if mention.score is None else f"{mention.score:.3f}"
    kb_id = f"{_PREFIX}{ranges}|{score}|{mention.lemma or ''}"
    return Span(doc, tokens[0].i, tokens[-1].i + 1, label=mention.category, kb_id=kb_id)


def _from_span(span: Span) -> Expression:
    origin, length = span.start_char, span.end_char - span.start_char
    if not span.kb_id_.startswith(_PREFIX):
        return Expression(_members(span, [(origin, origin + length)]), span.label_)
    try:
        _, listed, score, lemma = span.kb_id_.split("|", 3)
        ranges = [(int(a), int(b)) for a, b in (part.split("-") for part in listed.split(","))]
        number = float(score) if score else None
    except ValueError:
        raise _unreadable(span, f"its kb_id {span.kb_id_!r} is damaged") from None
    if ranges[0][0] != 0 or ranges[-1][1] != length:
        raise _unreadable(span, "its span was resized")
    members = _members(span, [(origin + start, origin + end) for start, end in ranges])
    return Expression(members, span.label_, number, lemma or None)


def _members(span: Span, ranges: list[tuple[int, int]]) -> tuple[Token, ...]:
    """Find tokens by character, because retokenization leaves a span's token indices stale."""
    tokens: dict[int, Token] = {}
    for start, end in ranges:
        covering = span.doc.char_span(start, end, alignment_mode="expand")
        for token in covering or ():
            tokens[token.i] = token
    if not tokens:
        raise _unreadable(span, "it holds no token")
    for token in tokens.values():
        if any(start <= token.idx and token.idx + len(token) <= end for start, end in ranges):
            continue
        for at, character in enumerate(token.text, token.idx):
            if not character.isspace() and not any(start <= at < end for start, end in ranges):
                raise _unreadable(span, f"one of its words was merged into {token.text!r}")
    words = tuple(token for token in tokens.values() if not token.is_space)
    return words or tuple(tokens.values())


def _unreadable(span: Span, reason: str) -> VmweError:
    return VmweError(
        f"Cannot read the {span.label_} expression at characters {span.start_char}-"
        f"{span.end_char}: {reason}. Run the component again, or drop that span from its group."
    )


def _token_expressions(token: Token) -> list[Expression]:
    start, end = token.idx, token.idx + len(token)
    spans = _spans(token.doc, DEFAULT_KEY)
    near = (_from_span(span) for span in spans if span.start_char < end and start < span.end_char)
    return [expression for expression in near if token in expression.tokens]


Doc.set_extension("vmwes", getter=expressions, force=True)
Token.set_extension("vmwes", getter=_token_expressions, force=True)
