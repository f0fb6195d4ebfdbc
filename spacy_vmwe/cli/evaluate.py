"""`spacy-vmwe evaluate`."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import asdict
from functools import lru_cache
from hashlib import sha256
from itertools import tee
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..core.files import STANDARD_STREAM, atomic_file, display_name, refuse_overwriting
from ..core.own_output import own_output
from ..corpus.docbin import is_docbin
from ..corpus.formats import read_corpus
from ..corpus.sentence import Sentence
from ..output.escaping import printable
from ..output.mistakes import Mistakes
from ..output.page import PAGE_END, page_start
from ..scoring import report
from ..scoring.averaging import macro_average
from ..scoring.comparison import PairedCounts, compare
from ..scoring.layout import comparison_text, report_json, report_text
from ..scoring.pairing import pair_sentences
from ..spans import DEFAULT_KEY
from .options import AsJson, Encoding, Force, SpansKey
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
    against: Annotated[
        list[str] | None,
        Option(metavar="OTHER", help="Test whether PRED beats these predictions. One a pair."),
    ] = None,
    as_json: AsJson = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also show PRED's mistakes on this page.")
    ] = None,
    force: Force = False,
    spans_key: SpansKey = DEFAULT_KEY,
    encoding: Encoding = "utf-8",
) -> None:
    """Score predictions with the official PARSEME measures."""
    references = [
        tuple(path.replace("{}", str(Path(gold).parent)) for path in train or ())
        for gold in files[::2]
    ]
    others = against or []
    inputs = [*files, *others, *(path for paths in references for path in paths)]
    refuse_any(
        {
            "Give the files in pairs: GOLD PRED. To compare two systems, add --against OTHER.": (
                len(files) % 2
            ),
            "Give --against once for each pair of files.": len(others) not in (0, len(files) / 2),
            "--force needs --html.": force and not html,
            "Only one file can be standard input.": inputs.count(STANDARD_STREAM) > 1,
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

    reports, paired, test_sets = [], [PairedCounts() for _ in others], set()
    with (
        own_output(html or STANDARD_STREAM, force),
        atomic_file(html) if html else nullcontext() as page,
    ):
        if page:
            page.write(page_start("Missed and spurious expressions"))
        for at, (gold, predicted, paths) in enumerate(zip(files[::2], files[1::2], references)):
            sentences, words = with_progress(read(gold)), sha256()
            pairs = (
                _compared(sentences, read(predicted), read(others[at]), paired[at])
                if others
                else pair_sentences(sentences, read(predicted))
            )
            mistakes = Mistakes(display_name(gold), display_name(predicted), at)
            pairs = _watched(pairs, words.update, mistakes if page else None)
            reports.append(report.evaluate(pairs, seen_in(paths) if paths else None))
            test_sets.add(words.digest())
            if page:
                page.writelines(mistakes.html(reports[-1]))
        if page:
            page.write(PAGE_END)
    result = reports[0] if len(reports) == 1 else macro_average(reports)
    data, text = report_json(result), report_text(result)
    if len(reports) > 1:
        data["reports"] = list(map(report_json, reports))
    if others:
        comparison = compare(paired)
        data["comparison"] = {name: asdict(each) for name, each in comparison.items()}
        names = (" + ".join(map(display_name, paths)) for paths in (files[1::2], others))
        text += comparison_text(comparison, *names)
    with atomic_file(STANDARD_STREAM) as output:
        output.write(json.dumps(data, indent=2) + "\n" if as_json else printable(text, keep="\n"))
    if len(test_sets) < len(reports):
        note(
            "Note: several pairs have the same sentences, and their scores were averaged. "
            "To compare two systems, use: evaluate GOLD PRED --against OTHER"
        )


def _compared(
    gold: Iterable[Sentence],
    predicted: Iterable[Sentence],
    other: Iterable[Sentence],
    counts: PairedCounts,
) -> Pairs:
    both = map(pair_sentences, tee(gold), (predicted, other))
    # A strict zip reads both to their ends, where they make their last checks.
    for (wanted, found), (_, rival) in zip(*both, strict=True):
        counts.add(wanted, found, rival)
        yield wanted, found


def _watched(pairs: Pairs, digest: Callable[[bytes], None], mistakes: Mistakes | None) -> Pairs:
    for gold, predicted in pairs:
        digest(ascii(gold.words).encode())
        if mistakes:
            mistakes.add(gold, predicted)
        yield gold, predicted
