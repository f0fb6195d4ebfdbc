"""A tok2vec layer on a Hugging Face encoder. Only this module and its helpers import torch.

Each sentence is one sequence. Batches are sorted by length, with windows only where a sentence
outgrows the encoder. Nothing is stored on the docs.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d

from ..text.packing import Packing, windows
from ..text.words import Words
from .encoder_shim import EncoderShim
from .word_vectors import forward_on_docs

_MOST_CHARACTERS_A_WORD = 100
_PIECES_A_BATCH = 1024
_CACHED_BYTES = 2 << 30
# The `transformers` extra of setup.cfg, for `spacy package`.
_REQUIRES = ("safetensors>=0.4.3", "torch>=2.11", "transformers>=5.0,<6")


def Transformer(
    name: str, layers: int | None, tuned_layers: int, learn_rate: float, precision: str
) -> Model[list[Doc], list[Floats2d]]:
    """Give each word the mean of its word pieces' vectors.

    name: a Hugging Face model or a folder. It is read once, at initialization.
    layers: keep only this many of the encoder's layers, from the bottom; None for all.
    tuned_layers: train this many from the top; 0 for none, -1 for all. Embeddings stay fixed.
    learn_rate: the encoder's own peak rate, apart from that of the layers above it.
    precision: "auto", "float32", "bfloat16" or "int8". Without the hardware for one of the last
        two, training refuses it, and a trained model warns and runs in float32.
    """
    return Model(
        "vmwe_transformer",
        forward_on_docs,
        init=init,
        dims={"nO": None},
        shims=[EncoderShim(name, layers, tuned_layers, learn_rate, precision)],
        attrs={
            "encode": encode,
            "dropout_rate": 0.0,
            "requires": list(_REQUIRES),
            # A word keeps its first pieces only, so that one huge token cannot crowd out the rest.
            "most_pieces": 12,
        },
    )


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    shim: Any = model.shims[0]
    shim.load_pretrained()
    # A layer that was loaded lists what the release that saved it needed.
    model.attrs["requires"] = list(_REQUIRES)
    model.set_dim("nO", shim.encoder.config.hidden_size, force=True)


def encode(
    model: Model, words: Words, packings: list[Packing], is_train: bool
) -> tuple[Floats2d, Callable]:
    shim: Any = model.shims[0]
    ops: Any = model.ops
    if not len(words):
        return ops.alloc2f(0, model.get_dim("nO")), lambda dY: None
    texts = _spaced_words(words)
    if shim.is_frozen:
        shim.is_learning |= is_train
        vectors = _remembered(model, texts, words.bounds) if shim.is_learning else None
        vectors = _encode(model, texts, words.bounds, False) if vectors is None else vectors
        return ops.asarray2f(torch2xp(vectors)), lambda dY: None
    vectors = _encode(model, texts, words.bounds, is_train)
    Y = ops.asarray2f(torch2xp(vectors.detach()))
    rate = model.attrs["dropout_rate"] if is_train else 0.0
    mask = ops.get_dropout_mask(Y.shape, rate) if rate else 1

    def backprop(dY: Any) -> None:
        vectors.backward(xp2torch(ops.as_contig(dY * mask), device=vectors.device))

    return Y * mask, backprop


def _spaced_words(words: Words) -> list[str]:
    """Each word with the space before it, which byte-level tokenizers count as part of it."""
    spaced = words.spaced
    spaced[words.bounds[:-1]] = True
    forms = words.map("ORTH", lambda form: form[:_MOST_CHARACTERS_A_WORD])
    return [" " + form if space else form for form, space in zip(forms, spaced.tolist())]


def _remembered(model: Model, texts: list[str], bounds: np.ndarray) -> Any:
    """While the layers above a frozen encoder train, each sentence is encoded only once."""
    shim: Any = model.shims[0]
    sentences = [tuple(texts[start:end]) for start, end in pairwise(bounds.tolist())]
    new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in shim.cache]
    fresh = {}
    if new:
        lengths = [len(sentence) for sentence in new]
        flat = [word for sentence in new for word in sentence]
        vectors = _encode(model, flat, np.cumsum([0, *lengths]), False).half()
        fresh = dict(zip(new, vectors.split(lengths)))
        if shim.cache.n_bytes < _CACHED_BYTES:
            shim.cache.update(fresh)
            shim.cache.n_bytes += vectors.nbytes
    return torch.cat([fresh[s] if s in fresh else shim.cache[s] for s in sentences]).float()


def _encode(model: Model, texts: list[str], bounds: np.ndarray, is_train: bool) -> Any:
    shim: Any = model.shims[0]
    by_word = shim.word_pieces(texts, model.attrs["most_pieces"])
    counts = np.array([len(pieces) for pieces in by_word])
    pieces = np.array([piece for word in by_word for piece in word])
    starts = np.append(0, counts.cumsum())
    spans = windows(starts[bounds], shim.most_pieces, shim.most_pieces // 8)
    owner = np.repeat(np.arange(len(texts)), counts)
    device = shim.encoder.device
    with torch.set_grad_enabled(is_train):
        sums = torch.zeros(len(texts), shim.encoder.config.hidden_size, device=device)
        for batch in _by_length(spans):
            lengths = batch[:, 1] - batch[:, 0]
            positions = batch[:, :1] + np.arange(lengths.max())
            states = shim.run(pieces[positions.clip(max=len(pieces) - 1)], lengths, is_train)
            owned = (batch[:, 2:3] <= positions) & (positions < batch[:, 3:])
            rows = torch.as_tensor(owner[positions[owned]], device=device)
            sums.index_add_(0, rows, states[torch.as_tensor(owned, device=device)].float())
        return sums / torch.as_tensor(counts[:, None], device=device)


def _by_length(spans: np.ndarray) -> Iterator[np.ndarray]:
    """Batches of windows so alike in length that little is padding."""
    lengths = spans[:, 1] - spans[:, 0] + 2
    order = (-lengths).argsort(kind="stable")
    at = 0
    while at < len(order):
        longest = lengths[order[at]]
        batch = order[at : at + max(1, _PIECES_A_BATCH // longest)]
        batch = batch[(longest - lengths[batch]).cumsum() <= _PIECES_A_BATCH // 16]
        yield spans[batch]
        at += len(batch)
