"""Gathering the expressions of some sources into a word list."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from tempfile import TemporaryFile
from typing import IO

from spacy.language import Language

from ..core.files import display_name
from ..core.mention import Mention
from ..corpus.existing import named_mentions
from ..corpus.sentence import Sentence
from ..corpus.unmarked import MarkedWords
from ..lang import DEFAULT_CODE
from ..output.passage import Passage, sentence_passage
from ..output.word_list import Use, WordList, uses_in
from .annotator import Annotator, passages
from .language_check import note_other_language
from .loading import PipelineChoice, blank
from .processes import runner
from .settings import Settings
from .sources import Batch, Source, word_count


def gather(
    words: WordList,
    sources: Sequence[Source],
    settings: Settings,
    choice: PipelineChoice,
    n_process: int = 1,
    advance: Callable[[int], object] = int,
) -> tuple[int, bool]:
    """Take annotated sentences as they stand, and tag the rest.

    Returns the number of annotated sentences, and whether anything was tagged.
    """
    with TemporaryFile() as spool:
        annotated = _Annotated(words, choice.lang, spool)

        def to_tag() -> Iterator[Batch]:
            for batch in chain.from_iterable(source.batches() for source in sources):
                advance(sum(map(word_count, batch)))
                if rest := annotated.take_from(batch):
                    yield rest

        batches = to_tag()
        # An annotated corpus needs no model, and its language may have none.
        if first := next(batches, None):
            with runner(choice, n_process, _found_uses) as run:
                for uses in run(chain([first], batches), replace(settings, keep_existing=False)):
                    for use in uses:
                        words.add(use)
        annotated.add_unmarked()
    return annotated.count, bool(first)


def _found_uses(nlp: Language, batch: Batch, settings: Settings) -> list[Use]:
    return [use for passage in passages(nlp, batch, settings) for use in uses_in(passage)]


class _Annotated:
    """Slips show only once every expression is known, so the sentences wait on disk."""

    def __init__(self, words: WordList, lang: str | None, spool: IO[bytes]) -> None:
        self._words, self._lang, self._spool = words, lang, spool
        self._marked = MarkedWords()
        self.count = self._n_batches = 0

    @cached_property
    def _annotator(self) -> Annotator:
        return Annotator(blank(self._lang or DEFAULT_CODE))

    def take_from(self, batch: Batch) -> Batch:
        """List the batch's annotated sentences, and return the others."""
        if not (sentences := [unit for unit in batch if _is_annotated(unit)]):
            return batch
        self._annotator(sentences, Settings(), self._list)  # type: ignore[arg-type]
        pickle.dump(sentences, self._spool)
        self.count += len(sentences)
        self._n_batches += 1
        return [unit for unit in batch if not _is_annotated(unit)]  # type: ignore[return-value]

    def _list(self, nlp: Language, sentences: list[Sentence], _: Settings) -> None:
        if not self.count and not self._lang:
            sample = " ".join(word for sentence in sentences[:50] for word in sentence.words)
            remedy = "Name it with --lang for the right headwords and meanings."
            note_other_language(nlp, display_name(sentences[0].path), sample, remedy)
        for sentence in sentences:
            mentions = named_mentions(nlp.vocab, sentence)
            self._marked.learn(sentence, mentions)
            for use in _uses(sentence, mentions):
                self._words.add(use, is_annotated=True)

    def add_unmarked(self) -> None:
        self._spool.seek(0)
        for _ in range(self._n_batches):
            for sentence in pickle.load(self._spool):
                # Where only some words are annotated, the others are not slips.
                found = [] if sentence.blind_words else self._marked.unmarked_in(sentence)
                for use in _uses(sentence, found):
                    self._words.add_unmarked(use)


def _is_annotated(unit: object) -> bool:
    return isinstance(unit, Sentence) and unit.blind_words < len(unit.words)


def _uses(sentence: Sentence, mentions: Sequence[Mention]) -> Iterable[Use]:
    if not mentions:
        return []
    text, highlights, origin = sentence_passage(sentence, mentions)
    return uses_in(Passage(text, highlights, {**origin, "line": sentence.line}))
