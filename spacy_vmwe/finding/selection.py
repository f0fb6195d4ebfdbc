"""Choosing among scored candidates that share words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from ..core.mention import Mention

_LEAST_NESTED_SHARE = 0.005
# Far above what real sentences have. It keeps the work on one word bounded.
MOST_EXPRESSIONS_A_WORD = 16


def overlap_kind(one: Mention, other: Mention) -> str:
    """Whether one holds the other or they merely meet, and their categories' families."""
    nested = {*one.indices} <= {*other.indices} or {*other.indices} <= {*one.indices}
    families = [m.category.partition(".")[0] for m in sorted((one, other), key=_length)]
    return " in ".join(families) if nested else " with ".join(sorted(families))


def _length(mention: Mention) -> int:
    return len(mention.indices)


def overlap_kinds(gold: Collection[Mention]) -> list[str]:
    """The kinds of word sharing that a corpus has."""
    holders: dict[int, list[Mention]] = defaultdict(list)
    kinds: Counter[str] = Counter()
    for mention in gold:
        rivals = {m for word in mention.indices for m in holders[word]}
        kinds.update(overlap_kind(mention, m) for m in rivals if m.indices != mention.indices)
        for word in mention.indices:
            holders[word].append(mention)
    # One expression inside another is mostly the finder wavering, unless the corpus does it often.
    least = {False: 1, True: max(2, _LEAST_NESTED_SHARE * len(gold))}
    return sorted(kind for kind, count in kinds.items() if count >= least[" in " in kind])


def select(scored: Iterable[Mention], allowed: Collection[str]) -> list[Mention]:
    """Take the best first, skipping any that overlaps a taken one in a way the corpus lacks."""
    holders: dict[int, list[Mention]] = defaultdict(list)
    taken = []
    for mention in sorted(scored, key=lambda m: (-(m.score or 0), m.indices)):
        if any(len(holders[word]) >= MOST_EXPRESSIONS_A_WORD for word in mention.indices):
            continue
        rivals = (rival for word in mention.indices for rival in holders[word])
        if all(overlap_kind(mention, rival) in allowed for rival in rivals):
            taken.append(mention)
            for word in mention.indices:
                holders[word].append(mention)
    return taken
