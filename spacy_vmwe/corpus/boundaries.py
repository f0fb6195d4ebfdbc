"""Cutting text into sentences for output, where a pipeline has not."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spacy.tokens import Doc

from ..mention import Mention
from .surface import Range

# A stop, unless it ends an initial or a title or a lower-case word follows, or a blank line.
SENTENCE_END = re.compile(
    r"""[.!?…؟۔।](?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St)\.)(?<!\bMrs\.)["'”’»)\]]*\s+(?![\sa-z])"""
    r"|[。！？][」』”]*\s*|\n\r?\n\s*"
)


def doc_sentences(
    doc: Doc, text: str, ranges: Sequence[Range], mentions: Sequence[Mention]
) -> Iterator[tuple[range, list[Mention]]]:
    """Each sentence's token positions and expressions. No expression is cut in two.

    `text` and `ranges` are the doc's, which callers have at hand and spaCy is slow to rebuild.
    """
    if doc.has_annotation("SENT_START"):
        cuts = set((doc.to_array("SENT_START") == 1).nonzero()[0].tolist())
    else:
        cuts = {bisect_left(ranges, (stop.end(),)) for stop in SENTENCE_END.finditer(text)}
    for mention in mentions:
        cuts.difference_update(range(mention.indices[0] + 1, mention.indices[-1] + 1))
    ordered = sorted(mentions, key=lambda mention: mention.indices)
    firsts = [mention.indices[0] for mention in ordered]
    for start, end in pairwise(sorted(cuts | {0, len(doc)})):
        if not text[ranges[start][0] : ranges[end - 1][1]].isspace():
            yield range(start, end), ordered[bisect_left(firsts, start) : bisect_left(firsts, end)]
