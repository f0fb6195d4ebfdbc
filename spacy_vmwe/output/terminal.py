"""The plain or coloured view for a terminal."""

import re

from .escaping import printable
from .passage import Passage, segments

_COLOURS = ("36", "33", "35", "32", "34", "31")
_SPACES = re.compile(r"\s+")


def to_terminal(passage: Passage, colour: bool = False) -> str:
    """The sentence on one line, then a line for each expression. Shared words are underlined."""

    def paint(text: str, numbers: list[int]) -> str:
        text = _SPACES.sub(" ", text) if "  " in text or not text.isprintable() else text
        if not (colour and numbers):
            return printable(text)
        underline = ";4" if len(numbers) > 1 else ""
        return f"\x1b[1;{_COLOURS[numbers[0] % len(_COLOURS)]}{underline}m{printable(text)}\x1b[0m"

    pieces = segments(passage) if colour else [(passage.text, {})]
    lines = ["".join(paint(text, [n for n in over if over[n]]) for text, over in pieces)]
    if place := passage.record_or_cue:
        lines[0] = f"[{place}] {lines[0]}"
    for number, each in enumerate(passage.highlights):
        score = "" if each.score is None else f"  {each.score:.2f}"
        meaning = f"  {printable(each.meaning)}" if each.meaning else ""
        headword = paint(each.headword, [number])
        lines.append(f"    {headword}  {printable(each.category)}{score}{meaning}")
    return "\n".join(lines) + "\n"
