"""Refusing options that do not go together."""

from collections.abc import Mapping

from ..core.errors import VmweError


def refuse_any(refusals: Mapping[str, object]) -> None:
    """Stop with the first message whose condition holds."""
    for message, applies in refusals.items():
        if applies:
            raise VmweError(message)
