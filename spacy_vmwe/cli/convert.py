"""`spacy-vmwe convert`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..corpus import reshaping
from ..corpus.docbin import write_shards
from ..corpus.formats import read_corpus, write_corpora
from ..corpus.sentence import Sentence
from ..errors import VmweError
from ..expression import DEFAULT_KEY
from ..files import refuse_overwriting, uncompressed_name
from .options import Encoding, SpansKey
from .progress import note, with_progress

_PART_NAMES = {2: ("train", "test"), 3: ("train", "dev", "test")}
_SHARES = re.compile(r"[0-9]{1,9}(\.[0-9]+)?(/[0-9]{1,9}(\.[0-9]+)?){1,2}")


def convert(
    inputs: Annotated[list[str], Argument(metavar="IN", help="Several inputs are joined.")],
    output: Annotated[Path, Argument(metavar="OUT", help="A .spacy or .cupt file.")],
    merge_fine_labels: Annotated[
        bool, Option("--merge-fine-labels", help="Make LVC.full and LVC.cause LVC, and so on.")
    ] = False,
    merge_all_labels: Annotated[
        bool, Option("--merge-all-labels", help="Label every expression MWE.")
    ] = False,
    drop_label: Annotated[
        list[str] | None, Option(metavar="LABEL", help="Remove these expressions. Repeatable.")
    ] = None,
    split: Annotated[
        str | None, Option(metavar="SHARES", help="Deal into train/dev/test, as in 80/10/10.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The random seed of --split.")] = 0,
    shard_size: Annotated[
        int | None, Option(min=1, metavar="N", help="Make OUT a folder of N-sentence files.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Let several inputs replace a cupt file.")
    ] = False,
    spans_key: SpansKey = DEFAULT_KEY,
    encoding: Encoding = "utf-8",
) -> None:
    """Convert a corpus between cupt and .spacy, by extension."""
    if shard_size and (split or output.suffix != ".spacy"):
        raise VmweError("--shard-size needs an output that ends in .spacy, and no --split.")
    shares = _shares(split) if split else []
    outputs = (
        [_part_path(output, name) for name in _PART_NAMES[len(shares)]] if shares else [output]
    )
    refuse_overwriting(inputs, outputs)
    for path in outputs:
        # `convert *.cupt` with OUT forgotten would otherwise destroy the last corpus.
        if (
            len(inputs) > 1
            and path.is_file()
            and not force
            and not shares
            and path.suffix != ".spacy"
        ):
            raise VmweError(f"{path} exists. If it is meant as the output, add --force.")
    tally: Counter[str] = Counter()
    sentences: Iterable[Sentence] = with_progress(
        sentence for path in inputs for sentence in read_corpus(path, encoding, spans_key)
    )
    if drop_label:
        sentences = reshaping.drop_labels(_expecting(sentences, drop_label), drop_label)
    if merge_fine_labels:
        sentences = reshaping.merge_fine_labels(sentences)
    if merge_all_labels:
        sentences = reshaping.merge_all_labels(sentences)
    sentences = _counted(sentences, tally)
    if shard_size:
        write_shards(sentences, output, shard_size, spans_key)
    else:
        parts = reshaping.resplit(sentences, shares, seed) if shares else [sentences]
        if not all(parts):
            raise VmweError(f"--split {split} leaves a part with no sentence.")
        write_corpora(zip(outputs, parts), spans_key)
    counts = ", ".join(f"{name}: {count:,}" for name, count in (+tally).items())
    note(f"Wrote {', '.join(map(str, outputs))} ({counts}).")


def _shares(split: str) -> list[float]:
    shares = [float(share) for share in split.split("/")] if _SHARES.fullmatch(split) else [0.0]
    if not all(shares):
        raise VmweError("--split takes two or three positive numbers, such as 80/10/10.")
    return shares


def _part_path(output: Path, part: str) -> Path:
    """`ga.train.cupt.gz` for `ga.cupt.gz`."""
    stem = uncompressed_name(output).stem
    return output.with_name(f"{stem}.{part}{output.name.removeprefix(stem)}")


def _counted(sentences: Iterable[Sentence], tally: Counter[str]) -> Iterator[Sentence]:
    for sentence in sentences:
        tally["sentences"] += 1
        tally["expressions"] += len(sentence.marked)
        tally["unannotated sentences"] += sentence.mentions is None
        yield sentence


def _expecting(sentences: Iterable[Sentence], labels: list[str]) -> Iterator[Sentence]:
    """Point out labels that never occur, which are probably misspelt."""
    present: set[str] = set()
    for sentence in sentences:
        present.update(mention.category for mention in sentence.marked)
        yield sentence
    for label in sorted(set(labels) - present - set(map(reshaping.coarse_label, present))):
        note(f"No expression is labelled {label}. The labels are {', '.join(sorted(present))}.")
