"""Joining what a judge says of dictionary matches with what the tags say of other words."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ..core.mention import Mention
from ..dictionary.matcher import Match

# Of two readings that are both this likely, the longer one holds the other and says more.
_SURE = 0.5


def judged(matches: Sequence[Match], scores: Sequence[float], floor: float) -> list[Mention]:
    return [match.mention(score) for match, score in zip(matches, scores) if score >= floor]


def blended(
    matches: Sequence[Match],
    scores: Sequence[float],
    tagged: Sequence[Mention],
    weight: float,
    floor: float,
) -> list[Mention]:
    """weight: the tags' share of a match's score. An unlisted expression loses that share of its
    own, and again if it differs from a match by only some words.
    """
    tags = {mention.indices: mention.score or 0 for mention in tagged}
    means = [(1 - weight) * s + weight * tags.get(m.indices, 0) for m, s in zip(matches, scores)]
    found, listed = judged(matches, means, floor), {match.indices for match in matches}
    others = [mention for mention in tagged if mention.indices not in listed]
    apart = set(unlisted(others, matches)) if others else ()
    for mention in others:
        score = tags[mention.indices] * (1 - weight) ** (1 if mention in apart else 2)
        found += [mention._replace(score=score)] * (score >= floor)
    return found


def unlisted(tagged: Sequence[Mention], matches: Sequence[Match]) -> list[Mention]:
    """The tagger's expressions, but for those on which the judge has the last word."""
    holders = defaultdict(list)
    for number, match in enumerate(matches):
        for word in match.indices:
            holders[word].append(number)

    def is_judged(mention: Mention) -> bool:
        shared = Counter(number for word in mention.indices for number in holders.get(word, ()))
        return max(shared.values(), default=0) > 1

    return [mention for mention in tagged if not is_judged(mention)]


def compatible(mentions: Sequence[Mention]) -> list[Mention]:
    """The best first, skipping any that rivals a taken one.

    Two expressions may share one word: a verb with two objects, or a noun with two verbs.
    """

    def rank(mention: Mention) -> tuple:
        score = mention.score or 0
        return -(len(mention.indices) if score >= _SURE else 0), -score, mention.indices

    holders: dict[int, list[Mention]] = defaultdict(list)
    taken = []
    for mention in sorted(mentions, key=rank):
        rivals = [(word, rival) for word in mention.indices for rival in holders[word]]
        if len(rivals) < 3 and all(_may_share(word, mention, rival) for word, rival in rivals):
            taken.append(mention)
            for word in mention.indices:
                holders[word].append(mention)
    return taken


def _may_share(word: int, one: Mention, other: Mention) -> bool:
    if len(set(one.indices).intersection(other.indices)) > 1:
        return False
    families = {mention.category.partition(".")[0] for mention in (one, other)}
    is_first = word == one.indices[0] == other.indices[0]
    return families == {"LVC"} or (families == {"VPC"} and is_first and _both_sure(one, other))


def _both_sure(one: Mention, other: Mention) -> bool:
    return min(one.score or 0, other.score or 0) >= _SURE


def targets(matches: Sequence[Match], gold: Sequence[Mention]) -> np.ndarray:
    """For each match, 1 if it is a gold expression, or the score that a teacher gave it.

    Of entries with the same words, the gold may name one.
    """
    scores = {(m.indices, m.headword): 1.0 if m.score is None else m.score for m in gold}
    return np.array(
        [
            scores.get((m.indices, m.entry.headword), scores.get((m.indices, None), 0))
            for m in matches
        ]
    )


def likely(gold: Sequence[Mention]) -> list[Mention]:
    """Without a teacher's doubtful matches, from which only a judge can learn."""
    return [m for m in gold if not m.headword or m.score is None or m.score >= _SURE]
