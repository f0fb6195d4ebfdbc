"""Changing a corpus's labels and splits, as in Walsh et al. (2022)."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar, cast

from numpy import asarray, ndarray
from spacy.tokens import Doc, SpanGroup

from ..expression import expressions
from ..spans import DEFAULT_KEY
from .docbin import get_source, set_source
from .sentence import ABSENT, MWE_COLUMN, Sentence, is_rejected
from .writing import edited, mwe_cells

MERGED_LABEL = "MWE"

#: A corpus is made of sentences, or of docs, whose expressions are under `spans_key`.
Item = TypeVar("Item", bound=Sentence | Doc)
Dealt = TypeVar("Dealt")
Rename = Callable[[str], str | None]


def coarse_label(label: str) -> str:
    """LVC for LVC.full and LVC.cause. A dot before a capital, as in LS.ICV, is part of a name."""
    parent, _, last = label.rpartition(".")
    return parent if parent and last[:1].islower() else label


def is_among(label: str, labels: Collection[str]) -> bool:
    return label in labels or coarse_label(label) in labels


def merge_fine_labels(corpus: Iterable[Item], spans_key: str = DEFAULT_KEY) -> Iterator[Item]:
    return relabel(corpus, coarse_label, spans_key)


def merge_all_labels(corpus: Iterable[Item], spans_key: str = DEFAULT_KEY) -> Iterator[Item]:
    return relabel(corpus, lambda label: MERGED_LABEL, spans_key)


def drop_labels(
    corpus: Iterable[Item], labels: Collection[str], spans_key: str = DEFAULT_KEY
) -> Iterator[Item]:
    """Remove the expressions with these labels. VPC stands for VPC.full and VPC.semi."""
    return relabel(corpus, lambda label: None if is_among(label, labels) else label, spans_key)


def keep_labels(corpus: Iterable[Item], labels: Collection[str]) -> Iterator[Item]:
    return relabel(corpus, lambda label: label if is_among(label, labels) else None)


def rename_labels(
    corpus: Iterable[Item], names: Mapping[str, str], spans_key: str = DEFAULT_KEY
) -> Iterator[Item]:
    """Give labels their new names. With VPC as IVPC, VPC.full becomes IVPC.full."""

    def rename(label: str) -> str:
        parent = coarse_label(label)
        if label in names or parent not in names:
            return names.get(label, label)
        new = names[parent]
        return new + label.removeprefix(parent) if new == coarse_label(new) else new

    return relabel(corpus, rename, spans_key)


def relabel(corpus: Iterable[Item], rename: Rename, spans_key: str = DEFAULT_KEY) -> Iterator[Item]:
    """Rename each expression's category, or remove the expression where `rename` gives None.

    A doc is changed in place, and keeps everything else.
    """
    for item in corpus:
        if isinstance(item, Doc):
            _relabel_group(item, rename, spans_key)
            # Beside the default group, another one is not what the source lines describe.
            mirrors_group = spans_key == DEFAULT_KEY or DEFAULT_KEY not in item.spans
            if mirrors_group and (source := get_source(item)):
                set_source(item, _relabelled(source, rename))
            yield item
        else:
            yield cast(Item, _relabelled(item, rename))


def _relabelled(sentence: Sentence, rename: Rename) -> Sentence:
    mentions = [m._replace(category=new) for m in sentence.marked if (new := rename(m.category))]
    if mentions == sentence.marked:
        return sentence
    cells = zip(mwe_cells(set(mentions), len(sentence.words)), sentence.column(MWE_COLUMN))
    column = [ABSENT if (new, old) == ("*", ABSENT) else new for new, old in cells]
    return edited(sentence, {MWE_COLUMN: column})


def _relabel_group(doc: Doc, rename: Rename, spans_key: str) -> None:
    """Edit the spans themselves, since rebuilding them would lose ids and others' `kb_id`s."""
    found = expressions(doc, spans_key)
    labels = [e.category if is_rejected(e.mention) else rename(e.category) for e in found]
    if labels == [expression.category for expression in found]:
        return
    # As in cupt, expressions that now have the same words and label become one.
    kept: dict[tuple[tuple[int, ...], str], int] = {}
    for place, (expression, label) in enumerate(zip(found, labels)):
        if label is not None:
            kept.setdefault((expression.mention.indices, label), place)
    group = doc.spans[spans_key]
    spans, attrs = [group[place] for place in kept.values()], dict(group.attrs)
    for span, (_, label) in zip(spans, kept):
        span.label_ = label
    # spaCy's span categorizer lists its scores here, one a span.
    if isinstance(attrs.get("scores"), list | ndarray) and len(attrs["scores"]) == len(group):
        attrs["scores"] = asarray(attrs["scores"])[list(kept.values())].tolist()
    doc.spans[spans_key] = SpanGroup(doc, name=group.name, attrs=attrs, spans=spans)


def resplit(corpus: Iterable[Dealt], shares: Sequence[float], seed: int = 0) -> list[list[Dealt]]:
    """Deal the items at random into parts of these relative sizes, each in corpus order."""
    pool = list(corpus)
    order = random.Random(seed).sample(range(len(pool)), len(pool))
    cuts = [round(len(pool) * share / sum(shares)) for share in accumulate(shares, initial=0)]
    return [[pool[i] for i in sorted(order[start:end])] for start, end in pairwise(cuts)]
