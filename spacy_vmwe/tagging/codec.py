"""Between a tagger's output columns and expressions: the loss one way, decoding the other."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from thinc.api import NumpyOps

from ..core.mention import Mention
from ..text.packing import Packing
from .lattice import Grammar, Lattice, best_runs
from .schemes import OUTSIDE, SCHEMES, Scheme, read_tags, split_tag

DECODERS = ("constrained", "argmax")
# A further layer must hold this share of the expressions to be worth its noise and time.
_LEAST_LAYER_SHARE = 0.003
_NEW_TAG_HANDICAP = 10.0
_softmax = NumpyOps().softmax

# For each window and layer: the steps that are not outside, with their tag and its probability.
_Tagged = dict[tuple[int, int], dict[int, tuple[int, float]]]


class Codec:
    """Each layer has a column for each tag and, unless tags carry them, for each category."""

    def __init__(self, scheme: str, decoder: str, categories: Sequence[str], layers: int) -> None:
        self.scheme, self.decoder = SCHEMES[scheme], decoder
        self.categories, self.layers = categories, layers
        self.tags = self.scheme.tags(categories)
        self._tag_numbers = {tag: number for number, tag in enumerate(self.tags)}
        self.grammar = Grammar(self.tags, _anything if decoder == "argmax" else self.scheme.allows)
        n_categories = 0 if self.scheme.tagged_categories else len(categories)
        self.n_columns = layers * (len(self.tags) + n_categories)

    def prior(self) -> np.ndarray:
        """Initial biases that make expressions rare."""
        biases = np.zeros((self.layers, self.n_columns // self.layers), dtype="float32")
        biases[:, 0] = 2.0
        return biases.ravel()

    def columns_from(self, narrower: "Codec") -> tuple[np.ndarray, np.ndarray]:
        """Each column as a mixture of those of a codec with one category fewer, less a handicap.

        The new columns follow old ones from below, so that predictions stay as they were.
        """
        width, n_tags = narrower.n_columns // self.layers, len(narrower.tags)
        mixture = np.zeros((self.n_columns // self.layers, width))
        handicap = np.zeros(len(mixture))
        for row, tag in enumerate(self.tags):
            mixture[row, narrower._tag_numbers.get(tag, 0)] = 1
            handicap[row] = 0 if tag in narrower.tags else _NEW_TAG_HANDICAP
        if not self.scheme.tagged_categories:
            mixture[n_tags:-1, n_tags:] = np.eye(width - n_tags)
            mixture[-1, n_tags:], handicap[-1] = 1 / (width - n_tags), 1
        return np.kron(np.eye(self.layers), mixture), np.tile(handicap, self.layers)

    def _split(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        by_layer = scores.reshape(len(scores), self.layers, self.n_columns // self.layers)
        return by_layer[..., : len(self.tags)], by_layer[..., len(self.tags) :]

    def gradient(
        self, scores: np.ndarray, packings: list[Packing], bounds: np.ndarray, gold: list[Mention]
    ) -> np.ndarray:
        """The gradient of the gold sequences' negative log-likelihood, shaped like `scores`."""
        gradient = np.zeros_like(scores)
        (logits, category_logits), (d_tags, d_categories) = map(self._split, (scores, gradient))
        for packing in packings:
            marginals = Lattice(logits[packing.source], packing, self.grammar).marginals
            d_tags[packing.source[packing.owned]] = marginals[packing.owned]
        targets = np.zeros_like(d_tags)
        targets[..., 0] = 1
        for start, rows in _encode(self.scheme, bounds, gold):
            rows = rows if self.scheme.repeats else rows[: self.layers]
            share = 1 / len(rows) if self.scheme.repeats else 1
            for number, row in enumerate(rows):
                layer = number % self.layers
                for at, tag in enumerate(row, start):
                    if tag == OUTSIDE:
                        continue
                    role, category = split_tag(tag)
                    column = self._tag_numbers[tag if self.scheme.tagged_categories else role]
                    targets[at, layer, 0] -= share
                    targets[at, layer, column] += share
                    if category and not self.scheme.tagged_categories:
                        error = _softmax(category_logits[at, layer])
                        error[self.categories.index(category)] -= 1
                        d_categories[at, layer] += share * error
        d_tags -= targets
        return gradient

    def decode(self, scores: np.ndarray, packings: list[Packing], floor: float) -> list[Mention]:
        """Expressions with a probability of at least `floor`."""
        logits, category_logits = self._split(scores)
        found: dict[tuple[int, ...], Mention] = {}
        for packing in packings:
            if self.decoder == "argmax":
                tagged = _argmax(logits[packing.source], packing)
            else:
                tagged = self._likeliest(logits[packing.source], packing, floor)
            for (window, layer), steps in tagged.items():
                start, _, owned_start, owned_end = packing.windows[window].tolist()
                tags = [(start + step, self.tags[steps[step][0]]) for step in sorted(steps)]
                for indices, category, *_ in read_tags(self.scheme, tags):
                    score = min([steps[i - start][1] for i in indices])
                    rival = found.get(indices)
                    if not owned_start <= indices[0] < owned_end or score < floor:
                        continue
                    if rival is None or score > (rival.score or 0):
                        if not category:
                            votes = category_logits[indices, layer].sum(axis=0)
                            category = self.categories[votes.argmax()]
                        found[indices] = Mention(indices, category, min(score, 1.0))
        return list(found.values())

    def _likeliest(self, logits: np.ndarray, packing: Packing, floor: float) -> _Tagged:
        tagged: _Tagged = defaultdict(dict)
        for run in best_runs(Lattice(logits, packing, self.grammar).runs(floor)):
            for step, tag in enumerate(run.tags, run.first_step):
                tagged[run.window, run.layer][step] = tag, run.probability
        return tagged


def count_layers(scheme: str, bounds: np.ndarray, gold: list[Mention]) -> int:
    """How many layers a corpus needs."""
    used: Counter[int] = Counter()
    for _, rows in _encode(SCHEMES[scheme], bounds, gold):
        for layer, row in enumerate(rows[: SCHEMES[scheme].max_layers]):
            used[layer] += sum(tag[0] in "BS" for tag in row)
    return max(1, sum(count >= _LEAST_LAYER_SHARE * len(gold) for count in used.values()))


def _encode(
    scheme: Scheme, bounds: np.ndarray, gold: list[Mention]
) -> Iterator[tuple[int, list[list[str]]]]:
    """The first word and the rows of tags of each sentence that has an expression."""
    by_sentence: dict[tuple[int, int], list[Mention]] = defaultdict(list)
    sentences = bounds.searchsorted([mention.indices[0] for mention in gold], side="right") - 1
    for mention, sentence in zip(gold, sentences.tolist()):
        start, end = bounds[sentence : sentence + 2].tolist()
        if mention.indices[-1] < end:
            shifted = tuple(i - start for i in mention.indices)
            by_sentence[start, end].append(Mention(shifted, mention.category))
    for (start, end), mentions in by_sentence.items():
        yield start, scheme.encode(mentions, end - start)


def _argmax(logits: np.ndarray, packing: Packing) -> _Tagged:
    tagged: _Tagged = defaultdict(dict)
    probabilities = _softmax(logits)
    best = probabilities.argmax(axis=2)
    for position, layer in np.argwhere(best).tolist():
        tag = best.item(position, layer)
        steps = tagged[packing.window.item(position), layer]
        steps[packing.step.item(position)] = tag, probabilities.item(position, layer, tag)
    return tagged


def _anything(before: str, after: str) -> bool:
    return True
