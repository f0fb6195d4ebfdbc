"""The `vmwe_ruler` component: the user's own phrases, added or blocked."""

import os
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example
from spacy.util import load_config

from ..core.errors import VmweError
from ..core.mention import Mention
from ..core.spelling import normalise
from ..dictionary.index import Phrase, PhraseIndex, tree_breaks
from ..dictionary.phrases import check_entry, read_phrases, split_entry
from ..lang import get_lang
from ..scoring.examples import score_examples
from ..spans import from_span, is_ours, read_spans, to_span
from ..text.batching import annotate_in_batches
from ..text.words import Words

# How far a word may stand from the phrase's longest word, when a parse links the two.
_REACH_IN_TREE = 15


_LISTS = ("phrases", "blocked")
Setting = list[str] | str | None


class _Compiled:
    """Both lists, ready for matching. It is built whole, so threads never see half of it."""

    def __init__(self, nlp: Language, phrases: list[str], blocked: list[str]) -> None:
        self._tokenizer, self._lang = nlp.tokenizer, get_lang(nlp.lang or "")
        split = [[self._split(entry) for entry in each] for each in (phrases, blocked)]
        verbs = sorted({words[0] for each in split for words in each})
        guessed = {form: verb for verb in verbs for form in self._lang.guessed_forms(verb)}
        self._bases = {**guessed, **self._lang.base_forms()}
        keyed = [[tuple(map(self.key, words)) for words in each] for each in split]
        self.added, self.blocked = map(PhraseIndex, keyed)
        self.longest = max(map(len, keyed[0]), default=1)

    def _split(self, entry: str) -> Phrase:
        words = split_entry(entry)[0].split()
        fixed = [word for word in words if normalise(word) not in self._lang.open_slots]
        # Some plain words are split too, such as "gonna".
        tokens = self._tokenizer(" ".join(fixed if len(fixed) > 1 else words))
        return tuple(normalise(token.text) for token in tokens)

    def key(self, word: str) -> str:
        word = normalise(word)
        return self._bases.get(word, word)


class VmweRuler(Pipe):
    """Adds phrases, inflected and with gaps, to what earlier components found; blocks others."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        phrases: Setting,
        blocked: Setting,
        spans_key: str,
        category: str,
        max_gap: int,
    ) -> None:
        if max_gap < 0:
            raise VmweError(f"{name}'s max_gap must be 0 or more, not {max_gap}.")
        self.name, self.spans_key, self.category, self.max_gap = name, spans_key, category, max_gap
        self._nlp, self._settings = nlp, {"phrases": phrases, "blocked": blocked}
        self.phrases: list[str] = []
        self.blocked: list[str] = []
        self._matcher: _Compiled | None = None
        self._file_problems: dict[str, str] = {}
        for kind, source in self._settings.items():
            try:
                entries = _read_file(source) if isinstance(source, str) else source or []
            except VmweError as error:
                # A saved pipeline holds its phrases, whatever has become of their file since.
                self._file_problems[kind] = str(error)
            else:
                self._extend(getattr(self, kind), entries)

    def add_phrases(self, phrases: Iterable[str]) -> None:
        """Find these too. A phrase may end with a tab and its category."""
        self._extend(self.phrases, phrases)

    def block_phrases(self, phrases: Iterable[str]) -> None:
        """Remove the expressions that consist of just these words, in any order."""
        self._extend(self.blocked, phrases)

    def _extend(self, entries: list[str], phrases: Iterable[str]) -> None:
        new = [phrases] if isinstance(phrases, str) else list(phrases)
        for entry in new:
            if problem := check_entry(entry):
                raise VmweError(f"Cannot use the phrase {entry!r:.60}: {problem}.")
        entries += new
        self._matcher = None

    def _require_files(self) -> None:
        for problem in self._file_problems.values():
            raise VmweError(problem)

    def _compiled(self) -> _Compiled:
        if self._matcher is None:
            self._require_files()
            self._matcher = _Compiled(self._nlp, self.phrases, self.blocked)
        return self._matcher

    def _require_last_word(self) -> None:
        """A later model keeps a ruler's matches, but knows nothing of what it blocks."""
        pipes = [pipe for _, pipe in self._nlp.pipeline]
        for pipe in pipes[pipes.index(self) + 1 :] if self in pipes else ():
            if getattr(pipe, "spans_key", None) == self.spans_key and hasattr(pipe, "model"):
                raise VmweError(
                    f"{self.name} cannot block what {pipe.name} finds after it. "  # type: ignore[attr-defined]
                    "Add the ruler last."
                )

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        return annotate_in_batches(self, stream, batch_size)

    def predict(self, docs: list[Doc]) -> list[list[Mention]]:
        """Each doc's matches. One whose phrase names no category has an empty one."""
        matcher = self._compiled()
        if self.blocked:
            self._require_last_word()
        if not docs:
            return []
        words = Words(docs)
        spellings = [words.map(a, matcher.key) for a in ("ORTH", "LEMMA") if words[a].any()]
        heads, relations = words.heads.tolist(), words["DEP"].tolist()
        stops = ((words["IS_PUNCT"] != 0) & np.array(words.map("ORTH", _is_no_stop), bool)).tolist()
        reach = max((self.max_gap + 1) * (matcher.longest - 1), _REACH_IN_TREE)
        matches = []
        for start, end in words.sentences():
            sentence = [spelling[start:end] for spelling in spellings]
            parsed = any(relations[start:end])
            for entry, at in matcher.added.find(
                *sentence, reach=reach, choices=2, ordered=not parsed
            ):
                indices = [start + i for i in at]
                if self._in_order(indices, stops) or (parsed and not tree_breaks(indices, heads)):
                    matches.append((max(at) - min(at) - len(at), indices, entry))
        return words.to_docs(self._tightest(matches))

    def _in_order(self, indices: list[int], stops: list[int]) -> bool:
        return all(
            0 < after - before <= self.max_gap + 1 and not any(stops[before + 1 : after])
            for before, after in pairwise(indices)
        )

    def _tightest(self, matches: list[tuple[int, list[int], int]]) -> list[Mention]:
        """A verb may serve several phrases, but each only once, and no other word two verbs."""
        verb_of: dict[int, int] = {}
        served: set[tuple[int, int]] = set()
        found: dict[tuple[int, ...], Mention] = {}
        for _, (verb, *rest), entry in sorted(matches):
            if (verb, entry) not in served and all(verb_of.get(i, verb) == verb for i in rest):
                served.add((verb, entry))
                verb_of.update(dict.fromkeys(rest, verb))
                phrase, category = split_entry(self.phrases[entry])
                indices = tuple(sorted([verb, *rest]))
                found.setdefault(indices, Mention(indices, category, 1.0, phrase, by_rule=True))
        return list(found.values())

    def set_annotations(self, docs: list[Doc], matches: list[list[Mention]]) -> None:
        for doc, added in zip(docs, matches):
            if self.spans_key not in doc.spans:
                doc.spans[self.spans_key] = []
            if added or self.blocked:
                self._amend(doc, added)

    def _amend(self, doc: Doc, added: list[Mention]) -> None:
        """Spans that are neither matched nor blocked stay exactly as they are."""
        spans = [(from_span(span).indices, span) for span in read_spans(doc, self.spans_key)]
        earlier, new = dict(spans), {}
        for mention in added:
            same = earlier.get(mention.indices)
            if same is None or is_ours(same):
                category = mention.category or (same.label_ if same else self.category)
                span = new[mention.indices] = to_span(doc, mention._replace(category=category))
                span.id = same.id if same else 0
        spans = [pair for pair in spans if pair[0] not in new] + list(new.items())
        spans.sort(key=lambda pair: pair[0])
        allowed = [span for indices, span in spans if not self._is_blocked(doc, indices)]
        group = doc.spans[self.spans_key]
        doc.spans[self.spans_key] = SpanGroup(
            doc, name=group.name, attrs=group.attrs, spans=allowed
        )

    def _is_blocked(self, doc: Doc, indices: tuple[int, ...]) -> bool:
        if not self.blocked:
            return False
        matcher = self._compiled()
        forms = [matcher.key(doc[i].text) for i in indices]
        lemmas = [matcher.key(doc[i].lemma_) for i in indices]
        found = matcher.blocked.find(forms, lemmas, reach=len(indices), choices=2)
        return any(len(at) == len(indices) for _, at in found)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return score_examples(examples, spans_key=self.spans_key)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._require_files()
        lists = {kind: getattr(self, kind) for kind in _LISTS}
        return srsly.json_dumps(lists | {"settings": self._settings}).encode()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "VmweRuler":
        return self._load(srsly.json_loads(bytes_data))

    def _load(self, stored: Any) -> "VmweRuler":
        """Take the saved lists, except where a setting has been given another value since."""
        for kind, setting in self._settings.items():
            if setting in (None, stored.get("settings", self._settings)[kind]):
                self._file_problems.pop(kind, None)
                setattr(self, kind, [])
                self._extend(getattr(self, kind), stored[kind])
        self._require_files()
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / "phrases.json").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "VmweRuler":
        stored: Any = srsly.read_json(Path(path) / "phrases.json")
        config = Path(path).parent / "config.cfg"
        if "settings" not in stored and config.exists():
            # Format 1 recorded the settings only in the pipeline's config.
            stored["settings"] = load_config(config, interpolate=True)["components"][
                Path(path).name
            ]
        return self._load(stored)


def _is_no_stop(form: str) -> bool:
    """A stop inside a sentence belongs to a word, as in "Capt." or "Yahoo!"."""
    return form not in ".!"


def _read_file(path: str) -> list[str]:
    if not os.path.isfile(path):
        raise VmweError(
            f"The ruler found no file {path!r}. Give a file's path, or a list of phrases such as "
            '["give up"].'
        )
    return read_phrases(path)
