"""The only code that knows how a span stores an expression.

A span runs from an expression's first token to its last. Its `kb_id`, the one free field that
survives every serialisation, holds the rest: `vmwe|0-4,14-16|0.973|` gives the members' character
ranges from the span's start, then the score. Tab-separated notes may follow: the dictionary form,
where the tokens would not give it; the headword; "ruler" if a ruler made the span; and a user's own
meaning.

Every distinct `kb_id` stays in the string store, so it holds no meaning that the language's
dictionary can give. The span's `id`, which JSON drops, has either kind in one shared string.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, SpanGroup

from .core.errors import VmweError
from .core.mention import Mention
from .lang import get_lang
from .lang.defaults import Member

if TYPE_CHECKING:
    from .dictionary.entries import Entry

DEFAULT_KEY = "vmwe"
_PREFIX = "vmwe|"
_RULER = "ruler"

Ranges = list[tuple[int, int]]


def get_mentions(doc: Doc, spans_key: str = DEFAULT_KEY) -> list[Mention] | None:
    """Read a span group as token positions. None means that the doc is not annotated."""
    if spans_key not in doc.spans:
        return None
    return [from_span(span) for span in read_spans(doc, spans_key)]


def set_mentions(doc: Doc, mentions: Iterable[Mention], spans_key: str = DEFAULT_KEY) -> None:
    """Replace a span group."""
    doc.spans[spans_key] = [to_span(doc, mention) for mention in mentions]


def replace_predictions(doc: Doc, mentions: list[Mention], spans_key: str) -> None:
    """Replace a span group, but for a ruler's matches, which win over the model's."""
    if spans_key in doc.spans:
        ruled = [from_span(span) for span in read_spans(doc, spans_key) if _is_ruled(span)]
        merged = {mention.indices: mention for mention in (*mentions, *ruled)}
        mentions = [merged[indices] for indices in sorted(merged)] if ruled else mentions
    set_mentions(doc, mentions, spans_key)


def _is_ruled(span: Span) -> bool:
    return is_ours(span) and span.kb_id_.split("\t")[2:3] == [_RULER]


def is_ours(span: Span) -> bool:
    """Any other span stands for the contiguous expression that it covers."""
    return span.kb_id_.startswith(_PREFIX)


def to_span(doc: Doc, mention: Mention) -> Span:
    tokens = [doc[i] for i in mention.indices]
    origin = tokens[0].idx
    ranges = ",".join([f"{t.idx - origin}-{t.idx - origin + len(t)}" for t in tokens])
    # Every distinct kb_id stays in the string store, so the score is kept short.
    score = "" if mention.score is None else f"{mention.score:.3f}"
    notes = [mention.lemma, mention.headword, _RULER * mention.by_rule, _own_meaning(doc, mention)]
    kb_id = f"{_PREFIX}{ranges}|{score}|" + "\t".join([note or "" for note in notes]).rstrip("\t")
    bounds, meaning = (tokens[0].i, tokens[-1].i + 1), mention.meaning or ""
    return Span(doc, *bounds, label=mention.category, kb_id=kb_id, span_id=meaning)


def _own_meaning(doc: Doc, mention: Mention) -> str | None:
    entry = mention.meaning and built_in_entry(doc.vocab.lang or "", mention.headword)
    return None if entry and entry.meaning == mention.meaning else mention.meaning


def built_in_entry(code: str, headword: str | None) -> "Entry | None":
    from .dictionary.matcher import built_in_matcher

    return matcher.by_headword.get(headword or "") if (matcher := built_in_matcher(code)) else None


def from_span(span: Span, doc: Doc | None = None) -> Mention:
    """doc: the doc that the span's characters refer to, if that is not the span's own."""
    doc = span.doc if doc is None else doc
    origin, length = span.start_char, span.end_char - span.start_char
    if not is_ours(span):
        return Mention(_members(doc, span, [(origin, origin + length)])[0], span.label_)
    try:
        _, listed, score, notes = span.kb_id_.split("|", 3)
        ranges = [(int(a), int(b)) for a, b in (part.split("-") for part in listed.split(","))]
        number = float(score) if score else None
    except ValueError:
        raise _unreadable(span, f"its kb_id {span.kb_id_!r} is damaged") from None
    if ranges[0][0] != 0 or ranges[-1][1] != length:
        raise _unreadable(span, "its span was resized")
    lemma, headword, maker, meaning, *_ = f"{notes}\t\t\t".split("\t")
    strings: Any = doc.vocab.strings
    if headword and not meaning and span.id in strings:
        meaning = span.id_
    ranges = [(origin + start, origin + end) for start, end in ranges]
    indices, has_grown = _members(doc, span, ranges)
    if has_grown and not lemma:
        lemma = _lemma_before_merging(doc, indices, ranges, span.label_)
    return Mention(
        indices,
        span.label_,
        number,
        lemma or None,
        headword or None,
        meaning or None,
        maker == _RULER,
    )


def _members(doc: Doc, span: Span, ranges: Ranges) -> tuple[tuple[int, ...], bool]:
    """The tokens at these characters, and whether a merge has made one hold more than that."""
    tokens, has_grown = {}, False
    for start, end in ranges:
        if covering := doc.char_span(start, end, alignment_mode="expand"):
            has_grown |= (covering.start_char, covering.end_char) != (start, end)
            tokens.update({token.i: token.is_space for token in covering})
    if not tokens:
        raise _unreadable(span, "it holds no token")
    return tuple(i for i, is_space in tokens.items() if not is_space) or tuple(tokens), has_grown


def _lemma_before_merging(doc: Doc, indices: tuple[int, ...], ranges: Ranges, category: str) -> str:
    members = []
    for token in (doc[i] for i in indices):
        for start, end in ranges:
            if start < token.idx + len(token) and token.idx < end:
                form = token.text[max(start - token.idx, 0) : end - token.idx]
                lemma = token.lemma_ if form == token.text else ""
                members.append(Member(form, lemma, token.pos_, token.i))
    return get_lang(doc.vocab.lang or "").dictionary_form(members, category)


def read_spans(doc: Doc, spans_key: str) -> list[Span]:
    """A group's spans. Retokenizing leaves their token indices stale, so these are mended first."""
    if spans_key not in doc.spans:
        return []
    group = doc.spans[spans_key]
    try:
        spans = list(group)
    except IndexError:
        # spaCy hands out no span that ends past its doc, but a longer doc can hold them all.
        longer = Doc(doc.vocab, words=["_"] * len(doc.text))
        spans = list(SpanGroup(longer).from_bytes(group.to_bytes()))
    for at, span in enumerate(spans):
        if span.doc is not doc or is_stale(span):
            group[at] = spans[at] = _mended(span, doc)
    return spans


def is_stale(span: Span) -> bool:
    if span.start == span.end:
        return False
    first, last = span.doc[span.start], span.doc[span.end - 1]
    return (first.idx, last.idx + len(last)) != (span.start_char, span.end_char)


def _mended(span: Span, doc: Doc) -> Span:
    mended = to_span(doc, from_span(span, doc))
    mended.id, mended.kb_id = span.id, mended.kb_id if is_ours(span) else span.kb_id
    return mended


def _unreadable(span: Span, reason: str) -> VmweError:
    return VmweError(
        f"Cannot read the {span.label_} expression at characters {span.start_char}-"
        f"{span.end_char}: {reason}. Run the component again, or drop that span from its group."
    )
