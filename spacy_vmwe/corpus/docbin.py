"""Corpora as `.spacy` files that convert back to the cupt they came from."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path

from spacy.tokens import Doc, DocBin, SpanGroup
from spacy.vocab import Vocab

from ..core.errors import VmweError
from ..core.files import StrPath, atomic_directory, extension, open_bytes, shards
from ..core.ownership import FolderKind
from ..spans import DEFAULT_KEY, get_mentions
from .cupt import parse_cupt
from .doc_rows import analysis_columns, doc_to_cupt
from .docs import sentence_to_doc
from .sentence import CUPT_COLUMNS, Sentence
from .writing import edited, header_line, with_mentions

#: An empty span group whose attributes hold a sentence's source lines, for all that a Doc cannot
#: hold: comments, multiword tokens, empty nodes, other columns and imperfect trees.
SOURCE_KEY = "cupt_source"
_ANALYSES: list[int | str] = ["LEMMA", "POS", "TAG", "MORPH", "HEAD", "DEP"]


def to_docbin(corpus: Iterable[Sentence | Doc], spans_key: str = DEFAULT_KEY) -> DocBin:
    """One Doc a sentence. What is a Doc already is stored whole."""
    if spans_key == SOURCE_KEY:
        raise VmweError(f"The span group {SOURCE_KEY!r} is reserved. Choose another key.")
    vocab, docs, has_user_data = Vocab(), DocBin(store_user_data=True), False
    for item in corpus:
        if isinstance(item, Sentence):
            doc = sentence_to_doc(vocab, item, spans_key=spans_key)
            set_source(doc, item)
        else:
            doc = item
        has_user_data |= bool(doc.user_data)
        docs.add(doc)
    docs.store_user_data = has_user_data
    return docs


def set_source(doc: Doc, sentence: Sentence) -> None:
    source = {name: getattr(sentence, name) for name in ("lines", "first_line", "columns")}
    doc.spans[SOURCE_KEY] = SpanGroup(doc, name=SOURCE_KEY, attrs=source)


def get_source(doc: Doc, path: str = "") -> Sentence | None:
    """The sentence that the doc was made from, as it was then."""
    source = doc.spans[SOURCE_KEY].attrs if SOURCE_KEY in doc.spans else None
    if not source:
        return None
    return next(parse_cupt(source["lines"], path, source["first_line"], source["columns"]))


def write_shards(
    corpus: Iterable[Sentence | Doc], path: StrPath, size: int, spans_key: str
) -> None:
    """Write a folder of `.spacy` files, so that only `size` docs are ever in memory."""
    corpus = iter(corpus)
    with atomic_directory(path, FolderKind("shards", _converted_shards)) as folder:
        for number in count():
            if not (docs := to_docbin(islice(corpus, size), spans_key)):
                break
            docs.to_disk(folder / f"{number:06}.spacy")


def _converted_shards(folder: Path) -> list[Path]:
    numbered = list(folder.glob("[0-9]" * 6 + ".spacy"))
    return numbered if all(map(is_as_converted, numbered)) else []


def is_as_converted(path: StrPath) -> bool:
    """Whether this is a `.spacy` file that we made from cupt, and that nobody has added to."""
    try:
        verdicts = {_says_only_its_source(doc, str(path)) for doc in read_docs(path)}
    except VmweError:
        return False
    return verdicts == {True}


def _says_only_its_source(doc: Doc, path: str) -> bool:
    keys = [key for key in doc.spans if key != SOURCE_KEY]
    if len(keys) > 1 or doc.has_annotation("ENT_IOB") or doc.cats or doc.user_data:
        return False
    sentence = _stored_sentence(doc, path)
    return (
        sentence is not None
        and sentence.lines == list(doc.spans[SOURCE_KEY].attrs["lines"])
        and sentence.mentions == (get_mentions(doc, keys[0]) if keys else None)
    )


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
    if not (files := shards(path)):
        raise VmweError(f"{path} is a folder with no .spacy file.")
    for shard in files:
        with open_bytes(shard) as file:
            content = file.read()
        try:
            yield from DocBin().from_bytes(content).get_docs(Vocab() if vocab is None else vocab)
        except (ValueError, KeyError, TypeError, IndexError):
            raise VmweError(f"{shard} is damaged, or is not a .spacy file.") from None


def _stored_sentence(doc: Doc, path: str) -> Sentence | None:
    """The doc's source, with any later changes to its analyses, unless its words have changed."""
    sentence = get_source(doc, path)
    if not sentence or sentence.words != [token.text for token in doc]:
        return None
    original = sentence_to_doc(doc.vocab, sentence, spans_key=None)
    if (original.to_array(_ANALYSES) == doc.to_array(_ANALYSES)).all():
        return sentence
    before, now = analysis_columns(list(original)), analysis_columns(list(doc))
    return edited(sentence, {name: now[name] for name in now if now[name] != before[name]})
