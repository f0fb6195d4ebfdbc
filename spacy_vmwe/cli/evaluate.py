"""`spacy-vmwe evaluate`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Annotated, TextIO

from typer import Argument, Option

from ..corpus.formats import read_corpus
from ..corpus.sentence import Sentence
from ..errors import VmweError
from ..expression import DEFAULT_KEY
from ..files import STANDARD_STREAM, atomic_file, display_name, refuse_overwriting
from ..output.escaping import printable
from ..output.mistakes import heading, mistakes_html
from ..output.page import PAGE_END, page_start
from ..scoring import report
from ..scoring.averaging import macro_average
from ..scoring.layout import report_json, report_text
from ..scoring.pairing import pair_sentences
from .options import AsJson, Encoding, SpansKey
from .progress import note, with_progress

Pairs = Iterable[tuple[Sentence, Sentence]]


def evaluate(
    files: Annotated[list[str], Argument(metavar="GOLD PRED", help="Several pairs are averaged.")],
    train: Annotated[
        list[str] | None,
        Option(
            metavar="FILE", help="What counts as seen. Repeatable. {} is the gold file's folder."
        ),
    ] = None,
    as_json: AsJson = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw the mistakes on this page.")
    ] = None,
    spans_key: SpansKey = DEFAULT_KEY,
    encoding: Encoding = "utf-8",
) -> None:
    """Score predictions with the official PARSEME measures."""
    if len(files) % 2:
        raise VmweError("Give the files in pairs: GOLD PRED.")

    def read(path: str) -> Iterator[Sentence]:
        return read_corpus(path, encoding, spans_key)

    @lru_cache(maxsize=1)
    def seen_in(paths: tuple[str, ...]) -> report.Seen:
        seen = report.Seen(with_progress(sentence for path in paths for sentence in read(path)))
        if not seen.multisets:
            note(f"No expression in {', '.join(paths)} has lemmas, so all count as unseen.")
        return seen

    reports = []
    with atomic_file(html) if html else nullcontext() as page:
        if page:
            page.write(page_start("Missed and spurious expressions"))
        for gold, predicted in zip(files[::2], files[1::2]):
            paths = tuple(path.replace("{}", str(Path(gold).parent)) for path in train or ())
            refuse_overwriting([gold, predicted, *paths], [html] if html else [])
            pairs: Pairs = pair_sentences(with_progress(read(gold)), read(predicted))
            if page:
                page.write(heading(display_name(gold), display_name(predicted)))
                pairs = _drawn(pairs, page)
            reports.append(report.evaluate(pairs, seen_in(paths) if paths else None))
        if page:
            page.write(PAGE_END)
    result = reports[0] if len(reports) == 1 else macro_average(reports)
    with atomic_file(STANDARD_STREAM) as output:
        if as_json:
            each = {"reports": list(map(report_json, reports))} if len(reports) > 1 else {}
            output.write(json.dumps(report_json(result) | each, indent=2) + "\n")
        else:
            output.write(printable(report_text(result), keep="\n"))


def _drawn(pairs: Pairs, page: TextIO) -> Pairs:
    for pair in pairs:
        page.write(mistakes_html(*pair))
        yield pair
