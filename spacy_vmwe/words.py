"""A batch of docs as flat columns, without whitespace tokens and cut into sentences."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from spacy.attrs import IDS
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from .errors import VmweError
from .mention import Mention

T = TypeVar("T")

_COLUMNS = ["ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "HEAD"]
_COLUMNS += ["SENT_START", "IS_SPACE", "IS_PUNCT"]
_COLUMN_IDS = [IDS[name] for name in _COLUMNS]
_COLUMN_AT = {name: at for at, name in enumerate(_COLUMNS)}
_FULL_STOPS = "".join(Sentencizer.default_punct_chars)
_APOSTROPHES = str.maketrans("’ʼ‘`´“”", "'''''\"\"")
_PROVIDERS = {
    "LEMMA": ("lemmas", "a lemmatizer"),
    "POS": ("parts of speech", "a morphologizer, or a tagger and an attribute_ruler"),
    "TAG": ("fine-grained tags", "a tagger"),
    "MORPH": ("morphological features", "a morphologizer"),
    "DEP": ("a dependency parse", "a parser"),
}


def normalise(word: str) -> str:
    """Fold the differences that never matter here: case, accents' encoding, curly quotes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word).translate(_APOSTROPHES).lower()


class Words:
    """The words of some docs. A word's index counts across the batch and skips whitespace.

    Sentence boundaries come from the docs. Where a doc leaves them unknown, a sentence ends
    at a full stop, a question or exclamation mark, or a blank line.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self._strings = docs[0].vocab.strings
        self._tokens: Any = np.concatenate([doc.to_array(_COLUMN_IDS) for doc in docs])
        self.doc_offsets = np.array([0, *map(len, docs)]).cumsum()
        self.token_rows = (self._tokens[:, _COLUMN_AT["IS_SPACE"]] == 0).nonzero()[0]
        self.skips_tokens = len(self.token_rows) < len(self._tokens)
        self._table = self._tokens[self.token_rows] if self.skips_tokens else self._tokens
        # A finder leaves its encoder's standardised vectors here, for its tagger.
        self.encoded: Any = None
        self._types: dict[str, tuple[list[str], np.ndarray]] = {}

    def __len__(self) -> int:
        return len(self.token_rows)

    def __getitem__(self, attr: str) -> np.ndarray:
        return self._table[:, _COLUMN_AT[attr]]

    def only(self, sentences: np.ndarray) -> tuple["Words", list[int]]:
        """Just these sentences, given in ascending order, and their words' indices here."""
        indices = np.isin(self.sentence_of, sentences, kind="table").nonzero()[0]
        part = Words.__new__(Words)
        part.docs, part.doc_offsets = self.docs, self.doc_offsets
        part._strings, part._tokens, part._types = self._strings, self._tokens, {}
        part.token_rows, part._table = self.token_rows[indices], self._table[indices]
        part.skips_tokens = True
        part.encoded = None if self.encoded is None else self.encoded[indices]
        part.bounds = np.append(0, np.diff(self.bounds)[sentences].cumsum())
        return part, indices.tolist()

    def types(self, attr: str) -> tuple[list[str], np.ndarray]:
        """A column's distinct strings, and each word's place among them."""
        if attr not in self._types:
            column = self[attr]
            ordered = np.sort(column)
            keys = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
            self._types[attr] = self._resolve(keys.tolist()), keys.searchsorted(column)
        return self._types[attr]

    def _resolve(self, keys: Iterable[int]) -> list[str]:
        strings = self._strings
        try:
            return [strings[key] for key in keys]
        except KeyError:
            # The docs of one batch may come from different vocabularies.
            stores: Any = {id(doc.vocab): doc.vocab.strings for doc in self.docs}.values()
            return [next(store[key] for store in stores if key in store) for key in keys]

    def map(self, attr: str, function: Callable[[str], T]) -> list[T]:
        """Apply a function to a column, once for each distinct string."""
        strings, inverse = self.types(attr)
        return np.array(list(map(function, strings)), dtype=object)[inverse].tolist()

    @cached_property
    def bounds(self) -> np.ndarray:
        """Each sentence's first word, followed by the number of words."""
        tokens = self._tokens
        known = tokens[:, _COLUMN_AT["SENT_START"]]
        opens = np.zeros(len(tokens) + 1, dtype=bool)
        opens[:-1] = known == 1
        may_close = tokens[:-1, _COLUMN_AT["IS_PUNCT"]] | tokens[:-1, _COLUMN_AT["IS_SPACE"]]
        unsure = ((known[1:] == 0) & (may_close != 0)).nonzero()[0]
        if len(unsure):
            marks = self._resolve(tokens[unsure, _COLUMN_AT["ORTH"]].tolist())
            opens[unsure + 1] = [_ends_sentence(mark) for mark in marks]
        opens[self.doc_offsets] = True
        starts = opens.nonzero()[0]
        return np.unique(self.token_rows.searchsorted(starts)) if self.skips_tokens else starts

    @cached_property
    def sentence_of(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def sentences(self) -> Iterator[tuple[int, int]]:
        return pairwise(self.bounds.tolist())

    @cached_property
    def heads(self) -> np.ndarray:
        """Each word's head. A root is its own head, as is a word that hangs on whitespace."""
        head_rows = self.token_rows + self["HEAD"].astype(np.int64)
        if not self.skips_tokens:
            return head_rows
        heads = self._word_at[head_rows]
        return np.where(heads < 0, np.arange(len(self)), heads)

    @cached_property
    def _word_at(self) -> np.ndarray:
        word_at = np.full(len(self._tokens), -1)
        word_at[self.token_rows] = np.arange(len(self))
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
        """Stop if the batch lacks an attribute that the model never learned to do without."""
        # A short text may really have no morphology, or only words that a corpus leaves bare.
        missing = [a for a in attrs if a != "MORPH" and a not in optional and not self[a].any()]
        if missing and len(self) and (len(self) > 3 or not self._table[:, 1:6].any()):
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
                if indices := tuple(i for i in found if i >= 0):
                    mentions.append(mention._replace(indices=indices))
        return mentions

    def to_docs(self, mentions: Sequence[Mention]) -> list[list[Mention]]:
        """The inverse of `from_docs`, with each doc's mentions in text order."""
        by_doc: list[list[Mention]] = [[] for _ in self.docs]
        if mentions:
            ordered = sorted(mentions, key=lambda mention: mention.indices)
            first_rows = self.token_rows[[mention.indices[0] for mention in ordered]]
            owners = self.doc_offsets.searchsorted(first_rows, side="right") - 1
            rows, offsets = self.token_rows.tolist(), self.doc_offsets.tolist()
            for (indices, *rest), owner in zip(ordered, owners.tolist()):
                tokens = tuple([rows[i] - offsets[owner] for i in indices])
                by_doc[owner].append(Mention(tokens, *rest))  # type: ignore[arg-type]
        return by_doc


@lru_cache(maxsize=256)
def _ends_sentence(mark: str) -> bool:
    if mark.isspace():
        return mark.count("\n") > 1
    return not mark.strip(_FULL_STOPS)
