"""The `vmwe_finder` and `vpc_finder` components."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import srsly
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

from ..core.errors import VmweError
from ..core.mention import Mention
from ..dictionary.lexicon import TrainingData
from ..finding.features import Described
from ..finding.label_sets import check_relations
from ..finding.model import add_category, describe
from ..finding.neighbours import verb_stems
from ..finding.selection import overlap_kinds, select
from ..finding.suggesters import Suggester
from ..finding.templates import COUNTED_UNPARSED, IN_CONTEXT, UNPARSED
from ..layers.feature_table import add_keys
from ..spans import set_mentions
from ..tagging.network import TaggingNetwork, sigmoid
from ..tagging.verdicts import compatible
from ..text.batching import by_word_count
from ..text.words import Words
from .component import VmweComponent

_NEGLIGIBLE = 0.05
_softmax = NumpyOps().softmax


class VmweFinder(VmweComponent):
    """A suggester proposes word sets; a classifier scores each and gives it a category."""

    def __init__(self, *args: Any, suggester: Suggester, **kwargs: Any) -> None:
        self._suggester = suggester
        super().__init__(*args, **kwargs)

    def _equipped(self, model: Model) -> Model:
        model.attrs["suggester"] = self._suggester
        self._suggester.conventions = model.attrs["conventions"]
        return super()._equipped(model)

    def _fitting(self, cfg: dict[str, Any], weights: dict[str, Any]) -> tuple[dict, dict] | None:
        """Another suggester than the built-in model's will do, unless it has to be trained."""
        attrs, learned = weights["attrs"][0], self._suggester.stored()
        if not learned:
            del attrs["suggester"]
        elif learned.keys() != dict(srsly.msgpack_loads(attrs["suggester"])).keys():  # type: ignore[arg-type]
            return None
        return cfg, weights

    @property
    def _tagger(self) -> TaggingNetwork | None:
        model = self.model.maybe_get_ref("tagger")
        return TaggingNetwork(model, self.cfg) if model else None

    def set_candidates(self, docs: Iterable[Doc], *, candidates_key: str = "candidates") -> None:
        """Store every candidate, unfiltered, with its score and likeliest category."""
        self._require_weights()
        for doc in docs:
            words = Words([doc])
            scored = self._score(words, 0.0)[0] if len(words) else []
            set_mentions(doc, words.to_docs(scored)[0], candidates_key)

    def describe(self, words: Words, is_train: bool = False) -> Described:
        """The candidates among some words, and their features."""
        properties = self.model.attrs["features"].properties
        words.require(properties.used, properties.optional)
        if self.cfg["relations"]:
            check_relations(words, set(self.cfg["relations"]))
        return describe(self.model, words, is_train)

    def _fit(self, data: TrainingData) -> None:
        words, suggester = data.words, self._suggester
        parsed = bool(words.annotated(["DEP"]))
        if suggester.needs_parse and not parsed:
            raise VmweError(
                f"{self.name} needs a dependency parse, which the training data lacks. "
                "Train behind a parser, with `spacy-vmwe train --base PIPELINE`."
            )
        self.cfg["relations"] = sorted(words.types("DEP")[0]) if parsed else []
        self.cfg["overlaps"] = overlap_kinds(data.mentions)
        conventions = self.model.attrs["conventions"]
        is_tagged = words.annotated(["POS"])
        stems = [] if is_tagged else verb_stems(data, conventions.stem_length)
        conventions.restore({"verb_stems": stems})
        if not parsed:
            conventions.counted |= COUNTED_UNPARSED
            self.model.attrs["features"].add_templates(UNPARSED)
        suggester.fit(data)
        known, guessed = suggester(words, True)
        if dictionary := self.model.attrs.get("dictionary"):
            known += [match.indices for match in dictionary(words)]
        self.model.attrs["features"].fit(data, known, guessed)
        self.model.initialize(X=(words, self._training_keys(words)), Y=len(self.labels))
        if self._tagger:
            if pooling := self.model.maybe_get_ref("pooling"):
                no_rows = pooling.ops.alloc2f(0, len(pooling.get_param("mean")))
                data = replace(data, words=words.with_vectors(no_rows))
            self._tagger.fit(data)

    def _extend(self, data: TrainingData) -> None:
        self.describe(data.words)
        self._suggester.extend(data)
        if self._tagger:
            self._tagger.extend(data)
        self.model.attrs["features"].add_templates(IN_CONTEXT)
        add_keys(self.model.layers[0], self._training_keys(data.words))

    def _training_keys(self, words: Words) -> np.ndarray:
        # Describing takes several times the memory of the keys that it yields.
        batches = filter(len, map(Words, by_word_count(words.docs)))
        return np.concatenate([describe(self.model, batch, True).keys for batch in batches])

    def _add_output(self, label: str) -> None:
        add_category(self.model)
        if self._tagger:
            self._tagger.add_category(label)

    def _score(self, words: Words, floor: float) -> tuple[list[Mention], Words]:
        """The candidates that reach `floor`, and the words as the tagger takes them."""
        described = self.describe(words)
        # Even with no candidate, the tagger needs the vectors that the classifier computes.
        if not described.candidates and not (self._tagger and self.model.has_ref("pooling")):
            return [], words
        logits, words = self.model.predict((words, described))
        scores = sigmoid(logits[:, 0])
        rows = (scores >= floor).nonzero()[0]
        found = zip(rows.tolist(), logits[rows, 1:].argmax(axis=1).tolist(), scores[rows].tolist())
        labels, candidates = self.labels, described.candidates
        return [Mention(candidates[row], labels[at], score) for row, at, score in found], words

    def _find(self, words: Words, floor: float) -> list[Mention]:
        if not self._tagger:
            return select(self._score(words, floor)[0], self.cfg["overlaps"])
        scored, words = self._score(words, _NEGLIGIBLE)
        found = self._blended(scored, self._second_opinion(self._tagger, words, scored, floor))
        found = [mention for mention in found if (mention.score or 0) >= floor]
        return compatible(found) if self._tagger.judge else select(found, self.cfg["overlaps"])

    def _blended(self, scored: list[Mention], tagged: list[Mention]) -> list[Mention]:
        """A tagger reads word order where the classifier reads the tree, so they err apart."""
        classified = {mention.indices: mention for mention in scored}
        blended = []
        # Of entries with the same words, the likeliest comes last and stays.
        best = {m.indices: m for m in sorted(tagged, key=lambda mention: mention.score or 0)}
        for indices in classified | best:
            ours, theirs = classified.get(indices), best.get(indices)
            named: Any = theirs if theirs and theirs.headword else ours or theirs
            weight = self.model.attrs["conventions"].tagger_weight(named.category)
            scores = [each.score or 0 if each else 0 for each in (ours, theirs)]
            blended.append(named._replace(score=(1 - weight) * scores[0] + weight * scores[1]))
        return blended

    def _second_opinion(
        self, tagger: TaggingNetwork, words: Words, scored: list[Mention], floor: float
    ) -> list[Mention]:
        """The tagger's expressions, in just those sentences where a blend could reach `floor`."""
        weight = max(self.model.attrs["conventions"].tagger_weights.values())
        if floor <= weight:
            return tagger.find(words, _NEGLIGIBLE)
        needed = (floor - weight) / (1 - weight)
        hopeful = [mention.indices[0] for mention in scored if (mention.score or 0) >= needed]
        return _tagged(tagger, words, np.unique(words.sentence_of[hopeful])) if hopeful else []

    def _learn(self, words: Words, gold: list[Mention], unknown: Sequence[int]) -> float:
        described = self.describe(words, is_train=True)
        (logits, words), backprop = self.model.begin_update((words, described))
        categories = {mention.indices: self.labels.index(mention.category) for mention in gold}
        truth = np.array([categories.get(each, -1) for each in described.candidates], dtype=int)
        right = (truth >= 0).nonzero()[0]
        gradient = np.zeros_like(logits)
        gradient[:, 0] = sigmoid(logits[:, 0]) - (truth >= 0)
        gradient[right, 1:] = _softmax(logits[right, 1:])
        gradient[right, 1 + truth[right]] -= 1
        if masked := set(unknown):
            gradient[[not masked.isdisjoint(each) for each in described.candidates]] = 0
        # Even without candidates: a shared encoder waits for its last listener's gradient.
        backprop(gradient.copy())
        loss = float(np.square(gradient).sum())
        return loss + (self._tagger.learn(words, gold, unknown) if self._tagger else 0)


def _tagged(tagger: TaggingNetwork, words: Words, sentences: np.ndarray) -> list[Mention]:
    part, indices = words.only(sentences)
    found = tagger.find(part, _NEGLIGIBLE)
    return [m._replace(indices=tuple([indices[i] for i in m.indices])) for m in found]
