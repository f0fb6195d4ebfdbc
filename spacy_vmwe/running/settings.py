"""How to read the inputs and write the results."""

from dataclasses import dataclass
from enum import Enum


class InputFormat(str, Enum):
    text = "text"
    cupt = "cupt"
    parsemetsv = "parsemetsv"
    spacy = "spacy"


class OutputFormat(str, Enum):
    text = "text"
    jsonl = "jsonl"
    cupt = "cupt"
    html = "html"

    @property
    def extension(self) -> str:
        return ".txt" if self == OutputFormat.text else f".{self.value}"


@dataclass(frozen=True)
class Settings:
    input_format: InputFormat | None = None
    #: None chooses by the input: cupt for a corpus, text for text.
    output_format: OutputFormat | None = None
    encoding: str = "utf-8"
    by_line: bool = False
    colour: bool = False
