"""The torch side of the transformer layer: devices, freezing, running and updates."""

import warnings
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import torch
from thinc.api import Shim, get_torch_default_device, use_pytorch_for_gpu_memory

from ..core.errors import VmweError
from .encoder_files import EncoderFiles, encoder_from_bytes, encoder_to_bytes, read_pretrained
from .precision import HARDWARE, PRECISIONS, converted, usable_precision

_LONGEST_WINDOW = 256
# Tiny corpora collapse to "no expression" if the encoder moves before the layers above make sense.
_WARM_UP_STEPS = 40


class VectorCache(dict[tuple[str, ...], Any]):
    """A frozen encoder's vectors, by sentence."""

    n_bytes = 0


# A second training run on the same encoder, as in a refit, takes over the first one's vectors.
_CACHES: WeakValueDictionary[tuple, VectorCache] = WeakValueDictionary()


class EncoderShim(Shim):
    cache: VectorCache
    _fast: Any

    def __init__(
        self, name: str, layers: int | None, tuned_layers: int, learn_rate: float, precision: str
    ) -> None:
        if precision not in PRECISIONS:
            raise VmweError(f"Unknown precision {precision!r}. Choose: {', '.join(PRECISIONS)}.")
        if layers is not None and layers < 1:
            raise VmweError(f"An encoder must keep at least one layer, not {layers}.")
        super().__init__(None)
        self.name, self.layers, self.tuned_layers = name, layers, tuned_layers
        self.learn_rate, self.precision = learn_rate, precision
        self.is_frozen = tuned_layers == 0
        self.encoder: Any = None
        self._files: EncoderFiles | None = None
        self._device = get_torch_default_device()
        # On a GPU, CuPy and torch would each hoard memory that the other needs.
        use_pytorch_for_gpu_memory()

    @property
    def tokenizer(self) -> Any:
        if self._files is None:
            raise VmweError("The transformer layer has no encoder yet. Initialize or load it.")
        return self._files.tokenizer

    def load_pretrained(self) -> None:
        if problem := self._precision_problem():
            raise VmweError(f'{problem} Choose precision "auto".')
        self._files, self.encoder = read_pretrained(self.name, self.layers)
        self._prepare()
        key = self.name, self.layers, self.precision, self._device
        self.cache = _CACHES.setdefault(key, self.cache)

    def snapshot(self) -> Callable[[], None]:
        """A function that brings back the tuned weights as they are now."""
        saved = [(w, w.detach().clone()) for w in self.encoder.parameters() if w.requires_grad]

        def restore() -> None:
            for weights, values in saved:
                weights.data = values
            self._fast, self.is_learning = None, False

        return restore

    def to_bytes(self) -> bytes:
        return encoder_to_bytes(self._files, self.encoder)

    def from_bytes(self, data: bytes) -> "EncoderShim":
        files, encoder = encoder_from_bytes(data)
        if files and self.layers is not None and self.layers < files.config.num_hidden_layers:
            raise VmweError(
                f"This encoder was trained with {files.config.num_hidden_layers} layers. To keep "
                f"only {self.layers}, train again."
            )
        self._files, self.encoder = files, encoder
        self._prepare()
        return self

    def to_device(self, device_type: str, device_id: int) -> None:
        self._device = torch.device("cpu" if device_type == "cpu" else f"cuda:{device_id}")
        self._prepare()

    @property
    def _precision(self) -> str:
        return usable_precision(self.precision, self._device)

    def _precision_problem(self) -> str:
        if self.precision in ("auto", self._precision):
            return ""
        return f'Precision "{self.precision}" runs only on {HARDWARE[self.precision]}.'

    def _stacks(self) -> list[Any]:
        """The encoder's list of layers, whatever it is called. XLM has one for each sublayer."""
        depth = self.encoder.config.num_hidden_layers
        for module in self.encoder.modules():
            lists = [each for each in module.children() if isinstance(each, torch.nn.ModuleList)]
            if stacks := [each for each in lists if len(each) == depth]:
                return stacks
        raise VmweError(f"{self.name} has no plain stack of layers. Choose a BERT-like encoder.")

    def _prepare(self) -> None:
        if self.encoder is None:
            return
        if problem := self._precision_problem():
            # A trained pipeline must open on any machine.
            message = f'{problem} Using float32; set precision to "auto" to silence this.'
            warnings.warn(message, stacklevel=2)
        self.encoder.to(self._device).requires_grad_(False)
        if not self.is_frozen:
            for stack in self._stacks():
                stack[-self.tuned_layers if self.tuned_layers > 0 else 0 :].requires_grad_(True)
        tokenizer = self.tokenizer
        # Two positions go to the sentence marks, and RoBERTa reserves two more.
        positions = getattr(self.encoder.config, "max_position_embeddings", _LONGEST_WINDOW)
        self.most_pieces = min(_LONGEST_WINDOW, tokenizer.model_max_length, positions) - 4
        marked = tokenizer("a", return_special_tokens_mask=True, split_special_tokens=True)
        is_mark = marked["special_tokens_mask"]
        first, last = is_mark.index(0), len(is_mark) - is_mark[::-1].index(0)
        self._opening, self._closing = marked["input_ids"][:first], marked["input_ids"][last:]
        self._adamw: Any = None
        self._fast = None
        self._steps = 0
        self.is_learning = False
        self.cache = VectorCache()

    def word_pieces(self, words: list[str], limit: int) -> list[list[int]]:
        """Each word's piece numbers. A word of which the tokenizer keeps nothing is "unknown"."""
        tokenizer, distinct = self.tokenizer, list(dict.fromkeys(words))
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
        ids[~real] = self.tokenizer.pad_token_id or 0
        device = self._device
        encoder = self.encoder if is_train else self._for_prediction()
        encoder.train(is_train)
        with torch.autocast(device.type, torch.bfloat16, enabled=self._precision == "bfloat16"):
            output = encoder(
                input_ids=torch.as_tensor(ids, device=device),
                attention_mask=torch.as_tensor(real, device=device).long(),
            )
        return output.last_hidden_state[:, lead : lead + pieces.shape[1]]

    def _for_prediction(self) -> Any:
        if self._fast is None:
            self._fast = converted(self.encoder, self._precision)
        return self._fast

    def finish_update(self, optimizer: Any) -> None:
        """Update with torch's fused AdamW: thinc's takes longer than the backward pass."""
        tuned = [weights for weights in self.encoder.parameters() if weights.grad is not None]
        if not tuned:
            return
        if self._adamw is None:
            self._adamw = torch.optim.AdamW(tuned, weight_decay=0.01, fused=True)
        self._steps += 1
        progress = self._steps / _WARM_UP_STEPS
        self._adamw.param_groups[0]["lr"] = self.learn_rate * min(progress, progress**-0.25)
        torch.nn.utils.clip_grad_norm_(tuned, 1.0)
        self._adamw.step()
        self._adamw.zero_grad()
        self._fast = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_fast": None, "_adamw": None, "cache": VectorCache()}
