"""The PARSEME measures as a spaCy scorer."""

from collections.abc import Iterable
from typing import Any

from spacy.training import Example

from ..core.mention import Mention
from ..corpus.sentence import is_rejected
from ..spans import get_mentions
from .measures import Counts, Scores

# The one group whose scores `spacy evaluate` prints unasked. Ours stand in if nothing writes it.
_SHOWN_KEY = "sc"


def score_examples(examples: Iterable[Example], *, spans_key: str, **kwargs: Any) -> dict[str, Any]:
    """Score one span group. Every value is None if no reference is annotated."""
    scores, annotated, keys = Scores(), False, {spans_key, _SHOWN_KEY}
    for example in examples:
        if _SHOWN_KEY in example.predicted.spans:
            keys = {spans_key}
        gold = aligned_gold(example, spans_key)
        if gold is not None:
            annotated = True
            scores.add(gold, get_mentions(example.predicted, spans_key) or ())
    values = {
        **_prf(scores.mwe),
        "token_f": scores.token.f1,
        "per_type": {name: _prf(each.mwe) for name, each in sorted(scores.categories.items())},
    }
    return {
        f"spans_{key}_{name}": value if annotated else None
        for key in (sorted(keys) if annotated else [spans_key])
        for name, value in values.items()
    }


def aligned_gold(example: Example, spans_key: str) -> list[Mention] | None:
    """The reference's expressions on the predicted tokens, or None if it is not annotated.

    A word that the predicted tokenization joins to a non-member gets a negative position,
    which no prediction can match.
    """
    gold = get_mentions(example.reference, spans_key)
    gold = gold and [mention for mention in gold if not is_rejected(mention)]
    predicted, reference = example.predicted, example.reference
    if not gold or predicted.to_array("ORTH").tolist() == reference.to_array("ORTH").tolist():
        return gold
    alignment = example.alignment
    aligned = []
    for mention in gold:
        members = set(mention.indices)
        positions: set[int] = set()
        for word in mention.indices:
            tokens = [int(i) for i in alignment.y2x[word] if not predicted[int(i)].is_space]
            covered = {int(other) for token in tokens for other in alignment.x2y[token]}
            fits = tokens and all(reference[other].is_space for other in covered - members)
            positions.update(tokens if fits else [-1 - word])
        aligned.append(mention._replace(indices=tuple(sorted(positions))))
    return aligned


def _prf(counts: Counts) -> dict[str, float]:
    return {"p": counts.precision, "r": counts.recall, "f": counts.f1}
