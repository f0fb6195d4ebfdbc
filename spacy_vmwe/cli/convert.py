"""`spacy-vmwe convert`."""

import filecmp
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, cast

from spacy.tokens import Doc
from typer import Argument, Option

from ..core.errors import VmweError
from ..core.files import extension, refuse_overwriting, replacement, uncompressed_name
from ..corpus import reshaping
from ..corpus.docbin import is_as_converted, is_docbin, read_docs, write_shards
from ..corpus.formats import read_corpus, write_corpora
from ..corpus.sentence import Sentence
from ..spans import DEFAULT_KEY
from .options import Encoding, SpansKey
from .progress import note, progress_bar
from .refusals import refuse_any

Corpus = Iterable[Sentence | Doc]

_PART_NAMES = {2: ("train", "test"), 3: ("train", "dev", "test")}
_SHARES = re.compile(r"[0-9]{1,9}(\.[0-9]+)?(/[0-9]{1,9}(\.[0-9]+)?){1,2}")
_RENAMING = re.compile(r"([^\s;:=,]+)=([^\s;:=,]+)")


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
    rename_label: Annotated[
        list[str] | None, Option(metavar="OLD=NEW", help="As in VPC=IVPC. Repeatable.")
    ] = None,
    split: Annotated[
        str | None, Option(metavar="SHARES", help="Deal into train/dev/test, as in 80/10/10.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The random seed of --split. [default: 0]")
    ] = None,
    shard_size: Annotated[
        int | None, Option(min=1, metavar="N", help="Make OUT a folder of files of N docs.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace an existing file, whatever it holds.")
    ] = False,
    spans_key: SpansKey = DEFAULT_KEY,
    encoding: Encoding = "utf-8",
) -> None:
    """Convert a corpus between cupt and .spacy, by extension."""
    from_docs, to_docs = list(map(is_docbin, inputs)), extension(output) == ".spacy"
    refuse_any(
        {
            "--shard-size needs an output that ends in .spacy, and no --split.": (
                shard_size and (split is not None or output.suffix.lower() != ".spacy")
            ),
            "--merge-all-labels would undo --rename-label.": merge_all_labels and rename_label,
            "--seed needs --split.": seed is not None and split is None,
            "--encoding is that of cupt inputs, and there is none. The output is UTF-8.": (
                encoding != "utf-8" and all(from_docs)
            ),
            "--spans-key needs a .spacy input or output.": (
                spans_key != DEFAULT_KEY and not (to_docs or any(from_docs))
            ),
        }
    )
    new_names = _new_names(rename_label or [])
    shares = [] if split is None else _shares(split)
    outputs = (
        [_part_path(output, name) for name in _PART_NAMES[len(shares)]] if shares else [output]
    )
    refuse_overwriting(inputs, outputs)
    tally: Counter[str] = Counter()
    corpus = _read(inputs, encoding, spans_key, to_docs)
    if drop_label:
        corpus = _expecting(corpus, drop_label, spans_key)
        corpus = reshaping.drop_labels(corpus, drop_label, spans_key)
    if new_names:
        corpus = _expecting(corpus, list(new_names), spans_key)
        corpus = reshaping.rename_labels(corpus, new_names, spans_key)
    if merge_fine_labels:
        corpus = reshaping.merge_fine_labels(corpus, spans_key)
    if merge_all_labels:
        corpus = reshaping.merge_all_labels(corpus, spans_key)
    corpus = _counted(corpus, tally, spans_key)
    if shard_size:
        write_shards(corpus, output, shard_size, spans_key)
    else:
        parts = reshaping.resplit(corpus, shares, seed or 0) if shares else [corpus]
        if not all(parts):
            unit = "doc" if tally["docs"] else "sentence"
            raise VmweError(f"--split {split} leaves a part with no {unit}.")
        is_safe = force or not any(map(_has_content, outputs))
        with nullcontext(outputs) if is_safe else _sparing(outputs, any(from_docs)) as paths:
            # Docs go only to .spacy files, whose writer takes them as it does sentences.
            write_corpora(zip(paths, cast(list[Iterable[Sentence]], parts)), spans_key)
    counts = ", ".join(f"{name}: {count:,}" for name, count in (+tally).items())
    note(f"Wrote {', '.join(map(str, outputs))} ({counts}).")


def _read(inputs: Sequence[str], encoding: str, spans_key: str, keep_docs: bool) -> Corpus:
    """A doc holds more than its sentences do, so it stays whole if the output can take it."""
    with progress_bar() as bar:
        for path in inputs:
            is_whole = keep_docs and is_docbin(path)
            item: Sentence | Doc | None = None
            for item in read_docs(path) if is_whole else read_corpus(path, encoding, spans_key):
                bar.update(len(item if isinstance(item, Doc) else item.words))
                yield item
            if item is None:
                raise VmweError(f"{path} holds no sentences.")


@contextmanager
def _sparing(outputs: Sequence[Path], from_docs: bool) -> Iterator[list[Path]]:
    """Yield stand-ins for the outputs, which replace them only if nothing would be lost.

    OUT may be the last file of a glob, or a swapped argument, and --split makes up its names.
    """
    with ExitStack() as stack:
        stand_ins = [stack.enter_context(replacement(path, path.name)) for path in outputs]
        yield stand_ins
        for path, new in zip(outputs, stand_ins):
            if not _has_content(path) or filecmp.cmp(path, new, shallow=False):
                continue
            # In `convert *.spacy`, even a file of ours was meant as an input.
            if from_docs or not (is_docbin(path) and is_as_converted(path)):
                raise VmweError(
                    f"{path} holds something else, which would be lost. "
                    "If it is meant as the output, add --force."
                )


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _new_names(renamings: list[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for renaming in renamings:
        if not (match := _RENAMING.fullmatch(renaming)):
            raise VmweError(f"--rename-label takes OLD=NEW, such as VPC=IVPC, not {renaming!r}.")
        old, new = match.groups()
        if names.setdefault(old, new) != new:
            raise VmweError(f"--rename-label gives {old} two names: {names[old]} and {new}.")
    return names


def _shares(split: str) -> list[float]:
    shares = [float(share) for share in split.split("/")] if _SHARES.fullmatch(split) else [0.0]
    if not all(shares):
        raise VmweError("--split takes two or three positive numbers, such as 80/10/10.")
    return shares


def _part_path(output: Path, part: str) -> Path:
    """`ga.train.cupt.gz` for `ga.cupt.gz`."""
    stem = uncompressed_name(output).stem
    return output.with_name(f"{stem}.{part}{output.name.removeprefix(stem)}")


def _labels(item: Sentence | Doc, spans_key: str) -> list[str]:
    if isinstance(item, Doc):
        return [span.label_ for span in item.spans.get(spans_key, ())]
    return [mention.category for mention in item.marked]


def _counted(corpus: Corpus, tally: Counter[str], spans_key: str) -> Corpus:
    for item in corpus:
        if isinstance(item, Doc):
            unit, is_blind = "docs", spans_key not in item.spans
        else:
            unit, is_blind = "sentences", item.mentions is None
        tally[unit] += 1
        tally["expressions"] += len(_labels(item, spans_key))
        tally[f"unannotated {unit}"] += is_blind
        yield item


def _expecting(corpus: Corpus, labels: list[str], spans_key: str) -> Corpus:
    """Point out labels that never occur, which are probably misspelt."""
    present: set[str] = set()
    for item in corpus:
        present.update(_labels(item, spans_key))
        yield item
    for label in sorted(set(labels) - present - set(map(reshaping.coarse_label, present))):
        note(f"No expression is labelled {label}. The labels are {', '.join(sorted(present))}.")
