"""Counts that describe a corpus."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..tagging.schemes import SCHEMES, recoverable
from .sentence import ABSENT, Sentence


@dataclass
class Statistics:
    sentences: int = 0
    #: Sentences that are wholly or partly unannotated. Their expressions are not counted.
    blind_sentences: int = 0
    words: int = 0
    multiword_tokens: int = 0
    expressions: int = 0
    #: Without repeats of one set of words, which scoring collapses.
    distinct: int = 0
    discontinuous: int = 0
    #: Expressions that share a word with another.
    overlapping: int = 0
    single_token: int = 0
    #: The most other words between an expression's first and last.
    longest_gap: int = 0
    categories: dict[str, int] = field(default_factory=Counter)
    #: How many words have a value in each column.
    annotated_words: dict[str, int] = field(default_factory=Counter)
    #: How many distinct expressions survive being encoded as each scheme's tags and decoded.
    ceilings: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SCHEMES, 0))

    def add(self, sentence: Sentence) -> None:
        size, mentions = len(sentence.words), sentence.mentions
        self.sentences += 1
        self.blind_sentences += mentions is None
        self.words += size
        self.multiword_tokens += len(sentence.multiword_tokens)
        for name in ("LEMMA", "UPOS", "XPOS", "FEATS", "HEAD"):
            self.annotated_words[name] += size - sentence.column(name).count(ABSENT)
        if not mentions:
            return
        self.distinct += len({mention.indices for mention in mentions})
        uses = Counter(index for mention in mentions for index in mention.indices)
        for indices, category, *_ in mentions:
            gap = indices[-1] - indices[0] + 1 - len(indices)
            self.expressions += 1
            self.discontinuous += gap > 0
            self.overlapping += any(uses[index] > 1 for index in indices)
            self.single_token += len(indices) == 1
            self.longest_gap = max(self.longest_gap, gap)
            self.categories[category] += 1
        for scheme in SCHEMES:
            self.ceilings[scheme] += recoverable(scheme, mentions, size)


def describe(sentences: Iterable[Sentence]) -> Statistics:
    statistics = Statistics()
    for sentence in sentences:
        statistics.add(sentence)
    return statistics
