"""The same paragraphs saved in each format that `tag` reads, with markup inside sentences."""

import csv
import html
import io
import json
import re
import textwrap
from collections.abc import Callable


def _marked_up(paragraph: str, escape: Callable[[str], str], wrappers: list[str]) -> str:
    words = enumerate(paragraph.split())
    return " ".join(
        wrappers[n % len(wrappers)].format(escape(word))
        if n % 3 == 1 and word.isalpha()
        else escape(word)
        for n, word in words
    )


def as_html(paragraphs: list[str]) -> str:
    blocks = ["<p>{}</p>", "<ul><li>{}</ul>", "<table><tr><td>{}</td></tr></table>"]
    inline = ["<em>{}</em>", '<a\nhref="/set-up">{}</a>']
    body = (
        blocks[n % 3].format(_marked_up(each, html.escape, inline))
        for n, each in enumerate(paragraphs)
    )
    return "<!DOCTYPE html><script>we.give up</script>" + "".join(body)


def as_markdown(paragraphs: list[str]) -> str:
    def escape(word: str) -> str:
        return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", word)

    texts = (_marked_up(each, escape, ["**{}**", "[{}](/set-up)"]) for each in paragraphs)
    return "".join(
        textwrap.fill(
            text,
            70,
            initial_indent=("", "- ", "> ")[n % 3],
            break_long_words=False,
            break_on_hyphens=False,
        )
        + "\n\n"
        for n, text in enumerate(texts)
    )


def _subtitles(paragraphs: list[str], point: str, escape: Callable[[str], str]) -> str:
    def time(seconds: int) -> str:
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}000"

    cues, now = [], 0
    for paragraph in paragraphs:
        lines = textwrap.wrap(paragraph, 32, break_long_words=False, break_on_hyphens=False)
        for at in range(0, len(lines), 2):
            text = escape("\n".join(lines[at : at + 2]))
            cues.append(f"{len(cues) + 1}\n{time(now)} --> {time(now + 2)}\n<i>{text}</i>\n\n")
            now += 3
    return "".join(cues)


def _table(paragraphs: list[str], delimiter: str) -> str:
    file = io.StringIO()
    rows = [(n, each, "They gave up") for n, each in enumerate(paragraphs)]
    csv.writer(file, delimiter=delimiter).writerows([("id", "text", "title"), *rows])
    return file.getvalue()


FORMS = {
    "txt": lambda paragraphs: "\n\n".join(paragraphs),
    "html": as_html,
    "md": as_markdown,
    "srt": lambda paragraphs: _subtitles(paragraphs, ",", str),
    "vtt": lambda paragraphs: "WEBVTT\n\n" + _subtitles(paragraphs, ".", html.escape),
    "csv": lambda paragraphs: _table(paragraphs, ","),
    "tsv": lambda paragraphs: _table(paragraphs, "\t"),
    "jsonl": lambda paragraphs: "".join(json.dumps({"text": each}) + "\n" for each in paragraphs),
}
