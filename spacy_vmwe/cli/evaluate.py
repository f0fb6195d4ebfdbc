"""`spacy-vmwe evaluate`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Annotated, TextIO

from typer import Argument, Option

from ..core.files import STANDARD_STREAM, atomic_file, display_name, refuse_overwriting
from ..corpus.docbin import is_docbin
from ..corpus.formats import read_corpus
from ..corpus.sentence import Sentence
from ..output.escaping import printable
from ..output.mistakes import heading, mistakes_html
from ..output.page import PAGE_END, page_start
from ..scoring import report
from ..scoring.averaging import macro_average
from ..scoring.layout import report_json, report_text
from ..scoring.pairing import pair_sentences
from ..spans import DEFAULT_KEY
from .options import AsJson, Encoding, SpansKey
from .progress import note, with_progress
from .refusals import refuse_any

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
    references = [
        tuple(path.replace("{}", str(Path(gold).parent)) for path in train or ())
        for gold in files[::2]
    ]
    inputs = [*files, *(path for paths in references for path in paths)]
    refuse_any(
        {
            "Give the files in pairs: GOLD PRED.": len(files) % 2,
            "--spans-key needs a .spacy file.": (
                spans_key != DEFAULT_KEY and not any(map(is_docbin, inputs))
            ),
        }
    )
    refuse_overwriting(inputs, [STANDARD_STREAM, html or STANDARD_STREAM])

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
        for gold, predicted, paths in zip(files[::2], files[1::2], references):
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
