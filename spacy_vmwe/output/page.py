"""HTML with no script: a line under each expression, solid at its words and dotted between."""

from html import escape
from importlib.resources import files

from .passage import Highlight, Passage, segments

PAGE_END = "</main>\n</body>\n</html>\n"
_COLOURS = 6
_MAX_LANES = 8


def style(sheet: str = "page.css") -> str:
    return f"<style>\n{(files(__package__) / sheet).read_text('utf-8')}</style>\n"


def page_start(title: str = "Verbal multiword expressions", sheet: str = "page.css") -> str:
    return (
        '<!DOCTYPE html>\n<html class="vmwe-page">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n{style(sheet)}</head>\n<body>\n<main>\n"
    )


def to_html(passage: Passage, caption: str = "") -> str:
    highlights = passage.highlights
    lanes = _lanes(highlights)
    classes = [f"vmwe-{each.verdict or n % _COLOURS}" for n, each in enumerate(highlights)]
    text = []
    for piece, over in segments(passage):
        html = escape(piece)
        for lane, number in sorted({lanes[number]: number for number in over}.items()):
            tag = "mark" if over[number] else "span"
            html = f'<{tag} class="{classes[number]}" style="--lane:{lane}">{html}</{tag}>'
        text.append(html)
    labels = "".join(f'<li class="{name}">{_label(h)}</li>' for name, h in zip(classes, highlights))
    # The caption comes last, because the first letter decides the direction of the block.
    return (
        f'<div class="vmwe" dir="auto" style="--lanes:{max(lanes, default=-1) + 1}">'
        f"<p>{''.join(text)}</p>"
        + (f"<ul>{labels}</ul>" if labels else "")
        + (f"<small><bdi>{escape(caption)}</bdi></small>" if caption else "")
        + "</div>\n"
    )


def _label(each: Highlight) -> str:
    score = "" if each.score is None else f"{each.score:.2f}"
    details = " ".join(filter(None, (each.category, score, each.verdict)))
    meaning = f" <i><bdi>{escape(each.meaning)}</bdi></i>" if each.meaning else ""
    return f"<b><bdi>{escape(each.headword)}</bdi></b> <bdi>{escape(details)}</bdi>{meaning}"


def _lanes(highlights: list[Highlight]) -> list[int]:
    """Put each line at the first depth that is free, or else the one that is free soonest."""
    lanes, busy_until = [0] * len(highlights), [0] * _MAX_LANES
    for number, each in sorted(enumerate(highlights), key=lambda pair: pair[1].ranges):
        lane = min(range(_MAX_LANES), key=lambda lane: max(busy_until[lane], each.start))
        lanes[number], busy_until[lane] = lane, each.end
    return lanes
