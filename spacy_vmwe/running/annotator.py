"""Doing a task on one batch, in memory that does not grow with the input."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple, cast

from spacy.language import Language
from spacy.tokens import Doc

from ..core.files import display_name
from ..core.mention import Mention
from ..corpus.doc_rows import doc_to_cupt
from ..corpus.existing import additions, cells_with_additions, named_mentions
from ..corpus.predict import found_mentions, predict_sentences, spans_keys
from ..corpus.sentence import MWE_COLUMN, Sentence
from ..corpus.writing import edited_lines, mwe_cells
from ..output.jsonl import to_jsonl
from ..output.page import to_html
from ..output.passage import Passage, doc_passages, sentence_passage
from ..output.spreadsheet import to_csv
from ..output.terminal import to_terminal
from ..text.sentences import Splitter
from ..text.words import Words
from .language_check import note_other_language
from .settings import OutputFormat, Settings
from .sources import Batch
from .text import Piece, Tidied, unwrapped

# spaCy caches nothing that it first meets in a memory zone. So the first strings, which include
# the common words, are kept for good, and only later ones are freed after each batch.
KEPT_STRINGS = 50_000

#: Its result must hold nothing of spaCy's, since the strings may be freed.
Task = Callable[[Language, Batch, Settings], Any]


def as_text(nlp: Language, batch: Batch, settings: Settings) -> str:
    """The batch's part of the output file."""
    if settings.output_format != OutputFormat.cupt:
        return "".join([_show(passage, settings) for passage in passages(nlp, batch, settings)])
    if isinstance(batch[0], Piece):
        tagged = _tag_pieces(nlp, cast(list[Piece], batch))
        return "".join([text for each in tagged for text in each.cupt()])
    lines = []
    for sentence, found in predict_sentences(nlp, cast(list[Sentence], batch)):
        if settings.keep_existing:
            cells = cells_with_additions(sentence, found)
        else:
            cells = mwe_cells(found, len(sentence.words))
        lines += edited_lines(sentence, {MWE_COLUMN: cells})
    return "".join(lines)


class Annotator:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self._most_strings = len(nlp.vocab.strings) + KEPT_STRINGS

    def __call__(self, batch: Batch, settings: Settings, task: Task = as_text) -> Any:
        if not batch:
            return None
        is_full = len(self.nlp.vocab.strings) >= self._most_strings
        with self.nlp.memory_zone() if is_full else nullcontext():
            return task(self.nlp, batch, settings)


def passages(nlp: Language, batch: Batch, settings: Settings) -> Iterator[Passage]:
    """Each sentence with its expressions."""
    if isinstance(batch[0], Piece):
        for tagged in _tag_pieces(nlp, cast(list[Piece], batch)):
            yield from tagged.passages()
        return
    for sentence, found in predict_sentences(nlp, cast(list[Sentence], batch)):
        if settings.keep_existing:
            found = named_mentions(nlp.vocab, sentence) + additions(sentence, found)
            found.sort(key=lambda mention: mention.indices)
        yield sentence_passage(sentence, found)


class _Tagged(NamedTuple):
    piece: Piece
    source: str
    tidy: Tidied
    doc: Doc
    mentions: list[Mention]
    sentence_starts: Sequence[int]

    def passages(self) -> Iterator[Passage]:
        piece, source, tidy, doc, mentions, starts = self
        for text, found, origin in doc_passages(doc, mentions, piece.text, tidy.locate, starts):
            yield Passage(text, found, {**piece.place(int(origin["offset"])), "source": source})

    def cupt(self) -> Iterator[str]:
        piece = self.piece
        # The offset counts from the start of the block, so an ID needs the block's number too.
        block = [next(iter(fields.values())) for _, fields in piece.places[:1]]
        name = ":".join(map(str, [Path(self.source).name, *block, piece.offset]))
        sentences = doc_to_cupt(self.doc, self.mentions, name)
        if not piece.places:
            yield from sentences
            return
        for text, passage in zip(sentences, self.passages()):
            named = (item for item in passage.origin.items() if item[0] not in ("source", "offset"))
            comments = "".join(f"\n# {field} = {value}" for field, value in named)
            yield text.replace("\n", f"{comments}\n", 1)


def _tag_pieces(nlp: Language, pieces: list[Piece]) -> Iterator[_Tagged]:
    keys, source = spans_keys(nlp), display_name(pieces[0].source)
    if pieces[0].is_first:
        sample = " ".join(piece.text for piece in pieces[:50])
        remedy = "The pipeline will find little. Name another with --lang or --model."
        note_other_language(nlp, source, sample, remedy)
    splitter = Splitter.for_vocab(nlp.vocab)
    pieces = [part for piece in pieces for part in unwrapped(piece, splitter)]
    tidied = [Tidied(piece.text) for piece in pieces]
    docs = list(nlp.pipe([each.text for each in tidied]))
    for piece, tidy, doc, starts in zip(pieces, tidied, docs, Words(docs).sentence_starts()):
        yield _Tagged(piece, source, tidy, doc, found_mentions(doc, keys), starts)


def _show(passage: Passage, settings: Settings) -> str:
    match settings.output_format:
        case OutputFormat.jsonl:
            return to_jsonl(passage)
        case OutputFormat.csv:
            return to_csv(passage)
        case OutputFormat.html:
            return to_html(passage, passage.record_or_cue)
    return to_terminal(passage, settings.colour)
