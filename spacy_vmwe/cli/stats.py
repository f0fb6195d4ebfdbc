"""`spacy-vmwe stats`."""

import json
from collections.abc import Iterator
from typing import Annotated

from typer import Argument

from ..core.files import STANDARD_STREAM, atomic_file, refuse_overwriting
from ..corpus.formats import read_corpus
from ..corpus.statistics import Statistics, describe
from ..output.escaping import printable
from ..spans import DEFAULT_KEY
from .options import AsJson, Encoding, SpansKey
from .progress import with_progress


def stats(
    files: Annotated[
        list[str], Argument(metavar="FILE", help="Files or folders of shards, pooled.")
    ],
    as_json: AsJson = False,
    spans_key: SpansKey = DEFAULT_KEY,
    encoding: Encoding = "utf-8",
) -> None:
    """Describe a corpus: counts, gaps, overlaps and each tag scheme's ceiling."""
    refuse_overwriting(files, [STANDARD_STREAM])
    sentences = (sentence for path in files for sentence in read_corpus(path, encoding, spans_key))
    counts = describe(with_progress(sentences))
    text = json.dumps(vars(counts), indent=2) if as_json else "\n".join(_table(counts))
    with atomic_file(STANDARD_STREAM) as output:
        output.write(printable(text, keep="\n") + "\n")


def _table(counts: Statistics) -> Iterator[str]:
    yield _row("Sentences", counts.sentences)
    yield _row("  unannotated", counts.blind_sentences, counts.sentences)
    yield _row("Multiword tokens", counts.multiword_tokens)
    yield _row("Words", counts.words)
    for column, count in counts.annotated_words.items():
        yield _row(f"  with {column}", count, counts.words)
    yield _row("Expressions", counts.expressions)
    if not counts.expressions:
        return
    yield _row("  distinct", counts.distinct, counts.expressions)
    yield _row("  with a gap", counts.discontinuous, counts.expressions)
    yield _row("  sharing a word", counts.overlapping, counts.expressions)
    yield _row("  of one word", counts.single_token, counts.expressions)
    yield _row("Longest gap", counts.longest_gap)
    yield "Categories"
    for name, count in sorted(counts.categories.items(), key=lambda item: (-item[1], item[0])):
        yield _row(f"  {name}", count, counts.expressions)
    yield "Ceiling of each scheme"
    yield from (
        _row(f"  {name}", count, counts.distinct) for name, count in counts.ceilings.items()
    )


def _row(name: str, count: int, whole: int = 0) -> str:
    return f"{name:<22}{count:>12,}" + (f"{count / whole:>9.1%}" if whole else "")
