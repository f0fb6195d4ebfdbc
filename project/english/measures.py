"""How a pipeline does on sentences in which one phrase is judged, and on corpora."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean

from spacy.language import Language

from spacy_vmwe import Expression
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.surface import project, token_ranges
from spacy_vmwe.dictionary.matcher import built_in_matcher
from spacy_vmwe.dictionary.notation import expand
from spacy_vmwe.scoring.measures import score
from spacy_vmwe.spans import get_mentions

from . import sources
from .sources import Labelled, Use
from .texts import marked_tokens

_OVERLOOKED = re.compile(r"\b(some(one|thing)('s)?|one's|an?|the)\b")


def _wordings(phrases: Iterable[str]) -> set[tuple[str, ...]]:
    readings = (" ".join(reading) for phrase in phrases for reading in expand(phrase))
    return {tuple(_OVERLOOKED.sub("", reading).split()) for reading in readings}


def is_named(use: Use, expression: Expression) -> bool:
    """Whether its entry has the wanted wording, slots and articles aside."""
    entry = built_in_matcher("en").by_headword.get(expression.headword)
    own = _wordings([expression.headword, *(entry.variants if entry else ())])
    return not own.isdisjoint(_wordings([use.phrase]))


def flagged(nlp: Language, uses: Sequence[Use]) -> list[list[Expression]]:
    """For each use, the expressions that have two of its words, or any if it marks none."""
    found = []
    for use, doc in zip(uses, nlp.pipe(use.text for use in uses)):
        marked = marked_tokens(use, doc)
        shared = ((e, marked.intersection(e.mention.indices)) for e in doc._.vmwes)
        found.append([e for e, words in shared if len(words) >= min(2, len(marked))])
    return found


def phrase_scores(nlp: Language, corpora: Path, split: str) -> dict[str, float]:
    """Percentages, on the "dev" or "test" half of MAGPIE's held-out uses and of our own."""
    magpie, held_out, hits = sources.magpie(corpora), sources.held_out(), {}
    for kind in "seen", "unseen":
        pairs = list(zip(uses := magpie[f"{kind} {split}"], flagged(nlp, uses)))
        for name, wanted in ("figurative found", True), ("literal flagged", False):
            hits[f"MAGPIE {kind}: {name}"] = [
                bool(f) for u, f in pairs if u.is_expression == wanted
            ]
    for kind in "idiom", "literal", "learner", "plain":
        pairs = list(zip(uses := held_out[f"{kind} {split}"], flagged(nlp, uses)))
        if uses[0].is_expression:
            hits[f"{kind}: right headword"] = [any(is_named(u, e) for e in f) for u, f in pairs]
        else:
            hits[f"{kind}: left alone"] = [not found for _, found in pairs]
    return {name: 100 * mean(values) for name, values in hits.items()}


def without_prepositional(mentions: Iterable[Mention]) -> list[Mention]:
    """PARSEME English marks these only here and there."""
    return [mention for mention in mentions if mention.category != "IAV"]


def corpus_scores(nlp: Language, texts: Sequence[Labelled], drop_iav: bool = False) -> list[float]:
    """MWE-based precision, recall and F1, from raw text."""
    keep = without_prepositional if drop_iav else list
    pairs = (
        (keep(each.mentions), keep(project(get_mentions(doc), token_ranges(doc), each.ranges)))
        for each, doc in zip(texts, nlp.pipe(each.text for each in texts))
    )
    counts = score(pairs).mwe
    return [100 * counts.precision, 100 * counts.recall, 100 * counts.f1]
