"""Verbal multiword expressions for spaCy."""

from .errors import VmweError
from .expression import Expression, expressions

__all__ = ["Expression", "VmweError", "expressions"]
