"""The `vmwe_tagger` component."""

from collections.abc import Sequence
from typing import Any

from ..core.errors import VmweError
from ..core.mention import Mention
from ..dictionary.lexicon import TrainingData
from ..tagging.codec import DECODERS
from ..tagging.network import TaggingNetwork
from ..tagging.schemes import DEFAULT_SCHEME, SCHEMES
from ..tagging.verdicts import compatible
from ..text.words import Words
from .component import VmweComponent


class VmweTagger(VmweComponent):
    """Tags each word, then reads expressions from the likeliest legal tag sequences."""

    def __init__(
        self,
        *args: Any,
        scheme: str | None,
        decoder: str,
        single_tokens: bool | None,
        **kwargs: Any,
    ) -> None:
        """scheme: None for that of the weights, or the default one in training."""
        settings = ("scheme", scheme or DEFAULT_SCHEME, SCHEMES), ("decoder", decoder, DECODERS)
        for kind, value, known in settings:
            if value not in known:
                raise VmweError(f"Unknown {kind} {value!r}. Choose from: {', '.join(known)}.")
        self.scheme, self.decoder, self.single_tokens = scheme, decoder, single_tokens
        super().__init__(*args, **kwargs)

    @property
    def _network(self) -> TaggingNetwork:
        return TaggingNetwork(self.model, self.cfg, self.decoder)

    def _fit(self, data: TrainingData) -> None:
        self._network.fit(data, self.scheme or DEFAULT_SCHEME)

    def _extend(self, data: TrainingData) -> None:
        self._network.extend(data)

    def _add_output(self, label: str) -> None:
        self._network.add_category(label)

    def _find(self, words: Words, floor: float) -> list[Mention]:
        found = self._network.find(words, floor, self.single_tokens)
        return compatible(found) if self._network.judge else found

    def _learn(self, words: Words, gold: list[Mention], unknown: Sequence[int]) -> float:
        return self._network.learn(words, gold, unknown)

    def _fitting(self, cfg: dict[str, Any], weights: dict[str, Any]) -> tuple[dict, dict] | None:
        return (cfg, weights) if self.scheme in (None, cfg["scheme"]) else None

    def _restore(self, cfg: dict[str, Any], weights: dict[str, Any]) -> None:
        if self.scheme not in (None, cfg["scheme"]) and not cfg.get("any_scheme"):
            raise VmweError(
                f"{self.name} was trained with the scheme {cfg['scheme']}, and cannot use "
                f"{self.scheme}. Leave that setting out, or train it again."
            )
        super()._restore(cfg, weights)
