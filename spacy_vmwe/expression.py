"""The `Expression` view, and the `vmwes` attributes of docs, spans and tokens."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

from .core.mention import Mention
from .lang import get_lang
from .lang.defaults import Member, is_verbal
from .spans import DEFAULT_KEY, built_in_entry, from_span, get_mentions, read_spans, to_span

if TYPE_CHECKING:
    from .dictionary.entries import Entry

# A smaller group is simply read again for each token.
_LEAST_INDEXED = 16
# For comparing a whole group with its index: how many spans a look-up pays for, how many
# comparisons a new index may make at once, and how many are kept for the start of another loop.
_SPANS_PER_LOOK_UP = 4
_FIRST_COMPARISONS = 16
_KEPT_COMPARISONS = 4


@dataclass(frozen=True, repr=False)
class Expression:
    """A set of tokens with a category. Gold and rule-made expressions may have no score."""

    tokens: tuple[Token, ...]
    #: The same expression as token positions.
    mention: Mention

    @property
    def category(self) -> str:
        return self.mention.category

    @property
    def score(self) -> float | None:
        return self.mention.score

    @property
    def lemma(self) -> str:
        """The dictionary form: "give up" for "gave it up"."""
        if self.mention.lemma:
            return self.mention.lemma
        return get_lang(self._code).dictionary_form(_members(self.tokens), self.category)

    @property
    def verb(self) -> Token | None:
        """The member that carries the predicate. None if the category is not a verbal one."""
        if not is_verbal(self.category):
            return None
        words = [token for token in self.tokens if not token.is_punct] or self.tokens
        return words[get_lang(self._code).verb_place(_members(words), self.category)]

    @property
    def headword(self) -> str:
        """As a dictionary prints it: "pull someone's leg". Without an entry, it is `lemma`."""
        return self.mention.headword or (entry.headword if (entry := self._entry) else self.lemma)

    @property
    def meaning(self) -> str | None:
        """A short English gloss. Several senses are separated by semicolons."""
        return self.mention.meaning or ((entry := self._entry) and entry.meaning) or None

    @property
    def _entry(self) -> "Entry | None":
        """The language's entry, for gold data and for whatever else came without one."""
        from .dictionary.matcher import built_in_matcher

        entry = built_in_entry(self._code, self.mention.headword)
        matcher = built_in_matcher(self._code) if is_verbal(self.category) else None
        return entry or (matcher.look_up(self.tokens) if matcher else None)

    @property
    def _code(self) -> str:
        return self.tokens[0].lang_ or self.tokens[0].vocab.lang or ""

    @property
    def text(self) -> str:
        """The members as written, without the gaps."""
        return " ".join(token.text for token in self.tokens)

    @property
    def span(self) -> Span:
        """The span from the first member to the last, gaps included."""
        return to_span(self.tokens[0].doc, self.mention)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as in JSON Lines output. Offsets count characters of the doc's text."""
        return plain_data(self, [(t.text, t.idx, t.idx + len(t)) for t in self.tokens])

    def __repr__(self) -> str:
        return f"Expression({self.text!r}, {self.category!r}, score={self.score})"


def _members(tokens: Iterable[Token]) -> list[Member]:
    return [Member(t.text, t.lemma_, t.pos_, t.i) for t in tokens]


def plain_data(expression: Any, words: Sequence[tuple[str, int, int]]) -> dict[str, Any]:
    """An `Expression`, or anything with the same fields, given each word's text, start and end."""
    fields = "headword", "meaning", "lemma", "category", "score"
    return {name: getattr(expression, name) for name in fields} | {
        "start": words[0][1],
        "end": words[-1][2],
        "tokens": [{"text": text, "start": start, "end": end} for text, start, end in words],
    }


def expressions(doc: Doc, spans_key: str = DEFAULT_KEY) -> list[Expression]:
    """Read a span group as expressions, in the group's order."""
    return [_view(doc, mention) for mention in get_mentions(doc, spans_key) or ()]


def _view(doc: Doc, mention: Mention) -> Expression:
    return Expression(tuple([doc[i] for i in mention.indices]), mention)


class _TokenIndex:
    """For each token, the places in a group of the spans that have it as a member."""

    def __init__(self, doc: Doc) -> None:
        spans = read_spans(doc, DEFAULT_KEY)
        self._group, self._n_tokens = doc.spans[DEFAULT_KEY], len(doc)
        self._marks = list(map(_mark, spans))
        self._allowance, self._last = _FIRST_COMPARISONS * len(spans), 0
        self._places: dict[int, list[int]] = defaultdict(list)
        for place, span in enumerate(spans):
            for index in from_span(span).indices:
                self._places[index].append(place)

    def places(self, tokens: range) -> list[int]:
        return sorted({place for index in tokens for place in self._places.get(index, ())})

    def still_holds(self, doc: Doc, tokens: range) -> bool:
        """spaCy reports no change to a group, so this compares what linear time allows."""
        group, size = doc.spans[DEFAULT_KEY], len(self._marks)
        if group is not self._group or (len(group), len(doc)) != (size, self._n_tokens):
            return False
        kept = 0 if tokens.start < self._last else _KEPT_COMPARISONS * size
        self._allowance, self._last = self._allowance + _SPANS_PER_LOOK_UP, tokens.start
        places: Iterable[int] = [0, size - 1, *self.places(tokens)]
        if self._allowance - size >= kept:
            self._allowance, places = self._allowance - size, range(size)
        return all(_mark(group[place]) == self._marks[place] for place in places)


def _mark(span: Span) -> tuple[int, ...]:
    return span.start_char, span.end_char, span.kb_id, span.doc[span.start].idx


_INDEXES: WeakKeyDictionary[Doc, _TokenIndex] = WeakKeyDictionary()


def _mentions_near(doc: Doc, tokens: range) -> Iterable[Mention]:
    """In the group's order: those with a member among these tokens, and perhaps a few others."""
    group = doc.spans.get(DEFAULT_KEY)
    if group is None or len(group) < _LEAST_INDEXED:
        spans = read_spans(doc, DEFAULT_KEY)
        return [from_span(s) for s in spans if s.start < tokens.stop and tokens.start < s.end]
    index = _INDEXES.get(doc)
    if index is None or not index.still_holds(doc, tokens):
        index = _INDEXES[doc] = _TokenIndex(doc)
    return [from_span(group[place]) for place in index.places(tokens)]


def _span_expressions(span: Span) -> list[Expression]:
    inside = range(span.start, span.end)
    near = _mentions_near(span.doc, inside)
    return [_view(span.doc, each) for each in near if all(i in inside for i in each.indices)]


def _token_expressions(token: Token) -> list[Expression]:
    near = _mentions_near(token.doc, range(token.i, token.i + 1))
    return [_view(token.doc, each) for each in near if token.i in each.indices]


def _token_headword(token: Token) -> str:
    """Empty outside an expression, like `ent_type_`: spaCy's Matcher raises an error at None."""
    found = _token_expressions(token)
    return found[0].headword if found else ""


Doc.set_extension("vmwes", getter=expressions, force=True)
Span.set_extension("vmwes", getter=_span_expressions, force=True)
Token.set_extension("vmwes", getter=_token_expressions, force=True)
Token.set_extension("vmwe", getter=_token_headword, force=True)
