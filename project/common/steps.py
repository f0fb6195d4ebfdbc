"""How a step of project.yml reads its arguments, and how it fails."""

import argparse
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from spacy_vmwe.core.errors import VmweError

PROJECT = Path(__file__).resolve().parent.parent


class StepParser(argparse.ArgumentParser):
    """Reads the same values on every system."""

    def __init__(self, description: str | None) -> None:
        super().__init__(description=description, allow_abbrev=False)

    def parse_known_args(self, args: Sequence[str] | None = None, namespace: Any = None) -> Any:
        return super().parse_known_args(command_line() if args is None else args, namespace)


def command_line() -> list[str]:
    """The arguments, with the `options` variable, which follows `--`, spelled out."""
    # On Windows, weasel hands over each argument with the quotes that project.yml put around it.
    words = [re.sub(r'^"(.*)"$', r"\1", word) for word in sys.argv[1:]]
    end = [*words, "--"].index("--")
    try:
        options = [option for word in words[end + 1 :] for option in shlex.split(word)]
    except ValueError as error:
        raise VmweError(f"Cannot read the `options` variable: {error}.") from None
    # A project variable cannot start with dashes.
    return [*words[:end], *(f"--{option.lstrip('-')}" for option in options)]


def folder_name(value: str) -> str:
    """An argument that names a folder, or is empty."""
    if _may_have_lost_zeros(value):
        raise argparse.ArgumentTypeError(_lost_zeros(value, f"./{value} or ./{value}0"))
    return value


def version(value: str) -> str:
    # 1.0 and 1.00 are one version.
    if _may_have_lost_zeros(value) and not value.endswith(".0"):
        raise argparse.ArgumentTypeError(_lost_zeros(value, f"{value}.0 or {value}0.0"))
    return value


def _may_have_lost_zeros(value: str) -> bool:
    return bool(re.fullmatch(r"\d+\.(0|\d*[1-9])", value))


def _lost_zeros(value: str, remedy: str) -> str:
    return f"`spacy project` reads {value} and {value}0 as one number. Write {remedy}."


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except (VmweError, OSError) as error:
        raise SystemExit(f"Error: {error}") from None
