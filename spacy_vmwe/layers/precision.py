"""The number formats that an encoder can run in, and the hardware that each needs."""

import copy
from typing import Any

import torch

from .int8_linear import Int8Linear
from .packed_linear import PackedLinear

PRECISIONS = ("auto", "float32", "bfloat16", "int8")
#: Anywhere else torch emulates the format, 4 to 24 times slower than float32.
HARDWARE = {
    "bfloat16": "a GPU, or a CPU with AVX-512 BF16 or Arm's BF16",
    "int8": "a CPU with AVX-512 VNNI",
}


def usable_precision(wanted: str, device: Any) -> str:
    """The format that is asked for if the device computes in it, and otherwise float32."""
    if device.type != "cpu":
        return "bfloat16" if wanted == "bfloat16" else "float32"
    has = torch.cpu.get_capabilities().get
    if wanted == "int8" and has("avx512_vnni"):
        return "int8"
    if wanted in ("auto", "bfloat16") and has("avx512_bf16"):
        return "bfloat16"
    # Not every build of torch for Arm has the kernels, so there it is never the default.
    return "bfloat16" if wanted == "bfloat16" and has("bf16") else "float32"


def converted(encoder: Any, precision: str) -> Any:
    """A copy with faster linear layers, for prediction. All other weights are shared."""
    has_kernels = torch.backends.mkldnn.is_available() and torch.cpu.get_capabilities().get("avx2")
    if precision == "float32" and not (has_kernels and encoder.device.type == "cpu"):
        return encoder
    fast = copy.deepcopy(encoder, {id(weights): weights for weights in encoder.parameters()})
    by_precision = {"float32": PackedLinear, "bfloat16": _in_bfloat16, "int8": Int8Linear}
    convert: Any = by_precision[precision]
    for parent in list(fast.modules()):
        for name, child in parent.named_children():
            if isinstance(child, torch.nn.Linear):
                setattr(parent, name, convert(child))
    return fast


def _in_bfloat16(linear: Any) -> Any:
    return copy.deepcopy(linear).bfloat16()
