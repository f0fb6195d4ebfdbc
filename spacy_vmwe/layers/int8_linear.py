"""A linear layer in 8-bit integers, for CPUs with AVX-512 VNNI."""

from typing import Any

import torch

_OUTLIERS = 8


class Int8Linear(torch.nn.Module):
    """Each weight row and each input vector has its own scale.

    A few input dimensions dwarf the rest in most encoders, and one scale for all would round the
    rest to nothing. Those few are multiplied in floating point (Dettmers et al., 2022).
    """

    def __init__(self, linear: Any) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        integers, scales = _quantized(linear.weight.detach())
        self._integers, self._scales = integers.T, scales.T

    def forward(self, inputs: Any) -> Any:
        rows = inputs.reshape(-1, inputs.shape[-1])
        large = rows.abs().amax(dim=0).topk(min(_OUTLIERS, rows.shape[1])).indices
        integers, scales = _quantized(rows.index_fill(1, large, 0))
        outputs = (torch._int_mm(integers, self._integers) * scales).mul_(self._scales)
        outputs.addmm_(rows[:, large], self.weight[:, large].T)
        if self.bias is not None:
            outputs += self.bias
        return outputs.reshape(*inputs.shape[:-1], -1)


def _quantized(rows: Any) -> tuple[Any, Any]:
    scales = rows.abs().amax(dim=1, keepdim=True).clamp_(min=1e-8) / 127
    return (rows / scales).round_().to(torch.int8), scales
