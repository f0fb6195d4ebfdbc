"""A corpus sentence as a spaCy Doc."""

from functools import lru_cache
from typing import Any

from spacy.parts_of_speech import IDS as UNIVERSAL_POS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..spans import DEFAULT_KEY, set_mentions
from .sentence import ABSENT, Sentence
from .surface import spaces, with_own_form


def sentence_to_doc(
    vocab: Vocab, sentence: Sentence, *, spans_key: str | None = DEFAULT_KEY
) -> Doc:
    """One Doc of exactly one sentence. What the corpus lacks is left unset."""
    words = sentence.words
    upos = _values(sentence.column("UPOS"))
    lemmas = _values(sentence.column("LEMMA"))
    features = sentence.column("FEATS")
    annotations: dict[str, Any] = {
        "lemmas": lemmas and [word if word == ABSENT else a for word, a in zip(words, lemmas)],
        "pos": upos and [pos if pos in UNIVERSAL_POS else "" for pos in upos],
        # spaCy takes only universal tags as POS, so any other tag set serves as the fine one.
        "tags": _values(sentence.column("XPOS")) or (upos if _is_foreign(upos) else None),
        "morphs": _values(features) and [_morphology(value) for value in features],
    }
    if tree := _tree(sentence):
        annotations["heads"], annotations["deps"] = tree
    else:
        annotations["sent_starts"] = [True] + [False] * (len(words) - 1)
    doc = Doc(vocab, words=words, spaces=spaces(sentence), **annotations)
    if spans_key is not None and sentence.mentions is not None:
        set_mentions(doc, [with_own_form(m, sentence) for m in sentence.mentions], spans_key)
    return doc


def _values(column: list[str]) -> list[str] | None:
    """A column with spaCy's empty string for absent values, or None if all are absent."""
    if column.count(ABSENT) == len(column):
        return None
    return ["" if value == ABSENT else value for value in column]


def _is_foreign(upos: list[str] | None) -> bool:
    return any(pos not in UNIVERSAL_POS for pos in upos or ())


@lru_cache(maxsize=10_000)
def _morphology(features: str) -> str:
    """Keep the `Name=Value` pairs, which are all that spaCy can store."""
    return "|".join(pair for pair in features.split("|") if pair.count("=") == 1)


def _head(cell: str, part: range, stray: int) -> int:
    """The position that a HEAD cell names, -1 for a root, or `stray` if it names no word."""
    if not cell.isdecimal() or len(cell) >= 10 or int(cell) > len(part):
        return stray
    return part[int(cell) - 1] if int(cell) else -1


def _tree(sentence: Sentence) -> tuple[list[int], list[str]] | None:
    """Heads and relations with one root. Other roots, strays and cycles are hung from it."""
    size = len(sentence.words)
    listed = sentence.column("HEAD")
    heads = [_head(listed[word], part, size) for part in sentence.parts for word in part]
    if not any(0 <= head < size for head in heads) and listed != ["0"]:
        return None
    relations = sentence.column("DEPREL")
    roots = [word for word, head in enumerate(heads) if head == -1]
    root = next((w for w in roots if relations[w].lower() == "root"), roots[0] if roots else None)
    # The number of the walk towards the root that first reached each word.
    reached = [-1] * size
    for start in range(size):
        word = start
        while reached[word] < 0:
            reached[word] = start
            head = heads[word]
            if not 0 <= head < size or reached[head] == start:
                root = word if root is None else root
                heads[word] = root
                break
            word = head
    relations = ["dep" if name.lower() in (ABSENT, "root") else name for name in relations]
    assert root is not None
    relations[root] = "ROOT"
    return heads, relations
