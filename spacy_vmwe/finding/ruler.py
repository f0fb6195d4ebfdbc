"""The `vmwe_ruler` component: the user's own phrases, added or blocked."""

import os
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from .. import english
from ..batching import annotate_in_batches
from ..errors import VmweError
from ..expression import get_mentions, set_mentions
from ..matching import Phrase, PhraseIndex, tree_breaks
from ..mention import Mention
from ..scoring.examples import score_examples
from ..words import Words, normalise
from .phrases import check_entry, read_phrases, split_entry

_PLACEHOLDERS = ("someone", "somebody", "something", "sb", "sb.", "sth", "sth.")
_OPEN_SLOTS = {"one's", *_PLACEHOLDERS, *(f"{word}'s" for word in _PLACEHOLDERS)}
# How far a word may stand from the phrase's longest word, when a parse links the two.
_REACH_IN_TREE = 15


class VmweRuler(Pipe):
    """Adds phrases, inflected and with gaps, to what earlier components found; blocks others."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        phrases: list[str] | str,
        blocked: list[str] | str,
        spans_key: str,
        category: str,
        max_gap: int,
    ) -> None:
        if max_gap < 0:
            raise VmweError(f"{name}'s max_gap must be 0 or more, not {max_gap}.")
        self.name, self.spans_key, self.category, self.max_gap = name, spans_key, category, max_gap
        self._tokenizer, self._is_english = nlp.tokenizer, nlp.lang == "en"
        self._clear()
        for source, add in (phrases, self.add_phrases), (blocked, self.block_phrases):
            try:
                add(_read_file(source) if isinstance(source, str) else source)
            except VmweError as error:
                if not isinstance(source, str):
                    raise
                # A saved pipeline holds its phrases, whatever has become of their file since.
                self._file_problem = str(error)

    def _clear(self) -> None:
        self.phrases: list[str] = []
        self.blocked: list[str] = []
        self._file_problem = ""
        self._indexes: tuple[PhraseIndex, PhraseIndex] | None = None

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
        self._indexes = None

    def _require_files(self) -> None:
        if self._file_problem:
            raise VmweError(self._file_problem)

    def _compiled(self) -> tuple[PhraseIndex, PhraseIndex]:
        if self._indexes is None:
            self._require_files()
            split = [
                [self._split(entry) for entry in each] for each in (self.phrases, self.blocked)
            ]
            self._bases: dict[str, str] = {}
            if self._is_english:
                verbs = {words[0] for each in split for words in each}
                new = sorted(verb for verb in verbs if not english.verb_share(verb))
                guessed = {form: verb for verb in new for form in english.regular_forms(verb)}
                self._bases = guessed | english.base_forms()
            added, blocked = ([tuple(map(self._key, words)) for words in each] for each in split)
            self._indexes = PhraseIndex(added), PhraseIndex(blocked)
            self._longest = max(map(len, added), default=1)
        return self._indexes

    def _split(self, entry: str) -> Phrase:
        words = split_entry(entry)[0].split()
        fixed = [word for word in words if normalise(word) not in _OPEN_SLOTS]
        words = fixed if self._is_english and len(fixed) > 1 else words
        # Some plain words are split too, such as "gonna".
        return tuple(normalise(token.text) for token in self._tokenizer(" ".join(words)))

    def _key(self, word: str) -> str:
        word = normalise(word)
        return self._bases.get(word, word)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        return annotate_in_batches(self, stream, batch_size)

    def predict(self, docs: list[Doc]) -> list[list[Mention]]:
        """Each doc's matches. One whose phrase names no category has an empty one."""
        index, _ = self._compiled()
        if not docs:
            return []
        words = Words(docs)
        spellings = [words.map(a, self._key) for a in ("ORTH", "LEMMA") if words[a].any()]
        heads = words.heads.tolist() if words["DEP"].any() else None
        stops = words["IS_PUNCT"].tolist()
        reach = max((self.max_gap + 1) * (self._longest - 1), _REACH_IN_TREE)
        matches = []
        for start, end in words.sentences():
            sentence = [spelling[start:end] for spelling in spellings]
            for entry, at in index.find(*sentence, reach=reach, choices=2, ordered=not heads):
                indices = [start + i for i in at]
                if self._in_order(indices, stops) or (heads and not tree_breaks(indices, heads)):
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
                found.setdefault(indices, Mention(indices, category, 1.0, phrase))
        return list(found.values())

    def set_annotations(self, docs: list[Doc], matches: list[list[Mention]]) -> None:
        for doc, added in zip(docs, matches):
            if not added and not self.blocked and self.spans_key in doc.spans:
                continue
            kept = {m.indices: m for m in get_mentions(doc, self.spans_key) or ()}
            for mention in added:
                earlier = kept[mention.indices].category if mention.indices in kept else ""
                category = mention.category or earlier or self.category
                kept[mention.indices] = mention._replace(category=category)
            allowed = [kept[i] for i in sorted(kept) if not self._is_blocked(doc, i)]
            set_mentions(doc, allowed, self.spans_key)

    def _is_blocked(self, doc: Doc, indices: tuple[int, ...]) -> bool:
        if not self.blocked:
            return False
        forms = [self._key(doc[i].text) for i in indices]
        lemmas = [self._key(doc[i].lemma_) for i in indices]
        found = self._compiled()[1].find(forms, lemmas, reach=len(indices), choices=2)
        return any(len(at) == len(indices) for _, at in found)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return score_examples(examples, spans_key=self.spans_key)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._require_files()
        return srsly.json_dumps({"phrases": self.phrases, "blocked": self.blocked}).encode()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "VmweRuler":
        stored: Any = srsly.json_loads(bytes_data)
        self._clear()
        self.add_phrases(stored["phrases"])
        self.block_phrases(stored["blocked"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / "phrases.json").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "VmweRuler":
        return self.from_bytes((Path(path) / "phrases.json").read_bytes())


def _read_file(path: str) -> list[str]:
    if not os.path.isfile(path):
        raise VmweError(
            f"The ruler found no file {path!r}. Give a file's path, or a list of phrases such as "
            '["give up"].'
        )
    return read_phrases(path)
