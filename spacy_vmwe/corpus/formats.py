"""Reading a corpus in whichever format it has, and writing one in that which its name gives."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from ..core.errors import VmweError
from ..core.files import StrPath, atomic_bytes, atomic_file, display_name, extension, read_lines
from ..spans import DEFAULT_KEY
from .cupt import EXTENSIONS, parse_cupt
from .detection import corpus_format, peek
from .docbin import is_docbin, read_docbin, to_docbin
from .parsemetsv import parse_parsemetsv
from .sentence import CONLLU_COLUMNS, MWE_COLUMN, Sentence
from .writing import with_mentions, write_sentences

PARSERS: dict[str, Callable[[Iterable[str], str], Iterator[Sentence]]] = {
    "cupt": parse_cupt,
    "parsemetsv": parse_parsemetsv,
}


def read_corpus(
    path: StrPath, encoding: str = "utf-8", spans_key: str = DEFAULT_KEY
) -> Iterator[Sentence]:
    """Stream cupt, CoNLL-U, parsemetsv, a `.spacy` file or a folder of them.

    A corpus with no sentence is an error.
    """
    if is_docbin(path):
        sentences = read_docbin(path, spans_key)
    else:
        opening, lines = peek(read_lines(path, encoding))
        sentences = PARSERS[corpus_format(path, opening) or "cupt"](lines, str(path))
    first = next(sentences, None)
    if first is None:
        raise VmweError(f"{display_name(path)} holds no sentences.")
    yield first
    yield from sentences


def write_corpora(
    corpora: Iterable[tuple[StrPath, Iterable[Sentence]]], spans_key: str = DEFAULT_KEY
) -> None:
    """Write each corpus to its path. None is put in place until all are written."""
    with ExitStack() as outputs:
        for path, sentences in corpora:
            kind = ".cupt" if str(path) == "-" else extension(path)
            if kind == ".spacy":
                file = outputs.enter_context(atomic_bytes(path))
                file.write(to_docbin(sentences, spans_key).to_bytes())
                file.flush()
            elif kind in EXTENSIONS:
                text = outputs.enter_context(atomic_file(path))
                write_sentences((_fitted(sentence, kind, path) for sentence in sentences), text)
                text.flush()
            else:
                raise VmweError(f"{path} must end in .spacy or one of {', '.join(EXTENSIONS)}.")


def _fitted(sentence: Sentence, kind: str, path: StrPath) -> Sentence:
    if kind == ".cupt" and MWE_COLUMN not in sentence.columns:
        return with_mentions(sentence, None)
    if kind == ".conllu" and sentence.columns != CONLLU_COLUMNS:
        name = Path(path).name
        raise VmweError(f"{name} cannot hold this corpus's columns. Write a .cupt file instead.")
    return sentence
