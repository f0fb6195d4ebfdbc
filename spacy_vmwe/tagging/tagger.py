"""The `vmwe_tagger` component."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from thinc.api import to_numpy

from ..component import VmweComponent
from ..errors import VmweError
from ..lexicon import TrainingData
from ..mention import Mention
from ..packing import pack
from ..words import Words
from .codec import DECODERS, Codec, count_layers
from .schemes import SCHEMES

# Below this share, single-token expressions are annotation slips that a model cannot learn.
_LEAST_SINGLE_SHARE = 0.02


class VmweTagger(VmweComponent):
    """Tags each word, then reads expressions from the likeliest legal tag sequences."""

    def __init__(
        self, *args: Any, scheme: str, decoder: str, single_tokens: bool | None, **kwargs: Any
    ) -> None:
        for kind, value, known in ("scheme", scheme, SCHEMES), ("decoder", decoder, DECODERS):
            if value not in known:
                raise VmweError(f"Unknown {kind} {value!r}. Choose from: {', '.join(known)}.")
        super().__init__(*args, **kwargs)
        self.scheme, self.decoder, self.single_tokens = scheme, decoder, single_tokens

    @property
    def codec(self) -> Codec:
        cfg = self.cfg
        return _codec(cfg["scheme"], self.decoder, tuple(cfg["labels"]), cfg["layers"])

    def _fit(self, data: TrainingData) -> None:
        singles = sum(len(mention.indices) == 1 for mention in data.mentions)
        self.cfg["has_single_tokens"] = singles > _LEAST_SINGLE_SHARE * len(data.mentions)
        self.cfg["scheme"] = self.scheme
        self.cfg["layers"] = count_layers(self.scheme, data.words.bounds, data.mentions)
        self.model.initialize(X=data.words, Y=self.codec.prior())

    def _find(self, words: Words, floor: float) -> list[Mention]:
        packings = list(pack(words.bounds))
        scores = to_numpy(self.model.predict((words, packings)))
        mentions = self.codec.decode(scores, packings, floor)
        if self.cfg["has_single_tokens"] if self.single_tokens is None else self.single_tokens:
            return mentions
        return [mention for mention in mentions if len(mention.indices) > 1]

    def _learn(self, words: Words, gold: list[Mention], unknown: Sequence[int]) -> float:
        packings = list(pack(words.bounds))
        scores, backprop = self.model.begin_update((words, packings))
        gradient = self.codec.gradient(to_numpy(scores), packings, words.bounds, gold)
        gradient[unknown] = 0
        backprop(self.model.ops.asarray2f(gradient))
        return float(np.square(gradient).sum())


_codec = lru_cache(maxsize=32)(Codec)
