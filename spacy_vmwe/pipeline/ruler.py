"""The `vmwe_ruler` component: phrases that are matched without judgement, or blocked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import load_config

from ..core.errors import VmweError
from ..core.mention import Mention
from ..core.spelling import normalise
from ..dictionary.entries import Entry
from ..dictionary.lists import PhraseList, Setting
from ..dictionary.matcher import Match, built_in_matcher
from ..lang import get_lang
from ..scoring.examples import score_examples
from ..spans import from_span, is_ours, read_spans, to_span
from ..text.batching import annotate_in_batches
from ..text.words import Words
from . import storage


class VmweRuler(Pipe):
    """Adds phrases, inflected and with gaps, to what earlier components found; blocks others."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        phrases: Setting,
        blocked: Setting,
        dictionary: bool,
        encoding: str,
        spans_key: str,
        category: str,
        max_gap: int | None,
    ) -> None:
        if max_gap is not None and max_gap < 0:
            raise VmweError(f"{name}'s max_gap must be 0 or more, not {max_gap}.")
        self.name, self.spans_key, self.category = name, spans_key, category
        self._nlp, self._lang, self._max_gap = nlp, get_lang(nlp.lang or ""), max_gap
        if dictionary and not self._lang.dictionary:
            raise VmweError(f"There is no built-in dictionary for the language {nlp.lang!r}.")
        self._uses_dictionary = dictionary
        self.phrase_list = PhraseList(nlp, phrases, encoding, max_gap)
        self._blocked = PhraseList(nlp, blocked, encoding)

    @property
    def phrases(self) -> list[str]:
        return [entry.headword for entry in self.phrase_list.entries]

    @property
    def blocked(self) -> list[str]:
        return [entry.headword for entry in self._blocked.entries]

    def add_phrases(self, phrases: Iterable[str]) -> None:
        """Find these too. Each is a line of a phrase list."""
        self.phrase_list.add(phrases)

    def block_phrases(self, phrases: Iterable[str]) -> None:
        """Remove the expressions that consist of just these words, in any order."""
        self._blocked.add(phrases)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        return annotate_in_batches(self, stream, batch_size)

    def predict(self, docs: list[Doc]) -> list[list[Mention]]:
        """Each doc's matches. One whose phrase names no category has an empty one."""
        own = self.phrase_list.matcher
        if self._blocked:
            self._require_last_word()
        if not docs or not len(words := Words(docs)):
            return [[] for _ in docs]
        found = [
            match.mention(1.0)._replace(lemma=match.entry.headword, category=match.entry.category)
            for match in (_tightest(own.find_sure(words)) if own.entries else ())
        ]
        if self._uses_dictionary:
            built_in: Any = built_in_matcher(self._nlp.lang or "", self._max_gap)
            taken = {word for mention in found for word in mention.indices}
            listed = [m for m in built_in.find_sure(words) if taken.isdisjoint(m.indices)]
            found += [match.mention(1.0) for match in _tightest(listed)]
        return words.to_docs([mention._replace(by_rule=True) for mention in found])

    def _require_last_word(self) -> None:
        """A later model keeps a ruler's matches, but knows nothing of what it blocks."""
        pipes: list[Any] = [pipe for _, pipe in self._nlp.pipeline]
        for pipe in pipes[pipes.index(self) + 1 :] if self in pipes else ():
            if getattr(pipe, "spans_key", None) == self.spans_key and hasattr(pipe, "model"):
                raise VmweError(
                    f"{self.name} cannot block what {pipe.name} finds after it. Add the ruler last."
                )

    def set_annotations(self, docs: list[Doc], matches: list[list[Mention]]) -> None:
        for doc, added in zip(docs, matches):
            if self.spans_key not in doc.spans:
                doc.spans[self.spans_key] = []
            if added or self._blocked:
                self._amend(doc, added)

    def _amend(self, doc: Doc, added: list[Mention]) -> None:
        """Spans that no match takes over, and that are not blocked, stay exactly as they are."""
        spans = dict(enumerate(read_spans(doc, self.spans_key)))
        members = {place: from_span(span).indices for place, span in spans.items()}
        holders = defaultdict(list)
        for place, indices in members.items():
            for word in indices:
                holders[word].append(place)
        for mention in added:
            near = {place for word in mention.indices for place in holders[word] if place in spans}
            if any(members[p] == mention.indices and not is_ours(spans[p]) for p in near):
                continue
            core = self._without_articles(doc, mention.indices)
            cores = {p: self._without_articles(doc, members[p]) for p in near if is_ours(spans[p])}
            inner = {p: spans.pop(p) for p in sorted(cores) if cores[p] <= core}
            same = next((span for p, span in inner.items() if cores[p] == core), None)
            place = len(members)
            spans[place], members[place] = self._span(doc, mention, same), mention.indices
        kept = [p for p in sorted(spans, key=members.__getitem__) if not self._blocks(spans[p])]
        old = doc.spans[self.spans_key]
        new = SpanGroup(doc, name=old.name, attrs=old.attrs, spans=[spans[p] for p in kept])
        doc.spans[self.spans_key] = new

    def _span(self, doc: Doc, mention: Mention, same: Span | None) -> Span:
        """same: what an earlier component found on these words. It fills in what a phrase lacks."""
        category = mention.category or (same.label_ if same else self.category)
        span = to_span(doc, mention._replace(category=category))
        span.id = span.id or (same.id if same else 0)
        return span

    def _without_articles(self, doc: Doc, indices: tuple[int, ...]) -> set[int]:
        articles = self._lang.word_classes.articles
        return {i for i in indices if normalise(doc[i].text) not in articles}

    def _blocks(self, span: Span) -> bool:
        if not self._blocked:
            return False
        matcher, mention = self._blocked.matcher, from_span(span)
        tokens = [span.doc[i] for i in mention.indices]
        return mention.headword in matcher.by_headword or matcher.look_up(tokens) is not None

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return score_examples(examples, spans_key=self.spans_key)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        lists = {"phrases": self.phrase_list.stored(), "blocked": self._blocked.stored()}
        return srsly.json_dumps({"format": storage.FORMAT, **lists}).encode()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "VmweRuler":
        return self._load(bytes_data, {})

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / "phrases.json").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "VmweRuler":
        file, config = Path(path) / "phrases.json", Path(path).parent / "config.cfg"
        components = load_config(config, interpolate=True)["components"] if config.exists() else {}
        saved = file.read_bytes() if file.exists() else None
        return self._load(saved, components.get(Path(path).name, {}))

    def _load(self, saved: bytes | None, settings: dict[str, Any]) -> "VmweRuler":
        """settings: those of the saved pipeline's config, where format 1 kept its only record."""
        stored = storage.read_json(self.name, "phrases.json", saved, {"phrases", "blocked"})
        for kind, phrases in ("phrases", self.phrase_list), ("blocked", self._blocked):
            if "format" not in stored:
                stored[kind] = {"entries": list(map(_entry_of_format_1, stored[kind]))}
                stored[kind] |= {"setting": settings[kind]} if kind in settings else {}
            phrases.restore(stored[kind])
        return self


def _entry_of_format_1(line: str) -> Entry:
    """It had no notation."""
    phrase, _, category = line.strip().partition("\t")
    return Entry(" ".join(phrase.split()), category.strip(), is_literal=True)


def _tightest(matches: list[Match]) -> list[Match]:
    """A verb may serve several phrases, but each only once, and no other word two verbs.

    A match that lies within a longer one gives way to it.
    """

    def rank(match: Match) -> tuple:
        gap = match.indices[-1] - match.indices[0] + 1 - len(match.indices)
        return -len(match.pattern.parts), gap, match.departures, match.indices

    verb_of: dict[int, int] = {}
    by_verb: dict[int, list[Match]] = defaultdict(list)
    for match in sorted(matches, key=rank):
        own = set(match.indices)
        is_served = any(
            other.entry is match.entry or own.issubset(other.indices)
            for other in by_verb[match.verb]
        )
        rest = own - {match.verb}
        if not is_served and all(verb_of.get(word, match.verb) == match.verb for word in rest):
            by_verb[match.verb].append(match)
            verb_of.update(dict.fromkeys(rest, match.verb))
    return [match for taken in by_verb.values() for match in taken]
