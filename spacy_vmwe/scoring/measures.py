"""PARSEME's MWE-based and token-based measures, on word positions."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass, field

from ..core.mention import Mention

Positions = tuple[int, ...]


def harmonic_mean(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


@dataclass
class Counts:
    correct: int = 0
    predicted: int = 0
    gold: int = 0

    def add(self, correct: int, predicted: int, gold: int) -> None:
        self.correct += correct
        self.predicted += predicted
        self.gold += gold

    @property
    def precision(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return harmonic_mean(self.precision, self.recall)


@dataclass
class Measures:
    """Both measures for one set of expressions. Categories are ignored and duplicates collapse."""

    mwe: Counts = field(default_factory=Counts)
    token: Counts = field(default_factory=Counts)

    def add(self, gold: Iterable[Mention], predicted: Iterable[Mention]) -> None:
        wanted, found = {m.indices for m in gold}, {m.indices for m in predicted}
        self.mwe.add(len(wanted & found), len(found), len(wanted))
        self.token.add(shared_tokens(wanted, found), sum(map(len, found)), sum(map(len, wanted)))


@dataclass
class Scores(Measures):
    """Call `add` once a sentence, then read `mwe`, `token` and `categories[name].mwe`."""

    categories: dict[str, Measures] = field(default_factory=dict)

    def add(self, gold: Iterable[Mention], predicted: Iterable[Mention]) -> None:
        gold, predicted = list(gold), list(predicted)
        super().add(gold, predicted)
        for category in {mention.category for mention in gold + predicted}:
            self.categories.setdefault(category, Measures()).add(
                (mention for mention in gold if mention.category == category),
                (mention for mention in predicted if mention.category == category),
            )


def score(sentences: Iterable[tuple[Collection[Mention], Collection[Mention]]]) -> Scores:
    """Pool the counts of (gold, predicted) pairs."""
    scores = Scores()
    for gold, predicted in sentences:
        scores.add(gold, predicted)
    return scores


def shared_tokens(gold: Set[Positions], predicted: Set[Positions]) -> int:
    """The most tokens that a one-to-one matching of the expressions can share."""
    # Pairing equal expressions is always optimal, and so is a pair with no rival.
    total = sum(map(len, gold & predicted))
    holders = defaultdict(list)
    for column, positions in enumerate(predicted - gold):
        for position in positions:
            holders[position].append(column)
    overlaps = Counter(
        (row, column)
        for row, positions in enumerate(gold - predicted)
        for position in positions
        for column in holders.get(position, ())
    )
    row_pairs = Counter(row for row, _ in overlaps)
    column_pairs = Counter(column for _, column in overlaps)
    contested = {}
    for (row, column), size in overlaps.items():
        if row_pairs[row] == column_pairs[column] == 1:
            total += size
        else:
            contested[row, column] = size
    return total + (_best_matching(contested) if contested else 0)


def _best_matching(weights: dict[tuple[int, int], int]) -> int:
    # scipy takes a while to import, and many files never need it.
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    height, width = (max(numbers) + 1 for numbers in zip(*weights))
    # A spare column for each row lets it stay unmatched. Zero means "no edge", hence the offset.
    edges = weights | {(row, width + row): 0 for row in range(height)}
    matrix = csr_matrix(([weight + 1 for weight in edges.values()], tuple(zip(*edges))))
    return sum(edges[pair] for pair in zip(*min_weight_full_bipartite_matching(matrix, True)))
