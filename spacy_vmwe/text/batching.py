"""Batches bounded in words as well as docs, so that long docs cannot exhaust memory."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc

_WORDS_A_BATCH = 12_000


def by_word_count(docs: Iterable[Doc], most_docs: int = _WORDS_A_BATCH) -> Iterator[list[Doc]]:
    batch, n_words = [], 0
    for doc in docs:
        batch.append(doc)
        n_words += len(doc)
        if n_words >= _WORDS_A_BATCH or len(batch) >= most_docs:
            yield batch
            batch, n_words = [], 0
    if batch:
        yield batch


def annotate_in_batches(component: Any, docs: Iterable[Doc], batch_size: int) -> Iterator[Doc]:
    """`Pipe.pipe` for a component with `predict` and `set_annotations`."""
    handle_error = component.get_error_handler()
    for batch in by_word_count(docs, batch_size):
        try:
            component.set_annotations(batch, component.predict(batch))
        except Exception as error:
            handle_error(component.name, component, batch, error)
        else:
            yield from batch
