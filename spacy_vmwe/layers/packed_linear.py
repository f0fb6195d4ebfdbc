"""A float32 linear layer for prediction, with its weights laid out once as oneDNN reads them."""

from typing import Any

import torch


class PackedLinear(torch.nn.Module):
    """torch's usual product repacks the weights at every call, and on AMD it ignores AVX-512."""

    def __init__(self, linear: Any) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        self._packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach())

    def forward(self, inputs: Any) -> Any:
        return torch.ops.mkldnn._linear_pointwise(inputs, self._packed, self.bias, "none", [], "")
