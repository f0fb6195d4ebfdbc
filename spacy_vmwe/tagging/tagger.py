"""The `vmwe_tagger` component."""

from collections.abc import Sequence
from typing import Any

from ..component import VmweComponent
from ..errors import VmweError
from ..lexicon import TrainingData
from ..mention import Mention
from ..words import Words
from .codec import DECODERS
from .network import TaggingNetwork
from .schemes import SCHEMES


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
    def _network(self) -> TaggingNetwork:
        return TaggingNetwork(self.model, self.cfg, self.decoder)

    def _fit(self, data: TrainingData) -> None:
        self._network.fit(data, self.scheme)

    def _find(self, words: Words, floor: float) -> list[Mention]:
        return self._network.find(words, floor, self.single_tokens)

    def _learn(self, words: Words, gold: list[Mention], unknown: Sequence[int]) -> float:
        return self._network.learn(words, gold, unknown)
