"""Changing the width of a layer that has weights."""

from typing import Any

from thinc.api import Model


def replace_params(layer: Model, nO: int, **params: Any) -> None:
    """Set the output width and these parameters. thinc resizes no layer while it has any."""
    kept = {name: layer.get_param(name) for name in layer.param_names}
    for name in kept:
        layer.set_param(name, None)
    layer.set_dim("nO", nO, force=True)
    for name, values in (kept | params).items():
        layer.set_param(name, values)
