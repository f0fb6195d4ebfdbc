"""A sentence with its expressions as character ranges, which every view is drawn from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from ..core.files import display_name
from ..core.mention import Mention
from ..corpus.boundaries import doc_sentences
from ..corpus.sentence import Sentence
from ..corpus.surface import Range, surface, token_ranges


class Highlight(NamedTuple):
    """An expression's words in a passage. `verdict` is how it compares with the gold."""

    ranges: list[Range]
    category: str
    score: float | None
    lemma: str
    headword: str
    meaning: str | None
    verdict: str = ""

    @property
    def start(self) -> int:
        return self.ranges[0][0]

    @property
    def end(self) -> int:
        return self.ranges[-1][1]


class Passage(NamedTuple):
    """`origin` says where the text is from, in the fields that JSON Lines output gives."""

    text: str
    highlights: list[Highlight]
    origin: dict[str, str | int]

    @property
    def record_or_cue(self) -> str:
        """Such as "record 3" or "cue 12, 00:01:02.500". Empty for other text."""
        if "cue" in self.origin:
            return f"cue {self.origin['cue']}, {self.origin['time']}"
        return f"record {self.origin['record']}" if "record" in self.origin else ""


def highlight(mention: Mention, text: str, range_of: Callable[[int], Range]) -> Highlight:
    ranges = list(dict.fromkeys(map(range_of, mention.indices)))
    lemma = mention.lemma or " ".join(text[start:end] for start, end in ranges)
    names = lemma, mention.headword or lemma, mention.meaning
    return Highlight(ranges, mention.category, mention.score, *names)


def sentence_passage(sentence: Sentence, mentions: Iterable[Mention]) -> Passage:
    text, ranges = surface(sentence)
    highlights = [highlight(mention, text, ranges.__getitem__) for mention in mentions]
    return Passage(text, highlights, {"source": display_name(sentence.path), "id": sentence.id})


def doc_passages(
    doc: Doc,
    mentions: Sequence[Mention],
    written: str | None = None,
    locate: Callable[[int], int] = int,
    starts: Sequence[int] | None = None,
) -> Iterator[Passage]:
    """One passage a sentence, each with its `offset` in the text.

    If the doc's text was tidied, give it as `written`, and how to `locate` an offset in that.
    """
    written = doc.text if written is None else written
    ranges = token_ranges(doc)
    for positions, inside in doc_sentences(doc, mentions, starts):
        offset = locate(ranges[positions[0]][0])
        part = written[offset : locate(ranges[positions[-1]][1])]

        def range_of(index: int, offset: int = offset) -> Range:
            return locate(ranges[index][0]) - offset, locate(ranges[index][1]) - offset

        yield Passage(part, [highlight(m, part, range_of) for m in inside], {"offset": offset})


def segments(passage: Passage) -> Iterator[tuple[str, dict[int, bool]]]:
    """Cut the text wherever a highlighted word starts or ends.

    Each piece comes with the highlights over it: True for one's word, False for its gap.
    """
    changes: dict[int, dict[int, bool | None]] = defaultdict(dict, {0: {}, len(passage.text): {}})
    for number, each in enumerate(passage.highlights):
        for start, end in each.ranges:
            changes[start][number], changes[end][number] = True, False
        changes[each.end][number] = None
    over: dict[int, bool] = {}
    for start, end in pairwise(sorted(changes)):
        over = {n: state for n, state in (over | changes[start]).items() if state is not None}
        yield passage.text[start:end], over


def excerpt(passage: Passage, each: Highlight, context: int) -> Passage:
    """One expression, with the whole words among so many characters on either side."""
    text, start, end = passage.text, 0, len(passage.text)
    if each.start > context:
        start = text.find(" ", each.start - context, each.start) + 1 or each.start - context
    if end - each.end > context:
        space = text.rfind(" ", each.end, each.end + context)
        end = space if space >= 0 else each.end + context
    before, after = "… " * (start > 0), " …" * (end < len(text))
    shift = len(before) - start
    moved = each._replace(ranges=[(a + shift, b + shift) for a, b in each.ranges])
    return Passage(before + text[start:end] + after, [moved], passage.origin)
