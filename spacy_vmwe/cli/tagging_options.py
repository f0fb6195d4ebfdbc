"""The options that `tag` and `lexicon` share: what to read, and the pipeline to read it with."""

import inspect
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..core.errors import VmweError
from ..core.files import STANDARD_STREAM, refuse_overwriting
from ..running.fingerprint import fingerprint, model_files
from ..running.loading import PhraseFile, PipelineChoice
from ..running.settings import InputFormat, Settings
from ..running.sources import Source, refuse_unreadable
from ..spans import DEFAULT_KEY
from .options import Encoding, SpansKey
from .refusals import refuse_any


@dataclass
class TaggingOptions:
    inputs: Annotated[
        list[str] | None,
        Argument(metavar="INPUT", help="Text, HTML, Markdown, subtitles, tables or corpora; or -."),
    ] = None
    text: Annotated[
        str | None, Option("--text", metavar="TEXT", help="Read this text instead of files.")
    ] = None
    input_format: Annotated[
        InputFormat | None, Option(help="[default: by the name or the first line]")
    ] = None
    column: Annotated[
        str | None,
        Option(
            metavar="NAME", help="The column of a table to read. [default: the only one, or text]"
        ),
    ] = None
    lines: Annotated[
        bool, Option("--lines", help="Treat each line or cue as a text of its own.")
    ] = False
    encoding: Encoding = "utf-8"
    spans_key: SpansKey = DEFAULT_KEY
    lang: Annotated[
        str | None, Option(metavar="CODE", help="The text's language, such as de. [default: en]")
    ] = None
    model: Annotated[
        str | None, Option(metavar="NAME_OR_DIR", help="A pipeline. [default: the built-in one]")
    ] = None
    threshold: Annotated[
        float | None,
        Option(
            metavar="SCORE", help="The lowest score to keep, 0 to 1. [default: the model's own]"
        ),
    ] = None
    phrases: Annotated[
        Path | None, Option(metavar="FILE", help="Your own phrases, one a line.")
    ] = None
    only_phrases: Annotated[
        bool, Option("--only-phrases", help="Find nothing but those phrases.")
    ] = False
    only_dictionary: Annotated[
        bool, Option("--only-dictionary", help="Match the dictionary by rule, with no model.")
    ] = False
    judge_phrases: Annotated[
        bool, Option("--judge-phrases", help="Let the model score those phrases in context.")
    ] = False
    phrases_encoding: Annotated[
        str, Option(metavar="NAME", help="The encoding of the file of phrases.")
    ] = "utf-8"
    n_process: Annotated[int, Option(min=1, metavar="N", help="The number of processes.")] = 1
    gpu_id: Annotated[int, Option(min=-1, metavar="N", help="The GPU to use, or -1 for none.")] = -1

    @property
    def names(self) -> list[str]:
        return self.inputs or ([STANDARD_STREAM] if self.text is None else [])

    def for_pipeline(self) -> list[str]:
        """The options given that matter only if something is tagged."""
        given = {
            "--model": self.model,
            "--threshold": self.threshold is not None,
            "--phrases": self.phrases,
            "--only-dictionary": self.only_dictionary,
            "--n-process": self.n_process > 1,
            "--gpu-id": self.gpu_id >= 0,
        }
        return [option for option, value in given.items() if value]

    def check(self, output: str) -> None:
        """Stop at options that contradict each other, and at files that cannot be used."""
        text, phrases = self.text, self.phrases
        # An unset shell variable gives an empty value, which must not pass for the default.
        values = {"lang": self.lang, "model": self.model, "column": self.column, "output": output}
        refuse_any({f"--{option} is empty.": value == "" for option, value in values.items()})
        refusals = {
            "Give files or --text, not both.": self.inputs and text is not None,
            "Nothing to read. Give files, --text, or - for standard input.": (
                not self.inputs and text is None and sys.stdin.isatty()
            ),
            "--text is not valid Unicode.": text and text.encode(errors="ignore").decode() != text,
            "--n-process cannot go with --gpu-id.": self.n_process > 1 and self.gpu_id >= 0,
            "--threshold must be between 0 and 1.": not 0 <= (self.threshold or 0) <= 1,
            "--only-phrases needs --phrases.": self.only_phrases and not phrases,
            "--judge-phrases needs --phrases, and no --only-phrases.": (
                self.judge_phrases and (self.only_phrases or not phrases)
            ),
            "--only-dictionary cannot go with --only-phrases or --judge-phrases.": (
                self.only_dictionary and (self.only_phrases or self.judge_phrases)
            ),
            "--phrases-encoding needs --phrases.": self.phrases_encoding != "utf-8" and not phrases,
            "--phrases and the text cannot both come from standard input.": (
                str(phrases) == STANDARD_STREAM and STANDARD_STREAM in self.names
            ),
            "--text cannot be read as .spacy.": (
                text is not None and self.input_format == InputFormat.spacy
            ),
        }
        refuse_any(refusals)
        for name in set(self.names) - {STANDARD_STREAM}:
            os.stat(name)
        others = [*([phrases] if phrases else []), *model_files(self.model)]
        refuse_overwriting([*self.names, *others], [output])

    def refuse_unused(self, formats: Callable[[], Iterable[InputFormat]]) -> None:
        """Stop if an option applies to none of the inputs. Finding their formats may open them."""
        if self.lines and all(kind.is_corpus for kind in formats()):
            raise VmweError("--lines is for text. A corpus is tagged by its own sentences.")
        if self.column and not any(kind.has_columns for kind in formats()):
            raise VmweError(
                "--column is for CSV, TSV and JSON Lines. If the input is one, add --input-format."
            )
        if self.encoding != "utf-8" and (
            self.text is not None or all(kind == InputFormat.spacy for kind in formats())
        ):
            raise VmweError(
                "--encoding is that of input files, and does nothing for --text or .spacy."
            )
        if self.spans_key != DEFAULT_KEY and InputFormat.spacy not in formats():
            raise VmweError("--spans-key needs a .spacy input.")

    def settings(self, **others: Any) -> Settings:
        return Settings(
            self.input_format,
            encoding=self.encoding,
            by_line=self.lines,
            column=self.column,
            spans_key=self.spans_key,
            **others,
        )

    def sources(self, settings: Settings) -> list[Source]:
        if self.text is not None:
            return [Source("text", settings, self.text)]
        # Otherwise the last of many files would be refused only after the work on the others.
        for name in () if self.input_format else self.names:
            refuse_unreadable(name)
        return [Source(name, settings) for name in self.names]

    def choice(self) -> PipelineChoice:
        model, lang = self.model, self.lang and self.lang.lower()
        if model and os.path.isdir(model):
            model = os.path.abspath(model)
        return PipelineChoice(
            model,
            PhraseFile.read(self.phrases, self.phrases_encoding) if self.phrases else None,
            self.only_phrases,
            self.judge_phrases,
            self.gpu_id,
            fingerprint(model, lang),
            lang,
            self.only_dictionary,
            self.threshold,
        )


def with_tagging_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each field of `TaggingOptions` in the place of the command's first parameter."""
    shared = inspect.signature(TaggingOptions).parameters
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command)
    def run(**values: Any) -> None:
        command(TaggingOptions(**{name: values.pop(name) for name in shared}), **values)

    parameters = [*shared.values(), *own]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
