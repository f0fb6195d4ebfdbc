"""Training and reading a tagging model, for the tagger and for a finder that consults one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from thinc.api import Model, to_numpy

from ..core.mention import Mention
from ..core.spelling import normalise
from ..dictionary.lexicon import TrainingData
from ..layers.resizing import replace_params
from ..text.packing import pack
from ..text.words import Words
from .codec import Codec, count_layers
from .model import Tagged
from .schemes import DEFAULT_SCHEME
from .verdicts import blended, judged, likely, targets, unlisted

# Below this share, single-token expressions are annotation slips that a model cannot learn.
_LEAST_SINGLE_SHARE = 0.02
# A match is one term of the loss, where the tags have one for each word and layer.
_JUDGE_WEIGHT = 4.0
# Tags less likely than this count as none, in a blend with a judge.
_LEAST_BLENDED = 0.1
_codec = lru_cache(maxsize=32)(Codec)


@dataclass
class TaggingNetwork:
    """A `TaggerModel` with the component's `cfg`, where what `fit` learns is kept."""

    model: Model
    cfg: dict[str, Any]
    decoder: str = "constrained"

    @property
    def codec(self) -> Codec:
        cfg = self.cfg
        return _codec(cfg["scheme"], self.decoder, tuple(cfg["labels"]), cfg["layers"])

    @property
    def judge(self) -> Model | None:
        return self.model.maybe_get_ref("judge")

    def fit(self, data: TrainingData, scheme: str = DEFAULT_SCHEME) -> None:
        singles = sum(len(mention.indices) == 1 for mention in data.mentions)
        self.cfg["has_single_tokens"] = singles > _LEAST_SINGLE_SHARE * len(data.mentions)
        self.cfg["scheme"] = scheme
        # Expressions that overlap are nearly all listed ones, which a judge finds without tags.
        self.cfg["layers"] = (
            1 if self.judge else count_layers(scheme, data.words.bounds, data.mentions)
        )
        self.model.initialize(X=data.words, Y=self.codec.prior())

    def extend(self, data: TrainingData) -> None:
        """Note the corrections that no entry spells so. For those, the tags overrule the judge."""
        if self.judge:
            matches = self.judge.attrs["dictionary"](data.words)
            listed = {(match.indices, match.pattern.category) for match in matches}
            others = (mention for mention in data.mentions if mention[:2] not in listed)
            self.cfg["corrected"] = {_spelling(data.words, m): m.category for m in others}

    def add_category(self, category: str) -> None:
        """Widen the output layer. The caller then adds the category to `cfg`."""
        cfg, output = self.cfg, self.model.get_ref("output_layer")
        wider = _codec(cfg["scheme"], self.decoder, (*cfg["labels"], category), cfg["layers"])
        ops: Any = output.ops
        mixture, handicap = map(ops.asarray_f, wider.columns_from(self.codec))
        W, b = (mixture @ output.get_param(name) for name in "Wb")
        replace_params(output, wider.n_columns, W=W, b=b - handicap)

    def find(self, words: Words, floor: float, single_tokens: bool | None = None) -> list[Mention]:
        packings = list(pack(words.bounds))
        logits, matches, odds = self.model.predict((words, packings))
        weight = self.judge.attrs["tag_weight"] if self.judge else 0
        least = min(floor, _LEAST_BLENDED) if weight else floor
        found = tagged = self.codec.decode(to_numpy(logits), packings, least)
        if not (self.cfg["has_single_tokens"] if single_tokens is None else single_tokens):
            found = [mention for mention in found if len(mention.indices) > 1]
        scores = sigmoid(to_numpy(odds)).tolist() if matches else []
        if weight:
            found = blended(matches, scores, found, weight, floor)
        elif matches:
            found = judged(matches, scores, floor) + unlisted(found, matches)
        if corrected := self.cfg.get("corrected"):
            spelt = (
                (mention, corrected.get(_spelling(words, mention)))
                for mention in tagged
                if (mention.score or 0) >= floor
            )
            fixes = {m.indices: m._replace(category=category) for m, category in spelt if category}
            found = [
                *(mention for mention in found if mention.indices not in fixes),
                *fixes.values(),
            ]
        return found

    def learn(self, words: Words, gold: list[Mention], unknown: Sequence[int]) -> float:
        ops: Any = self.model.ops
        packings = list(pack(words.bounds))
        (logits, matches, odds), backprop = self.model.begin_update((words, packings))
        sure = likely(gold) if self.judge else gold
        d_logits: Any = self.codec.gradient(to_numpy(logits), packings, words.bounds, sure)
        d_logits[unknown] = 0
        d_odds, masked = np.zeros(0), set(unknown)
        if matches:
            d_odds = sigmoid(to_numpy(odds)) - targets(matches, gold)
            d_odds *= [masked.isdisjoint(match.indices) for match in matches]
        backprop(Tagged(ops.asarray2f(d_logits), matches, ops.asarray1f(d_odds * _JUDGE_WEIGHT)))
        return float(np.square(d_logits).sum() + np.square(d_odds).sum())


def _spelling(words: Words, mention: Mention) -> str:
    forms, form_of = words.types("ORTH")
    return " ".join(normalise(forms[form_of[i]]) for i in mention.indices)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)
