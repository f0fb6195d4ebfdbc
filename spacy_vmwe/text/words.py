"""A batch of docs as flat columns, without whitespace tokens and cut into sentences."""

import copy
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from spacy.attrs import IDS
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc

from ..core.errors import VmweError
from ..core.mention import Mention
from ..core.spelling import count_line_breaks, normalise
from ..lang import get_lang
from ..lang.defaults import Member
from .respelling import Respelling, irregular, respell
from .sentences import CLOSERS, STOPS, Splitter

T = TypeVar("T")

_ANNOTATIONS = ["LEMMA", "POS", "TAG", "MORPH", "DEP"]
_COLUMNS = ["ORTH", *_ANNOTATIONS, "HEAD", "SENT_START", "IS_PUNCT", "SPACY"]
_COLUMN_IDS = [IDS[name] for name in _COLUMNS]
_COLUMN_AT = {name: at for at, name in enumerate(_COLUMNS)}
_LEMMA_TO_DEP = slice(_COLUMN_AT["LEMMA"], _COLUMN_AT["DEP"] + 1)
_POS_TO_DEP = slice(_COLUMN_AT["POS"], _LEMMA_TO_DEP.stop)
_PROVIDERS = {
    "LEMMA": ("lemmas", "a lemmatizer"),
    "POS": ("parts of speech", "a morphologizer, or a tagger and an attribute_ruler"),
    "TAG": ("fine-grained tags", "a tagger"),
    "MORPH": ("morphological features", "a morphologizer"),
    "DEP": ("a dependency parse", "a parser"),
}


class Words:
    """The words of some docs. A word's index counts across the batch and skips whitespace.

    A word is mostly one token; `respelling` has the exceptions. Sentence boundaries come from the
    docs and, where those leave them unknown, from `sentences`.

    from_corpus: tolerate a few docs without the annotation that the others have.
    """

    def __init__(self, docs: Sequence[Doc], from_corpus: bool = False) -> None:
        self.docs, self._from_corpus = docs, from_corpus
        self._strings = docs[0].vocab.strings
        self._tokens: Any = np.concatenate([doc.to_array(_COLUMN_IDS) for doc in docs])
        self.doc_offsets = np.array([0, *map(len, docs)]).cumsum()
        #: Each word's token, counted across the batch.
        self.token_rows = np.arange(len(self._tokens))
        self._table, self._are_tokens = self._tokens, True
        #: A vector for each word, if `with_vectors` gave them.
        self.vectors: Any = None
        #: What has been worked out for just these words, by whoever did so.
        self.memo: dict[Any, Any] = {}
        self._types: dict[str, tuple[list[str], np.ndarray]] = {}
        self._new_strings: dict[int, str] = {}
        self._is_main: Any = slice(None)
        self._respelt_rows: set[int] = set()
        self._continuations: dict[int, int] = {}
        forms, form_of = self.types("ORTH")
        # A doc that was loaded into a bare vocabulary has no `is_space`.
        if any(is_space := list(map(str.isspace, forms))):
            self.token_rows = (~np.array(is_space)[form_of]).nonzero()[0]
            self._table, self._are_tokens, self._types = self._tokens[self.token_rows], False, {}
            forms, form_of = self.types("ORTH")
        if odd := irregular(forms):
            self._respell(np.isin(form_of, odd).nonzero()[0].tolist())

    def _respell(self, suspects: list[int]) -> None:
        changes: dict[int, Respelling] = {}
        counts = np.ones(len(self), dtype=np.intp)
        for word, owner in zip(suspects, self.owners(suspects).tolist()):
            row = int(self.token_rows[word])
            if counts[word] and (new := respell(self.docs[owner][row - self.doc_offsets[owner]])):
                changes[word], counts[word] = new, len(new.forms)
                self._respelt_rows.add(row)
                if new.length > 1:
                    counts[word + 1], self._continuations[row] = 0, row + new.length - 1
        if not changes:
            return
        self.token_rows = self.token_rows.repeat(counts)
        self._table, self._are_tokens, self._types = self._table.repeat(counts, axis=0), False, {}
        self._is_main = np.ones(len(self), dtype=bool)
        starts = counts.cumsum() - counts
        for word, new in changes.items():
            for at, (form, lemma) in enumerate(zip(new.forms, new.lemmas)):
                cells = self._table[starts[word] + at]
                if at != new.main:
                    self._is_main[starts[word] + at] = False
                    cells[_POS_TO_DEP] = 0
                cells[0] = self._intern(form)
                cells[1] = cells[1] and self._intern(lemma)
                cells[_COLUMN_AT["IS_PUNCT"]] = not form.strip(STOPS)

    def _intern(self, string: str) -> int:
        """Not into the vocabulary, which prediction must leave as it is."""
        self._new_strings[key := hash_string(string)] = string
        return key

    def owners(self, words: Any) -> np.ndarray:
        """The doc of each of these words."""
        return self.doc_offsets.searchsorted(self.token_rows[words], side="right") - 1

    def docs_with(self, pattern: str, or_respelt: bool = False) -> list[int]:
        """The docs with a word that a pattern is found in, or with a token that is not one word."""
        forms, form_of = self.types("ORTH")
        rows = list(self._respelt_rows) if or_respelt else []
        if pattern and (search := re.compile(pattern, re.MULTILINE).search)("\n".join(forms)):
            rows += self.token_rows[np.array([bool(search(f)) for f in forms])[form_of]].tolist()
        return (
            sorted({*(self.doc_offsets.searchsorted(rows, "right") - 1).tolist()}) if rows else []
        )

    def __len__(self) -> int:
        return len(self.token_rows)

    def __getitem__(self, attr: str) -> np.ndarray:
        return self._table[:, _COLUMN_AT[attr]]

    def with_vectors(self, vectors: Any) -> "Words":
        """The same words, with a vector each for the layers that read them."""
        words = copy.copy(self)
        words.vectors = vectors
        return words

    def only(self, sentences: np.ndarray) -> tuple["Words", list[int]]:
        """Just these sentences, given in ascending order, and their words' indices here."""
        indices = np.isin(self.sentence_of, sentences, kind="table").nonzero()[0]
        part = self.with_vectors(None if self.vectors is None else self.vectors[indices])
        for derived in "sentence_of", "heads", "_word_at", "form_keys":
            vars(part).pop(derived, None)
        part.token_rows, part._table = self.token_rows[indices], self._table[indices]
        part._are_tokens, part._types, part.memo = False, {}, {}
        if not isinstance(self._is_main, slice):
            part._is_main = self._is_main[indices]
        part.bounds = np.append(0, np.diff(self.bounds)[sentences].cumsum())
        return part, indices.tolist()

    def types(self, attr: str) -> tuple[list[str], np.ndarray]:
        """A column's distinct strings, and each word's place among them."""
        if attr not in self._types:
            keys, inverse = np.unique(self[attr], return_inverse=True)
            self._types[attr] = self._resolve(keys.tolist()), inverse
        return self._types[attr]

    def _resolve(self, keys: Iterable[int]) -> list[str]:
        strings = self._strings
        try:
            return [strings[key] for key in keys]
        except KeyError:
            # Some words were respelt, or the docs come from different vocabularies.
            stores: Any = {id(doc.vocab): doc.vocab.strings for doc in self.docs}.values()
            stores = [*stores, self._new_strings]
            return [next(store[key] for store in stores if key in store) for key in keys]

    def map(self, attr: str, function: Callable[[str], T]) -> list[T]:
        """Apply a function to a column, once for each distinct string."""
        strings, inverse = self.types(attr)
        return np.array(list(map(function, strings)), dtype=object)[inverse].tolist()

    @cached_property
    def form_keys(self) -> np.ndarray:
        """A key for each of `types("ORTH")` in its normal form."""
        return np.array(list(map(_form_key, self.types("ORTH")[0])), dtype=np.uint64)

    @cached_property
    def bounds(self) -> np.ndarray:
        """Each sentence's first word, followed by the number of words."""
        opens = np.zeros(len(self) + 1, dtype=bool)
        given = (self._tokens[:, _COLUMN_AT["SENT_START"]] == 1).nonzero()[0]
        opens[self.token_rows.searchsorted(np.concatenate([given, self.doc_offsets]))] = True
        if not self._are_tokens:
            opens[self.token_rows.searchsorted(self._line_starts())] = True
        opens[self._after_names(opens)] = False
        opens[self._after_stops(opens)] = True
        return opens.nonzero()[0]

    def _after_names(self, opens: np.ndarray) -> list[int]:
        """Where a parser began a sentence after a name such as "Yahoo!"."""
        forms, form_of = self.types("ORTH")
        if "!" not in forms:
            return []
        is_cut = (form_of[1:-1] == forms.index("!")) & opens[2:-1] & ~opens[1:-2]
        cuts = (is_cut & (self["DEP"][2:] != 0) & (np.diff(self.token_rows[1:]) == 1)).nonzero()[0]
        ends_at_stop = Splitter.for_vocab(self.docs[0].vocab).ends_at_stop
        inner = [
            at
            for at in cuts.tolist()
            if not ends_at_stop(*(forms[i] for i in form_of[at : at + 3]))
        ]
        return [at + 2 for at in inner if self.owners(at) == self.owners(at + 2)]

    def _after_stops(self, opens: np.ndarray) -> list[int]:
        """The words that follow a sentence's stop, where the docs do not say."""
        forms, form_of = self.types("ORTH")
        is_stop = np.array([form[-1] in STOPS for form in forms], dtype=bool)[form_of[:-1]]
        stops = (is_stop & (self["SENT_START"][1:] == 0) & ~opens[1:-1]).nonzero()[0]
        if not len(stops):
            return []
        splitter, spaced, starts = Splitter.for_vocab(self.docs[0].vocab), self.spaced, []
        at = 0
        for word in stops.tolist():
            if word < at:
                continue
            stop, at = forms[form_of[word]], word + 1
            while not (opens[at] or spaced[at] or forms[form_of[at]].strip(STOPS + CLOSERS)):
                stop, at = stop + forms[form_of[at]], at + 1
            before = forms[form_of[word - 1]] if word else ""
            numbers_an_item = before.isdecimal() and opens[word - 1]
            if opens[at] or numbers_an_item:
                continue
            if splitter.ends_at_stop(before, stop, forms[form_of[at]]):
                starts.append(at)
        return starts

    def _line_starts(self) -> list[int]:
        """The tokens that begin a paragraph, or a line that is no continuation of the last."""
        spaces = (self._word_at < 0).nonzero()[0]
        texts = self._resolve(self._tokens[spaces, 0].tolist())
        breaks = spaces[np.array(list(map(count_line_breaks, texts)), dtype=bool)]
        splitter, rows = Splitter.for_vocab(self.docs[0].vocab), []
        for owner in set((self.doc_offsets.searchsorted(breaks, side="right") - 1).tolist()):
            doc = self.docs[owner]
            starts = doc.to_array("IDX").searchsorted(list(splitter.line_starts(doc.text)))
            rows += (starts + self.doc_offsets[owner]).tolist()
        return rows

    @property
    def spaced(self) -> np.ndarray:
        """Whether white space comes before each word."""
        return np.append(True, (self["SPACY"][:-1] != 0) | (np.diff(self.token_rows) != 1))

    def sentence_starts(self) -> list[list[int]]:
        """For each doc, the tokens that begin its sentences."""
        by_doc: list[list[int]] = [[] for _ in self.docs]
        firsts = self.bounds[:-1]
        owners = self.owners(firsts)
        tokens = self.token_rows[firsts] - self.doc_offsets[owners]
        for owner, token in zip(owners.tolist(), tokens.tolist()):
            by_doc[owner].append(token)
        return by_doc

    @cached_property
    def sentence_of(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def sentences(self) -> Iterator[tuple[int, int]]:
        return pairwise(self.bounds.tolist())

    @cached_property
    def heads(self) -> np.ndarray:
        """Each word's head. A root is its own head, as is a word that hangs on whitespace."""
        head_rows = self.token_rows + self["HEAD"].astype(np.int64)
        if self._are_tokens:
            return head_rows
        if not isinstance(self._is_main, slice):
            head_rows = np.where(self._is_main, head_rows, self.token_rows)
        heads = self._word_at[head_rows]
        return np.where(heads < 0, np.arange(len(self)), heads)

    @cached_property
    def _word_at(self) -> np.ndarray:
        word_at = np.full(len(self._tokens), -1)
        word_at[self.token_rows[self._is_main]] = np.arange(len(self))[self._is_main]
        word_at[list(self._continuations.values())] = word_at[list(self._continuations)]
        return word_at

    def folds(self, n_folds: int) -> np.ndarray:
        """Each sentence's fold. It follows from the words alone, so it is stable across batches."""
        if not len(self):
            return np.zeros(0, dtype=np.intp)
        sums = np.add.reduceat(self["ORTH"], self.bounds[:-1])
        return (sums % np.uint64(n_folds)).astype(np.intp)

    def annotated(self, attrs: Iterable[str]) -> list[str]:
        """Those of the attributes that at least a tenth of the words have."""
        return [attr for attr in attrs if np.count_nonzero(self[attr]) * 10 >= max(len(self), 1)]

    def patchy(self, attrs: Iterable[str]) -> list[str]:
        """Those that many sentences lack altogether, as in a corpus joined from several sources."""
        starts = self.bounds[:-1]
        return [a for a in attrs if np.logical_or.reduceat(self[a] != 0, starts).mean() < 0.95]

    def require(self, attrs: Iterable[str], optional: Collection[str] = ()) -> None:
        """Stop if a doc lacks an attribute that the model never learned to do without."""
        # A short text may really have no morphology, or only words that a corpus leaves bare.
        needed = [_COLUMN_AT[a] for a in attrs if a != "MORPH" and a not in optional]
        if not needed or not len(self):
            return
        edges = [0, len(self)]
        if not self._from_corpus and len(self.docs) > 1:
            edges = np.unique(self.token_rows.searchsorted(self.doc_offsets)).tolist()
        has = np.logical_or.reduceat(self._table[:, : _LEMMA_TO_DEP.stop] != 0, edges[:-1])
        judged = (np.diff(edges) > 3) | ~has[:, _LEMMA_TO_DEP].any(axis=1)
        if missing := [_COLUMNS[at] for at in needed if not has[judged, at].all()]:
            lacks = ", ".join(_PROVIDERS[attr][0] for attr in missing)
            needs = "; ".join(_PROVIDERS[attr][1] for attr in missing)
            raise VmweError(
                f"This model was trained with {lacks}, which the input lacks. Add to the pipeline, "
                f"before it: {needs}. For a model that runs on raw text, train with "
                "`--base PIPELINE` or `--forms-only`."
            )

    def from_docs(self, by_doc: Iterable[Iterable[Mention]]) -> list[Mention]:
        """Renumber each doc's mentions from its tokens to the batch's words."""
        mentions = []
        for offset, doc_mentions in zip(self.doc_offsets.tolist(), by_doc):
            for mention in doc_mentions:
                found = self._word_at[[offset + i for i in mention.indices]].tolist()
                if indices := tuple(dict.fromkeys(i for i in found if i >= 0)):
                    mentions.append(mention._replace(indices=indices))
        return mentions

    def to_docs(self, mentions: Sequence[Mention]) -> list[list[Mention]]:
        """The inverse of `from_docs`, with each doc's mentions in text order."""
        by_doc: list[list[Mention]] = [[] for _ in self.docs]
        if mentions:
            ordered = sorted(mentions, key=lambda mention: mention.indices)
            owners = self.owners([mention.indices[0] for mention in ordered])
            rows, offsets = self.token_rows.tolist(), self.doc_offsets.tolist()
            for mention, owner in zip(ordered, owners.tolist()):
                held = [rows[i] for i in mention.indices]
                if not self._respelt_rows.isdisjoint(held):
                    held = sorted({*held, *(self._continuations.get(row, row) for row in held)})
                    mention = mention._replace(lemma=mention.lemma or self.dictionary_form(mention))
                tokens = tuple([row - offsets[owner] for row in held])
                by_doc[owner].append(Mention(tokens, *mention[1:]))  # type: ignore[arg-type]
        return by_doc

    def dictionary_form(self, mention: Mention) -> str:
        """From these words, which are not always the tokens."""
        cells = {i: self._resolve(self._table[i, :3].tolist()) for i in mention.indices}
        members = [Member(form, lemma, pos, i) for i, (form, lemma, pos) in cells.items()]
        return get_lang(self.docs[0].vocab.lang or "").dictionary_form(members, mention.category)


@lru_cache(maxsize=1 << 16)
def _form_key(form: str) -> int:
    return hash_string(normalise(form))
