"""Corpora as `.spacy` files that convert back to the cupt they came from."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path

from spacy.tokens import Doc, DocBin, SpanGroup
from spacy.vocab import Vocab

from ..errors import VmweError
from ..expression import DEFAULT_KEY, get_mentions
from ..files import StrPath, atomic_directory, extension, open_bytes
from .cupt import parse_cupt
from .doc_rows import analysis_columns, doc_to_cupt
from .docs import sentence_to_doc
from .sentence import CUPT_COLUMNS, Sentence
from .writing import edited, header_line, with_mentions

#: An empty span group whose attributes hold a sentence's source lines, for all that a Doc cannot
#: hold: comments, multiword tokens, empty nodes, other columns and imperfect trees.
SOURCE_KEY = "cupt_source"
_ANALYSES: list[int | str] = ["LEMMA", "POS", "TAG", "MORPH", "HEAD", "DEP"]


def to_docbin(sentences: Iterable[Sentence], spans_key: str = DEFAULT_KEY) -> DocBin:
    """One Doc a sentence."""
    if spans_key == SOURCE_KEY:
        raise VmweError(f"The span group {SOURCE_KEY!r} is reserved. Choose another key.")
    vocab, docs = Vocab(), DocBin()
    for sentence in sentences:
        doc = sentence_to_doc(vocab, sentence, spans_key=spans_key)
        source = {name: getattr(sentence, name) for name in ("lines", "first_line", "columns")}
        doc.spans[SOURCE_KEY] = SpanGroup(doc, name=SOURCE_KEY, attrs=source)
        docs.add(doc)
    return docs


def write_shards(sentences: Iterable[Sentence], path: StrPath, size: int, spans_key: str) -> None:
    """Write a folder of `.spacy` files, so that only `size` sentences are ever in memory."""
    sentences = iter(sentences)
    with atomic_directory(path, marker="000000.spacy") as folder:
        for number in count():
            if not (docs := to_docbin(islice(sentences, size), spans_key)):
                break
            docs.to_disk(folder / f"{number:06}.spacy")


def read_docbin(path: StrPath, spans_key: str | None = DEFAULT_KEY) -> Iterator[Sentence]:
    """The sentences of a `.spacy` file or a folder of them. A key of None ignores expressions."""
    for number, doc in enumerate(read_docs(path), 1):
        mentions = get_mentions(doc, spans_key) if spans_key else None
        if sentence := _stored_sentence(doc, str(path)):
            if sentence.mentions != (
                mentions and sorted(m._replace(score=None, lemma=None) for m in mentions)
            ):
                sentence = with_mentions(sentence, mentions)
            yield sentence
        else:
            text = "".join(doc_to_cupt(doc, mentions, str(number)))
            # Sentences with no source are numbered as lines by their doc.
            header = f"{header_line(CUPT_COLUMNS)}\n" if number == 1 else ""
            lines = (header + text).splitlines(keepends=True)
            yield from parse_cupt(lines, str(path), number, CUPT_COLUMNS)


def is_docbin(path: StrPath) -> bool:
    return extension(path) == ".spacy" or Path(path).is_dir()


def read_docs(path: StrPath, vocab: Vocab | None = None) -> Iterator[Doc]:
    """The docs of a `.spacy` file or a folder of them. Without `vocab`, each file has its own."""
    shards = sorted(Path(path).rglob("*.spacy")) if Path(path).is_dir() else [path]
    if not shards:
        raise VmweError(f"{path} is a folder with no .spacy file.")
    for shard in shards:
        with open_bytes(shard) as file:
            content = file.read()
        try:
            yield from DocBin().from_bytes(content).get_docs(Vocab() if vocab is None else vocab)
        except (ValueError, KeyError, TypeError, IndexError):
            raise VmweError(f"{shard} is damaged, or is not a .spacy file.") from None


def _stored_sentence(doc: Doc, path: str) -> Sentence | None:
    """The doc's source, with any later changes to its analyses, unless its words have changed."""
    source = doc.spans[SOURCE_KEY].attrs if SOURCE_KEY in doc.spans else None
    if not source:
        return None
    sentence = next(parse_cupt(source["lines"], path, source["first_line"], source["columns"]))
    if sentence.words != [token.text for token in doc]:
        return None
    original = sentence_to_doc(doc.vocab, sentence, spans_key=None)
    if (original.to_array(_ANALYSES) == doc.to_array(_ANALYSES)).all():
        return sentence
    before, now = analysis_columns(list(original)), analysis_columns(list(doc))
    return edited(sentence, {name: now[name] for name in now if now[name] != before[name]})
