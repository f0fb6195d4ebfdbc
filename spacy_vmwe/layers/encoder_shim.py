"""The torch side of the transformer layer: trimming, freezing, precision and updates."""

import copy
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import torch
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_shim import HFShim
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from transformers.utils import logging

from ..errors import VmweError
from .int8_linear import Int8Linear

PRECISIONS = ("auto", "float32", "bfloat16", "int8")
_LONGEST_WINDOW = 256
# Tiny corpora collapse to "no expression" if the encoder moves before the layers above make sense.
_WARM_UP_STEPS = 40


class VectorCache(dict[tuple[str, ...], Any]):
    """A frozen encoder's vectors, by sentence."""

    n_bytes = 0


# A second training run on the same encoder, as in a refit, takes over the first one's vectors.
_CACHES: WeakValueDictionary[tuple, VectorCache] = WeakValueDictionary()


class EncoderShim(HFShim):
    cache: VectorCache
    _fast: Any

    def __init__(
        self, name: str, layers: int | None, tuned_layers: int, learn_rate: float, precision: str
    ) -> None:
        if precision not in PRECISIONS:
            raise VmweError(f"Unknown precision {precision!r}. Choose: {', '.join(PRECISIONS)}.")
        if layers is not None and layers < 1:
            raise VmweError(f"An encoder must keep at least one layer, not {layers}.")
        super().__init__(HFObjects(None, None, None, {}, {}), grad_scaler_config={})
        self.name, self.layers, self.tuned_layers = name, layers, tuned_layers
        self.learn_rate, self.precision = learn_rate, precision
        self.is_frozen = tuned_layers == 0

    @property
    def encoder(self) -> Any:
        return self._hfmodel.transformer

    def load_pretrained(self) -> None:
        verbosity = logging.get_verbosity()
        # It would report every weight of the pretraining head that an encoder does not use.
        logging.set_verbosity_error()
        try:
            self._hfmodel = huggingface_from_pretrained(self.name, {}, {})
        except Exception as error:
            # A damaged file surfaces as whatever its reader raises.
            reason = str(error).strip().partition("\n")[0]
            raise VmweError(f"Cannot load the encoder {self.name!r}: {reason}") from None
        finally:
            logging.set_verbosity(verbosity)
        self._model = self.encoder.float()
        blocks = self._blocks()
        if self.layers is not None and self.layers < len(blocks):
            del blocks[self.layers :]
            self.encoder.config.num_hidden_layers = self.layers
        self._prepare()
        self.cache = _CACHES.setdefault((self.name, self.layers, self.precision), self.cache)

    def snapshot(self) -> Callable[[], None]:
        """A function that brings back the tuned weights as they are now."""
        saved = [(w, w.detach().clone()) for w in self.encoder.parameters() if w.requires_grad]

        def restore() -> None:
            for weights, values in saved:
                weights.data = values
            self._fast, self.is_learning = None, False

        return restore

    def from_bytes(self, bytes_data: bytes) -> "EncoderShim":
        super().from_bytes(bytes_data)
        if self.encoder is not None:
            self._prepare()
        return self

    def _blocks(self) -> Any:
        """The encoder's stack of layers, whatever its architecture calls it."""
        depth = self.encoder.config.num_hidden_layers
        for module in self.encoder.modules():
            if isinstance(module, torch.nn.ModuleList) and len(module) == depth:
                return module
        raise VmweError(f"{self.name} has no plain stack of layers. Choose a BERT-like encoder.")

    def _prepare(self) -> None:
        self.encoder.requires_grad_(False)
        if not self.is_frozen:
            lowest = -self.tuned_layers if self.tuned_layers > 0 else 0
            self._blocks()[lowest:].requires_grad_(True)
        tokenizer = self._hfmodel.tokenizer
        # Two positions go to the sentence marks, and RoBERTa reserves two more.
        positions = getattr(self.encoder.config, "max_position_embeddings", _LONGEST_WINDOW)
        self.most_pieces = min(_LONGEST_WINDOW, tokenizer.model_max_length, positions) - 4
        marked = tokenizer("a", return_special_tokens_mask=True)
        is_mark = marked["special_tokens_mask"]
        first, last = is_mark.index(0), len(is_mark) - is_mark[::-1].index(0)
        self._opening, self._closing = marked["input_ids"][:first], marked["input_ids"][last:]
        self._optimizer: Any = None
        self._fast = None
        self._steps = 0
        self.is_learning = False
        self.cache = VectorCache()

    def word_pieces(self, words: list[str], limit: int) -> list[list[int]]:
        """Each word's piece numbers. A word of which the tokenizer keeps nothing is "unknown"."""
        tokenizer, distinct = self._hfmodel.tokenizer, list(dict.fromkeys(words))
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        pieces = dict(zip(distinct, tokenizer(distinct, **options)["input_ids"]))
        return [pieces[word][:limit] or [tokenizer.unk_token_id or 0] for word in words]

    def run(self, pieces: np.ndarray, lengths: np.ndarray, is_train: bool) -> Any:
        """States for (sequences, positions) of pieces. Each row's first `lengths` count."""
        lead, tail = len(self._opening), len(self._closing)
        ids = np.pad(pieces, ((0, 0), (lead, tail)))
        ids[:, :lead] = self._opening
        ids[np.arange(len(ids))[:, None], lead + lengths[:, None] + np.arange(tail)] = self._closing
        real = np.arange(ids.shape[1]) < (lead + lengths + tail)[:, None]
        ids[~real] = self._hfmodel.tokenizer.pad_token_id or 0
        device, precision = self.encoder.device, self._precision()
        encoder = self.encoder if is_train else self._for_prediction(precision)
        encoder.train(is_train)
        with torch.autocast(device.type, torch.bfloat16, enabled=precision == "bfloat16"):
            output = encoder(
                input_ids=torch.as_tensor(ids, device=device),
                attention_mask=torch.as_tensor(real, device=device).long(),
            )
        return output.last_hidden_state[:, lead : lead + pieces.shape[1]]

    def _precision(self) -> str:
        if self.encoder.device.type != "cpu":
            return "bfloat16" if self.precision == "bfloat16" else "float32"
        if self.precision != "auto":
            return self.precision
        # Without hardware support, bfloat16 is emulated and slower than float32.
        return "bfloat16" if torch.cpu._is_avx512_bf16_supported() else "float32"

    def _for_prediction(self, precision: str) -> Any:
        """A copy with its linear layers converted once. All other weights are shared."""
        if precision == "float32":
            return self.encoder
        if self._fast is None:
            fast = copy.deepcopy(self.encoder, {id(w): w for w in self.encoder.parameters()})
            convert = Int8Linear if precision == "int8" else _in_bfloat16
            for parent in list(fast.modules()):
                for name, child in parent.named_children():
                    if isinstance(child, torch.nn.Linear):
                        setattr(parent, name, convert(child))
            self._fast = fast
        return self._fast

    def finish_update(self, optimizer: Any) -> None:
        """Update with torch's fused AdamW: thinc's takes longer than the backward pass."""
        tuned = [weights for weights in self.encoder.parameters() if weights.grad is not None]
        if not tuned:
            return
        if self._optimizer is None:
            self._optimizer = torch.optim.AdamW(tuned, weight_decay=0.01, fused=True)
        self._steps += 1
        progress = self._steps / _WARM_UP_STEPS
        self._optimizer.param_groups[0]["lr"] = self.learn_rate * min(progress, progress**-0.25)
        torch.nn.utils.clip_grad_norm_(tuned, 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        self._fast = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_fast": None, "_optimizer": None, "cache": VectorCache()}


def _in_bfloat16(linear: Any) -> Any:
    return copy.deepcopy(linear).bfloat16()
