"""SRT and WebVTT subtitles as stretches of speech, in which a sentence may run across cues."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...core.errors import VmweError
from ...core.files import display_name, line_error
from ...text.sentences import CLOSERS, STOPS
from ..text import Block, Place
from .whole import whole_text

_PAUSE_SECONDS = 3
_INSTANT_SECONDS = 0.1
# Automatic captions have no stops, and would be one sentence from the first cue to the last.
_LONGEST_SENTENCE = 600
_NEW_SPEAKER = re.compile(r"(?:[-–—]|>>) *(?=[^\d-])")
_DOTS = ("...", "…")


def read_subtitles(lines: Iterable[str], source: str, kind: str, by_line: bool) -> Iterator[Block]:
    """kind: "srt" or "vtt". With `by_line`, no sentence leaves its cue."""
    parts: list[str] = []
    places: list[Place] = []
    size = unstopped = 0
    for line, origin, is_new in _spoken_lines(_cues(lines, source, kind), by_line):
        if parts and (is_new or unstopped > _LONGEST_SENTENCE):
            yield Block(" ".join(parts), places)
            parts, places, size, unstopped = [], [], 0, 0
        # Dots on both sides of a break only say that the sentence goes on.
        if parts and parts[-1].endswith(_DOTS) and line.startswith(_DOTS):
            shortened, line = parts[-1].rstrip(".… "), line.lstrip(".… ")
            size -= len(parts[-1]) - len(shortened)
            parts[-1] = shortened
        places.append((size, origin))
        parts.append(line)
        size += len(line) + 1
        has_stop = ". " in line or line.rstrip(CLOSERS)[-1:] in STOPS
        unstopped = 0 if has_stop else unstopped + len(line)
    if parts:
        yield Block(" ".join(parts), places)


def _spoken_lines(
    cues: Iterable[Any], by_line: bool
) -> Iterator[tuple[str, dict[str, str | int], bool]]:
    """Each line with its cue, and whether a pause or another speaker comes before it."""
    last_line, last_end, last_voice = "", 0.0, None
    for number, cue in enumerate(cues, 1):
        lines = [line for line in map(str.strip, cue.text.splitlines()) if line]
        start, end, voice = _seconds(cue.start), _seconds(cue.end), cue.voice
        pause = start - last_end
        is_new = by_line or pause >= _PAUSE_SECONDS or voice not in (None, last_voice)
        # Rolling captions show each line again: alone for an instant, then above the next.
        can_roll = pause <= 0 and (len(lines) > 1 or end - start < _INSTANT_SECONDS)
        repeated = can_roll and lines[:1] == [last_line]
        for line in lines[repeated:]:
            dash = _NEW_SPEAKER.match(line)
            spoken = line[dash.end() :] if dash else line
            yield spoken, {"cue": number, "time": cue.start}, is_new or bool(dash)
            last_line, is_new = line, False
        last_end, last_voice = end, voice or last_voice


def _seconds(time: str) -> float:
    hours, minutes, seconds = time.split(":")
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds)


def _cues(lines: Iterable[str], source: str, kind: str) -> list[Any]:
    from webvtt import WebVTT
    from webvtt.errors import WebVTTError

    text = whole_text(lines, source)
    if not text.strip():
        return []
    try:
        subtitles = WebVTT.from_buffer([text], format=kind)
    except WebVTTError as error:
        raise VmweError(
            f"{display_name(source)} is not {kind.upper()} subtitles ({error}). "
            "Name its format with --input-format."
        ) from None
    for issue in subtitles.parse_issues:
        if "".join(issue.lines).strip():
            raise line_error(source, issue.line, f"cannot read this cue ({issue.message})")
    return subtitles.captions
