"""Progress and notes, on standard error."""

import sys
from collections.abc import Iterable, Iterator

from tqdm import tqdm

from ..corpus.sentence import Sentence
from ..output.escaping import printable


def progress_bar(unit: str = "words", total: int | None = None, hidden: bool = False) -> tqdm:
    """Shown only on a terminal, and only for work that lasts."""
    return tqdm(
        total=total,
        unit=f" {unit}",
        unit_scale=not total,
        delay=1,
        leave=False,
        disable=hidden or None,
    )


def with_progress(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    with progress_bar() as bar:
        for sentence in sentences:
            bar.update(len(sentence.words))
            yield sentence


def note(message: str) -> None:
    tqdm.write(printable(message, keep="\n"), file=sys.stderr)
