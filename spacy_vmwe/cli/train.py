"""`spacy-vmwe train`."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, TextIO

from spacy.language import Language
from typer import Argument, Context, Option

from ..core.errors import VmweError
from ..core.files import (
    STANDARD_STREAM,
    StrPath,
    atomic_directory,
    atomic_file,
    extension,
    refuse_overwriting,
)
from ..core.own_output import own_output
from ..corpus.formats import read_corpus
from ..corpus.reshaping import keep_labels
from ..corpus.sentence import Sentence
from ..corpus.writing import with_mentions, write_sentences
from ..recipes import load_recipe, without_dictionary
from ..recipes.overrides import parse_overrides
from ..scoring.layout import folds_text
from ..scoring.measures import score
from .options import Encoding, Force
from .progress import note
from .refusals import refuse_any


def train(
    context: Context,
    arguments: Annotated[
        list[str],
        Argument(metavar="TRAIN...", help="Corpus files, then any --section.key VALUE."),
    ],
    lang: Annotated[str, Option(metavar="XX", help="The language's code, such as ga.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="The pipeline to write.")
    ] = None,
    dev: Annotated[
        Path | None, Option(metavar="FILE", help="[default: part of the first training file]")
    ] = None,
    recipe: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="bigru, veyn, finder, vpc, transformer, best, or a config file. "
            "[default: finder given parses, else bigru]",
        ),
    ] = None,
    base: Annotated[
        str | None, Option(metavar="PIPELINE", help="Train behind this pipeline, and include it.")
    ] = None,
    forms_only: Annotated[
        bool, Option("--forms-only", help="Ignore lemmas, tags and trees, so as to need none.")
    ] = False,
    encoder: Annotated[
        str | None, Option(metavar="NAME_OR_DIR", help="For the transformer and best recipes.")
    ] = None,
    from_built_in: Annotated[
        bool, Option("--from-built-in", help="Add these sentences to the built-in model.")
    ] = False,
    refit: Annotated[
        bool | None,
        Option(help="Finish by training on the dev data too. [default: only without --dev]"),
    ] = None,
    no_dictionary: Annotated[
        bool, Option("--no-dictionary", help="Take no evidence from the built-in dictionary.")
    ] = False,
    folds: Annotated[
        int | None,
        Option(min=2, metavar="N", help="Cross-validate on the first file. Needs no --output."),
    ] = None,
    predictions: Annotated[
        Path | None, Option(metavar="FILE", help="With --folds, write their predictions as cupt.")
    ] = None,
    force: Force = False,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, metavar="N")] = 0,
    encoding: Encoding = "utf-8",
    gpu_id: Annotated[
        int, Option(min=-1, metavar="N", help="The GPU to use, or -1 for none.")
    ] = -1,
) -> None:
    """Train a pipeline that spacy.load can open."""
    from confection import ConfigValidationError

    from ..pipeline.loading import use_gpu
    from ..training.pipeline import default_recipe, train_pipeline

    files, overrides = _split_arguments([*arguments, *context.args])
    refuse_any(
        {
            "Name a folder for the pipeline with --output, or add --folds.": not (output or folds),
            "--force needs --predictions.": force and not predictions,
            "--predictions needs --folds.": predictions and not folds,
            "--predictions must end in .cupt.": predictions and extension(predictions) != ".cupt",
            "--predictions must be outside the --output folder.": (
                predictions and output and predictions.resolve().is_relative_to(output.resolve())
            ),
        }
    )
    corpora = [*files, *([str(dev)] if dev else [])]
    for path in corpora:
        os.stat(path)
        if output and Path(path).resolve().is_relative_to(output.resolve()):
            raise VmweError(f"{output} holds {path}, which would be lost. Name a new folder.")
    if folds and any(os.path.samefile(files[0], path) for path in files[1:]):
        raise VmweError(f"{files[0]} is named twice, so each fold would be learned by heart.")
    if dev and any(dev.samefile(path) for path in files):
        raise VmweError("--dev is a training file. Leave it out, and part of train is held out.")
    refuse_overwriting([*corpora, *([base] if base else [])], filter(None, [output, predictions]))
    use_gpu(gpu_id)
    adapts = from_built_in or any(v for k, v in overrides.items() if k.endswith(".from_built_in"))
    # A corpus's own parses are not those that the built-in finder knows.
    recipe = recipe or default_recipe(files[0], base, forms_only or (adapts and not base), encoding)
    options = {"paths.base": base, "paths.encoder": encoder, "corpora.forms_only": forms_only}
    overrides = {name: value for name, value in options.items() if value} | overrides
    overrides = {"system.seed": seed, "corpora.encoding": encoding} | overrides
    if no_dictionary:
        overrides |= without_dictionary(recipe)

    def trained(first: StrPath) -> Language:
        return train_pipeline(
            [first, *files[1:]],
            dev,
            lang.lower(),
            recipe,
            overrides=overrides,
            from_built_in=from_built_in,
            refit=refit,
            report=_Table(),
        )

    with atomic_directory(output) if output else nullcontext() as folder:
        note(f"Recipe: {recipe}")
        try:
            _check_names(recipe, overrides)
            if folds:
                settings = load_recipe(recipe, overrides).interpolate().get("corpora", {})
                gold = _annotated(files[0], encoding, settings.get("categories"))
                with (
                    own_output(predictions or STANDARD_STREAM, force),
                    atomic_file(predictions) if predictions else nullcontext() as file,
                ):
                    _cross_validate(gold, folds, trained, file)
            if folder:
                trained(files[0]).to_disk(folder)
        except ConfigValidationError as error:
            raise VmweError(f"Cannot use the recipe {recipe}: {str(error).strip()}") from None
    if output:
        note(f"Saved to {output}")


def _annotated(path: str, encoding: str, categories: list[str] | None) -> list[Sentence]:
    """The sentences that are not blind, with only the categories that the recipe learns."""
    sentences = [each for each in read_corpus(path, encoding) if each.mentions is not None]
    return sentences if categories is None else list(keep_labels(sentences, categories))


def _cross_validate(
    gold: Sequence[Sentence], n_folds: int, train: Callable[[Path], Language], file: TextIO | None
) -> None:
    from ..training.folds import cross_validate

    found, counts = {}, []
    for fold in cross_validate(gold, n_folds, train, note):
        counts.append(score((gold[at].marked, fold[at]) for at in fold).mwe)
        found.update(fold)
    print(folds_text(counts), end="", flush=True)
    if file:
        write_sentences((with_mentions(each, found[at]) for at, each in enumerate(gold)), file)


def _split_arguments(arguments: list[str]) -> tuple[list[str], dict[str, Any]]:
    """The training files, and the config overrides, which are read as `spacy train` reads them."""
    first = next((at for at, text in enumerate(arguments) if text.startswith("--")), len(arguments))
    if not first:
        raise VmweError("Name a training file, before any --section.key option.")
    return arguments[:first], parse_overrides(arguments[first:])


def _check_names(recipe: str, overrides: dict[str, Any]) -> None:
    """spaCy accepts any setting in these sections, so a misspelt one would do nothing."""
    from spacy.language import DEFAULT_CONFIG

    config = load_recipe(recipe)
    for section, _, key in (name.partition(".") for name in overrides):
        if section in ("paths", "system", "training") and "." not in key:
            known = {*DEFAULT_CONFIG[section], *config.get(section, ())}
            if key not in known:
                hint = "Add --recipe transformer or --recipe best."
                hint = hint if key == "encoder" else f"It has {', '.join(sorted(known))}."
                raise VmweError(f"The recipe {recipe} has no setting {section}.{key}. {hint}")


class _Table:
    """Prints a row for each checkpoint."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._has_header = False

    def __call__(self, progress: Any) -> None:
        if isinstance(progress, str):
            self._has_header = False
            note(progress)
            return
        if not self._has_header:
            self._print("Seconds", "Epoch", "Step", "Loss", "P", "R", "F1", "Threshold")
            self._has_header = True
        cells = [round(time.monotonic() - self._started), progress.epoch, progress.step]
        cells.append(f"{sum(progress.losses.values()):.1f}")
        if progress.calibration:
            threshold, counts, _ = progress.calibration
            cells += [f"{100 * x:.1f}" for x in (counts.precision, counts.recall, counts.f1)]
            cells.append(f"{threshold:.2f}")
        self._print(*cells)

    def _print(self, *cells: object) -> None:
        note("".join(f"{cell:>10}" for cell in cells))
