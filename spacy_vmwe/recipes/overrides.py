"""A recipe's settings as a command line gives them."""

import json
from collections.abc import Iterable
from typing import Any

from ..core.errors import VmweError


def parse_overrides(arguments: Iterable[str]) -> dict[str, Any]:
    """`--section.key VALUE` or `--section.key=VALUE`, as `spacy train` reads them."""
    overrides, rest = {}, list(arguments)
    while rest:
        name, has_value, value = rest.pop(0).partition("=")
        if not name.startswith("--") or "." not in name:
            raise VmweError(f"{name} is no option. A recipe's settings look like --section.key.")
        if not has_value:
            value = rest.pop(0) if rest and not rest[0].startswith("--") else "true"
        overrides[name[2:].replace("-", "_")] = _json_or_text(value)
    return overrides


def _json_or_text(value: str) -> Any:
    try:
        return json.loads(value)
    except ValueError:
        return value
