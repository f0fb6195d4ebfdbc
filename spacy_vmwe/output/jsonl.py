"""JSON Lines: one object a sentence."""

import json
import re

from ..expression import plain_data
from .passage import Passage

# JSON may hold these raw, but some readers break lines at them and terminals obey others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")
_encode = json.JSONEncoder(ensure_ascii=False).encode


def to_jsonl(passage: Passage) -> str:
    """Every `start` and `end` counts characters of the object's `text`."""
    text = passage.text
    expressions = [
        plain_data(each, [(text[start:end], start, end) for start, end in each.ranges])
        for each in passage.highlights
    ]
    line = _encode({**passage.origin, "text": text, "expressions": expressions})
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"
