"""Changing a corpus's labels and splits, as in Walsh et al. (2022)."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from .sentence import ABSENT, MWE_COLUMN, Sentence
from .writing import edited, mwe_cells

MERGED_LABEL = "MWE"


def coarse_label(label: str) -> str:
    """LVC for LVC.full and LVC.cause. A dot before a capital, as in LS.ICV, is part of a name."""
    parent, _, last = label.rpartition(".")
    return parent if parent and last[:1].islower() else label


def merge_fine_labels(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    return relabel(sentences, coarse_label)


def merge_all_labels(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    return relabel(sentences, lambda label: MERGED_LABEL)


def drop_labels(sentences: Iterable[Sentence], labels: Collection[str]) -> Iterator[Sentence]:
    """Remove the expressions with these labels. VPC stands for VPC.full and VPC.semi."""
    return relabel(
        sentences, lambda label: None if label in labels or coarse_label(label) in labels else label
    )


def relabel(
    sentences: Iterable[Sentence], rename: Callable[[str], str | None]
) -> Iterator[Sentence]:
    """Rename each expression's category, or remove the expression where `rename` gives None."""
    for sentence in sentences:
        mentions = [
            m._replace(category=new) for m in sentence.marked if (new := rename(m.category))
        ]
        if mentions == sentence.marked:
            yield sentence
            continue
        cells = zip(mwe_cells(set(mentions), len(sentence.words)), sentence.column(MWE_COLUMN))
        column = [ABSENT if (new, old) == ("*", ABSENT) else new for new, old in cells]
        yield edited(sentence, {MWE_COLUMN: column})


def resplit(
    sentences: Iterable[Sentence], shares: Sequence[float], seed: int = 0
) -> list[list[Sentence]]:
    """Deal the sentences at random into parts of these relative sizes, each in corpus order."""
    pool = list(sentences)
    order = random.Random(seed).sample(range(len(pool)), len(pool))
    cuts = [round(len(pool) * share / sum(shares)) for share in accumulate(shares, initial=0)]
    return [[pool[i] for i in sorted(order[start:end])] for start, end in pairwise(cuts)]
