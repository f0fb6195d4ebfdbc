"""Verbal multiword expressions for spaCy."""

from typing import Any

from .core.errors import VmweError
from .expression import Expression, expressions

__all__ = ["Expression", "VmweError", "expressions", "render"]


def __getattr__(name: str) -> Any:
    # Every spaCy pipeline imports this package, and few of them draw.
    if name == "render":
        from .output.rendering import render

        return render
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
