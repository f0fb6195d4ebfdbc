"""The official PARSEME evaluation: the global measures and every breakdown."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..core.errors import VmweError
from ..core.mention import Mention
from ..corpus.sentence import ABSENT, Sentence
from .measures import Counts, Measures, Scores
from .pairing import with_empty_nodes

# Each section's key in JSON, with its official title.
SECTIONS = {
    "global": "Global evaluation",
    "categories": "Per-category evaluation (partition of Global)",
    "continuity": "MWE continuity (partition of Global)",
    "length": "Number of tokens (partition of Global)",
    "seen": "Whether seen in train (partition of Global)",
    "identical": "Whether identical to train (partition of Seen-in-train)",
}
_PARTS = {
    "continuity": ("Continuous", "Discontinuous"),
    "length": ("Multi-token", "Single-token"),
    "seen": ("Seen-in-train", "Unseen-in-train"),
    "identical": ("Variant-of-train", "Identical-to-train"),
}


@dataclass
class Row:
    """The scores of one kind of expression. `whole` counts the set that it is a part of."""

    mwe: Counts
    token: Counts | None = None
    whole: Counts | None = None


#: Rows by section and name. The global row's name is empty.
Report = dict[str, dict[str, Row]]


class Seen:
    """The expressions of the training data: their lemma multisets, and how they were written."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.multisets: set[tuple[str, ...]] = set()
        self.spellings: set[tuple[str, ...]] = set()
        annotated = False
        for sentence in sentences:
            annotated = annotated or sentence.blind_words < len(sentence.words)
            sentence = with_empty_nodes(sentence)
            lemmas = sentence.column("LEMMA") if sentence.marked else []
            for mention in sentence.marked:
                if multiset := _multiset(lemmas, mention):
                    self.multisets.add(multiset)
                self.spellings.add(_spelling(sentence, mention))
        if not annotated:
            raise VmweError("The training files have no MWE annotation.")

    def parts(self, sentence: Sentence, lemmas: list[str], mention: Mention) -> list[str]:
        if _multiset(lemmas, mention) not in self.multisets:
            return ["Unseen-in-train"]
        identical = _spelling(sentence, mention) in self.spellings
        return ["Seen-in-train", "Identical-to-train" if identical else "Variant-of-train"]


def evaluate(pairs: Iterable[tuple[Sentence, Sentence]], seen: Seen | None = None) -> Report:
    """Score (gold, predicted) sentences. The last two sections need the training data."""
    scores = Scores()
    parts: dict[str, Measures] = defaultdict(Measures)
    for gold, predicted in pairs:
        if gold.marked or predicted.marked:
            scores.add(gold.marked, predicted.marked)
            wanted, found = (
                _by_part(gold, gold.marked, seen),
                _by_part(gold, predicted.marked, seen),
            )
            for name in wanted.keys() | found.keys():
                parts[name].add(wanted[name], found[name])
    categories = sorted(scores.categories.items())
    report = {
        "global": {"": Row(scores.mwe, scores.token)},
        "categories": {name: Row(each.mwe, each.token, scores.mwe) for name, each in categories},
    }
    for section, names in _PARTS.items():
        if seen or section not in ("seen", "identical"):
            whole = parts["Seen-in-train"].mwe if section == "identical" else scores.mwe
            report[section] = {name: Row(parts[name].mwe, whole=whole) for name in names}
    return report


def _by_part(
    sentence: Sentence, mentions: list[Mention], seen: Seen | None
) -> dict[str, list[Mention]]:
    parts = defaultdict(list)
    lemmas = sentence.column("LEMMA")
    for mention in mentions:
        first, last, size = mention.indices[0], mention.indices[-1], len(mention.indices)
        has_gap = last - first >= size
        names = [_PARTS["continuity"][has_gap], _PARTS["length"][size == 1]]
        for name in names + (seen.parts(sentence, lemmas, mention) if seen else []):
            parts[name].append(mention)
    return parts


def _multiset(lemmas: list[str], mention: Mention) -> tuple[str, ...]:
    """Empty if a lemma is missing: the official script counts such an expression as unseen."""
    members = sorted(lemmas[index] for index in mention.indices)
    return () if ABSENT in members else tuple(members)


def _spelling(sentence: Sentence, mention: Mention) -> tuple[str, ...]:
    return tuple(sentence.words[mention.indices[0] : mention.indices[-1] + 1])
