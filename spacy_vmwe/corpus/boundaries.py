"""A doc's sentences with their expressions, for output."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spacy.tokens import Doc

from ..core.mention import Mention
from ..text.words import Words


def doc_sentences(
    doc: Doc, mentions: Sequence[Mention], starts: Sequence[int] | None = None
) -> Iterator[tuple[range, list[Mention]]]:
    """Each sentence's token positions and expressions. No expression is cut in two.

    starts: the doc's `Words.sentence_starts`, which are much quicker to find for a whole batch.
    """
    cuts = set(Words([doc]).sentence_starts()[0] if starts is None else starts)
    for mention in mentions:
        cuts.difference_update(range(mention.indices[0] + 1, mention.indices[-1] + 1))
    ordered = sorted(mentions, key=lambda mention: mention.indices)
    firsts = [mention.indices[0] for mention in ordered]
    for start, end in pairwise([*sorted(cuts), len(doc)]):
        yield range(start, end), ordered[bisect_left(firsts, start) : bisect_left(firsts, end)]
