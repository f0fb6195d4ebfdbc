"""HTML and Markdown, as the paragraphs that a reader would see."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ...core.errors import VmweError
from ...core.files import BOM, display_name
from ..text import Block

# A link may be defined anywhere in a Markdown file, so the file is read whole.
MAX_MARKDOWN_CHARACTERS = 20_000_000
_BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol
    option p pre section summary table td textarea th title tr ul""".split()  # noqa: SIM905
)
_UNREAD = frozenset(("script", "style", "template", "noscript", "iframe", "svg", "rt", "rp"))
# A footnote's number must not become part of the word before it.
_SEPARATORS = {"br": "\n", "sup": " "}
_SPACES = re.compile(" {2,}")
_FRONT_MATTER = re.compile(r"\A---[ \t]*[\r\n]+[\w-]+:.*?[\r\n]---[ \t]*(?![^\r\n])", re.DOTALL)
_FEED_CHARACTERS = 50_000
# The parser searches the open elements at each end tag.
_MAX_DEPTH = 10_000


def read_html(lines: Iterable[str], source: str) -> Iterator[Block]:
    for number, text in enumerate(_paragraphs(lines, source), 1):
        yield Block(text, [(0, {"paragraph": number})])


def read_markdown(lines: Iterable[str], source: str) -> Iterator[Block]:
    from cmarkgfm import Options, markdown_to_html_with_extensions

    text = _FRONT_MATTER.sub("", _whole_text(lines, source))
    # "Unsafe" keeps the text inside embedded HTML. No browser ever sees the result.
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
    # Without the tag filter, a mention of <script> would hide the rest of the file.
    extensions = ["table", "strikethrough", "tasklist", "tagfilter"]
    return read_html([markdown_to_html_with_extensions(text, options, extensions)], source)


def _whole_text(lines: Iterable[str], source: str) -> str:
    held, size = [], 0
    for line in lines:
        held.append(line)
        size += len(line)
        if size > MAX_MARKDOWN_CHARACTERS:
            raise VmweError(
                f"{display_name(source)} passes the limit of {MAX_MARKDOWN_CHARACTERS:,} "
                "characters for Markdown. Split it into smaller files."
            )
    return "".join(held).lstrip(BOM)


def _paragraphs(lines: Iterable[str], source: str) -> Iterator[str]:
    from lxml.etree import HTMLParser

    collector = _Collector()
    parser = HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
    # The parser refuses a document with nothing in it.
    parser.feed(b" ")
    for line in lines:
        for start in range(0, len(line), _FEED_CHARACTERS):
            parser.feed(line[start : start + _FEED_CHARACTERS].replace(BOM, "").encode())
            if collector.depth > _MAX_DEPTH:
                limit = f"more than {_MAX_DEPTH:,} elements inside one another"
                raise VmweError(f"{display_name(source)} has {limit}. Close its tags.")
            yield from collector.finished
            collector.finished.clear()
    parser.close()
    yield from collector.finished


class _Collector:
    """Gathers paragraphs from lxml's events, so that no tree is built."""

    def __init__(self) -> None:
        self.finished: list[str] = []
        self.depth = 0
        self._parts: list[str] = []
        # How many open elements hide their text, and how many keep its line breaks.
        self._unread = self._preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        is_listing = tag == "code" and self._preformatted
        if self._unread or tag in _UNREAD or is_listing or "data-footnote-backref" in attributes:
            self._unread += 1
        elif tag in _BLOCKS:
            self.close()
            self._preformatted += tag == "pre"
        elif tag in _SEPARATORS:
            self._parts.append(_SEPARATORS[tag])

    def end(self, tag: str) -> None:
        self.depth -= 1
        if self._unread:
            self._unread -= 1
        elif tag in _BLOCKS:
            self.close()
            self._preformatted -= tag == "pre"

    def data(self, text: str) -> None:
        if not self._unread:
            self._parts.append(text if self._preformatted else text.replace("\n", " "))

    def close(self) -> None:
        if text := "".join(self._parts).replace("\t", " ").strip():
            self.finished.append(_SPACES.sub(" ", text) if "  " in text else text)
        self._parts.clear()
