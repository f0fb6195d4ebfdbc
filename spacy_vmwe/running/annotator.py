"""Turning one batch into output text, in memory that does not grow with the input."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import cast

from spacy.language import Language

from ..core.files import display_name
from ..corpus.doc_rows import doc_to_cupt
from ..corpus.predict import found_mentions, predict_sentences, spans_keys
from ..corpus.sentence import MWE_COLUMN, Sentence
from ..corpus.writing import edited_lines, mwe_cells
from ..output.escaping import printable
from ..output.jsonl import to_jsonl
from ..output.page import to_html
from ..output.passage import Passage, doc_passages, sentence_passage
from ..output.terminal import to_terminal
from ..text.sentences import Splitter
from ..text.words import Words
from .language_check import other_language
from .settings import OutputFormat, Settings
from .sources import Batch
from .text import Piece, Tidied, unwrapped

# spaCy caches nothing that it first meets in a memory zone. So the first strings, which include
# the common words, are kept for good, and only later ones are freed after each batch.
KEPT_STRINGS = 50_000


class Annotator:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self._most_strings = len(nlp.vocab.strings) + KEPT_STRINGS

    def __call__(self, batch: Batch, settings: Settings) -> str:
        if not batch:
            return ""
        is_full = len(self.nlp.vocab.strings) >= self._most_strings
        with self.nlp.memory_zone() if is_full else nullcontext():
            if isinstance(batch[0], Piece):
                return "".join(self._pieces(cast(list[Piece], batch), settings))
            return "".join(self._sentences(cast(list[Sentence], batch), settings))

    def _pieces(self, pieces: list[Piece], settings: Settings) -> Iterator[str]:
        keys, source = spans_keys(self.nlp), display_name(pieces[0].source)
        if pieces[0].is_first:
            self._check_language(source, " ".join(piece.text for piece in pieces[:50]))
        splitter = Splitter.for_vocab(self.nlp.vocab)
        pieces = [part for piece in pieces for part in unwrapped(piece, splitter)]
        tidied = [Tidied(piece.text) for piece in pieces]
        docs = list(self.nlp.pipe([each.text for each in tidied]))
        for piece, tidy, doc, starts in zip(pieces, tidied, docs, Words(docs).sentence_starts()):
            mentions = found_mentions(doc, keys)
            if settings.output_format == OutputFormat.cupt:
                yield from doc_to_cupt(doc, mentions, f"{Path(source).name}:{piece.offset}")
                continue
            for passage in doc_passages(doc, mentions, piece.text, tidy.locate, starts):
                offset = piece.offset + int(passage.origin["offset"])
                passage.origin.update(source=source, offset=offset)
                yield _show(passage, settings)

    def _check_language(self, source: str, text: str) -> None:
        if other := other_language(self.nlp, text):
            note = (
                f"Note: {source} seems to be in the language {other!r}, but the pipeline is for "
                f"{self.nlp.lang!r} and will find little. Name another with --lang or --model."
            )
            print(printable(note), file=sys.stderr)

    def _sentences(self, sentences: list[Sentence], settings: Settings) -> Iterator[str]:
        for sentence, mentions in predict_sentences(self.nlp, sentences):
            if settings.output_format == OutputFormat.cupt:
                cells = mwe_cells(mentions, len(sentence.words))
                yield from edited_lines(sentence, {MWE_COLUMN: cells})
            else:
                yield _show(sentence_passage(sentence, mentions), settings)


def _show(passage: Passage, settings: Settings) -> str:
    if settings.output_format == OutputFormat.jsonl:
        return to_jsonl(passage)
    if settings.output_format == OutputFormat.html:
        return to_html(passage)
    return to_terminal(passage, settings.colour)
