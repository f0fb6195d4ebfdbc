"""`spacy-vmwe train`."""

import os
import time
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from ..core.errors import VmweError
from ..core.files import atomic_directory, refuse_overwriting
from ..recipes import load_recipe
from ..recipes.overrides import parse_overrides
from .options import Encoding
from .progress import note


def train(
    context: Context,
    arguments: Annotated[
        list[str],
        Argument(metavar="TRAIN...", help="Corpus files, then any --section.key VALUE."),
    ],
    lang: Annotated[str, Option(metavar="XX", help="The language's code, such as ga.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The pipeline to write.")],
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
        bool, Option(help="Without --dev, finish by training on the held-out part too.")
    ] = True,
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
    for path in [*files, *([str(dev)] if dev else [])]:
        os.stat(path)
        if Path(path).resolve().is_relative_to(output.resolve()):
            raise VmweError(f"{output} holds {path}, which would be lost. Name a new folder.")
    if dev and any(dev.samefile(path) for path in files):
        raise VmweError("--dev is a training file. Leave it out, and part of train is held out.")
    refuse_overwriting([base] if base else [], [output])
    use_gpu(gpu_id)
    adapts = from_built_in or any(v for k, v in overrides.items() if k.endswith(".from_built_in"))
    # A corpus's own parses are not those that the built-in finder knows.
    recipe = recipe or default_recipe(files[0], base, forms_only or (adapts and not base), encoding)
    options = {"paths.base": base, "paths.encoder": encoder, "corpora.forms_only": forms_only}
    overrides = {name: value for name, value in options.items() if value} | overrides
    overrides = {"system.seed": seed, "corpora.encoding": encoding} | overrides
    with atomic_directory(output) as folder:
        note(f"Recipe: {recipe}")
        try:
            _check_names(recipe, overrides)
            nlp = train_pipeline(
                files,
                dev,
                lang.lower(),
                recipe,
                overrides=overrides,
                from_built_in=from_built_in,
                refit=refit,
                report=_Table(),
            )
        except ConfigValidationError as error:
            raise VmweError(f"Cannot use the recipe {recipe}: {str(error).strip()}") from None
        nlp.to_disk(folder)
    note(f"Saved to {output}")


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
