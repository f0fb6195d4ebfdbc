"""Options that several commands share."""

from typing import Annotated

from typer import Option

Encoding = Annotated[str, Option(metavar="NAME", help="The encoding of the input files.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
SpansKey = Annotated[str, Option(metavar="KEY", help="The span group in .spacy files.")]
Output = Annotated[
    str,
    Option("--output", "-o", metavar="FILE", help="[default: standard output]", show_default=False),
]
Force = Annotated[bool, Option("--force", help="Replace an existing file, whatever it holds.")]
