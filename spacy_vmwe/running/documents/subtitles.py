"""SRT and WebVTT subtitles as stretches of speech, in which a sentence may run across cues."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...core.files import BOM, line_error
from ...text.sentences import CLOSERS, STOPS
from ..text import Block, Place

_PAUSE_SECONDS = 3
_INSTANT_SECONDS = 0.1
# Automatic captions have no stops, and would be one sentence from the first cue to the last.
_LONGEST_SENTENCE = 600
# Speech with no pause is cut at a stop after this many characters.
_BLOCK_CHARACTERS = 20_000
_PART_LINES = 2_000
_NEW_SPEAKER = re.compile(r"(?:[-–—]|>>) *(?=[^\d-])")
_DOTS = ("...", "…")


def read_subtitles(lines: Iterable[str], source: str, kind: str, by_line: bool) -> Iterator[Block]:
    """kind: "srt" or "vtt". With `by_line`, no sentence leaves its cue."""
    parts: list[str] = []
    places: list[Place] = []
    size = unstopped = 0
    for line, origin, is_new in _spoken_lines(_cues(lines, source, kind), by_line):
        is_long = size > _BLOCK_CHARACTERS and parts[-1][-1:] in STOPS
        if parts and (is_new or is_long or unstopped > _LONGEST_SENTENCE):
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
        origin = {"cue": number, "time": cue.start}
        start, end = _seconds(origin["time"]), _seconds(cue.end)
        voice = cue.voice if "<v" in cue.raw_text else None
        pause = start - last_end
        is_new = by_line or pause >= _PAUSE_SECONDS or voice not in (None, last_voice)
        # Rolling captions show each line again: alone for an instant, then above the next.
        can_roll = pause <= 0 and (len(lines) > 1 or end - start < _INSTANT_SECONDS)
        repeated = can_roll and lines[:1] == [last_line]
        for line in lines[repeated:]:
            dash = _NEW_SPEAKER.match(line)
            spoken = line[dash.end() :] if dash else line
            yield spoken, origin, is_new or bool(dash)
            last_line, is_new = line, False
        last_end, last_voice = end, voice or last_voice


def _seconds(time: str) -> float:
    hours, minutes, seconds = time.split(":")
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds)


def _cues(lines: Iterable[str], source: str, kind: str) -> Iterator[Any]:
    from webvtt import WebVTT
    from webvtt.errors import WebVTTError

    for above, part in _parts(lines):
        header = ["WEBVTT\n", "\n"] if above and kind == "vtt" else []
        try:
            subtitles = WebVTT.from_buffer(header + part, format=kind)
        except WebVTTError as error:
            cause = f"the {kind.upper()} subtitles from here on cannot be read ({error})"
            raise line_error(source, above + 1, f"{cause}. Check them, or --input-format") from None
        for issue in subtitles.parse_issues:
            if "".join(issue.lines).strip():
                line = above - len(header) + issue.line
                raise line_error(source, line, f"cannot read this cue ({issue.message})")
        yield from subtitles.captions


def _parts(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Runs of whole cues, with the number of lines above each. The parser does not stream."""
    held: list[str] = []
    above = 0
    for line in lines:
        held.append(line)
        if len(held) > _PART_LINES and "-->" in line:
            # A cue begins after a blank line, with its number. Only WebVTT may leave that out.
            lead = 2 if held[-2].strip() else 1
            if not held[-lead - 1].strip() and (lead == 2 or "," not in line):
                yield above, held[:-lead]
                held, above = held[-lead:], above + len(held) - lead
    if any(line.strip(BOM).strip() for line in held):
        yield above, held
