"""Batches that grow with the corpus, so that one recipe suits 6,000 words and 200,000."""

from collections.abc import Iterable
from dataclasses import dataclass

from spacy.training import Example, minibatch_by_words

from ..core.errors import VmweError


@dataclass
class BatchByShare:
    """Cut each epoch into about `batches` batches, within limits on their size in words."""

    batches: int
    min_words: int
    max_words: int

    def __post_init__(self) -> None:
        if min(self.batches, self.max_words) < 1:
            raise VmweError("The batcher's batches and max_words must be 1 or more.")

    def __call__(self, examples: Iterable[Example]) -> Iterable[list[Example]]:
        size = self.max_words
        # A streamed corpus has no known size.
        if isinstance(examples, list):
            size = min(size, max(self.min_words, sum(map(len, examples)) // self.batches))
        return minibatch_by_words(examples, size)
