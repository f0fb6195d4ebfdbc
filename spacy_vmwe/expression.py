"""The `Expression` view, and the `vmwes` attributes of docs and tokens."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, SpanGroup, Token

from .core.mention import Mention
from .lang import get_lang
from .lang.defaults import Member
from .spans import DEFAULT_KEY, built_in_entry, from_span, get_mentions, read_spans, to_span

if TYPE_CHECKING:
    from .dictionary.entries import Entry

# A smaller group is simply read again for each token.
_LEAST_INDEXED = 16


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
        members = [Member(t.text, t.lemma_, t.pos_, t.i) for t in self.tokens]
        return get_lang(self._code).dictionary_form(members, self.category)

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
        matcher = built_in_matcher(self._code)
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

    def __repr__(self) -> str:
        return f"Expression({self.text!r}, {self.category!r}, score={self.score})"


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
        self.places: dict[int, list[int]] = defaultdict(list)
        for place, span in enumerate(spans):
            for index in from_span(span).indices:
                self.places[index].append(place)

    def still_holds(self, group: SpanGroup, token: Token) -> bool:
        """spaCy reports no change to a group, so this compares what constant time allows."""
        sizes = len(self._marks), self._n_tokens
        if group is not self._group or (len(group), len(token.doc)) != sizes:
            return False
        places = [0, len(group) - 1, *self.places.get(token.i, ())]
        return all(_mark(group[place]) == self._marks[place] for place in places)


def _mark(span: Span) -> tuple[int, ...]:
    return span.start_char, span.end_char, span.kb_id, span.doc[span.start].idx


_INDEXES: WeakKeyDictionary[Doc, _TokenIndex] = WeakKeyDictionary()


def _token_expressions(token: Token) -> list[Expression]:
    doc = token.doc
    group = doc.spans.get(DEFAULT_KEY)
    if group is None or len(group) < _LEAST_INDEXED:
        spans = [span for span in read_spans(doc, DEFAULT_KEY) if span.start <= token.i < span.end]
    else:
        index = _INDEXES.get(doc)
        if index is None or not index.still_holds(group, token):
            index = _INDEXES[doc] = _TokenIndex(doc)
        spans = [group[place] for place in index.places.get(token.i, ())]
    return [_view(doc, each) for each in map(from_span, spans) if token.i in each.indices]


Doc.set_extension("vmwes", getter=expressions, force=True)
Token.set_extension("vmwes", getter=_token_expressions, force=True)
