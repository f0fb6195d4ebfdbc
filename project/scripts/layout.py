"""Where the main workflow keeps a language's files, and how the project's steps run."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from spacy_vmwe.errors import VmweError

SPLITS = ("train", "dev", "test")


class Layout:
    """Paths are relative to the project's folder, in which every step runs."""

    def __init__(self, language: str) -> None:
        self.language, self.lang = language, language.lower()
        self.corpus = Path("corpus", language)
        self.base = Path("training", language, "base")
        self.model = Path("training", language, "model")
        self.metrics = Path("metrics", language)

    def splits(self) -> dict[str, Path]:
        return cupt_files(self.corpus)


def cupt_files(folder: Path) -> dict[str, Path]:
    """The splits that a folder has."""
    files = {split: folder / f"{split}.cupt" for split in SPLITS}
    return {split: path for split, path in files.items() if path.is_file()}


def command_line() -> list[str]:
    """The arguments. A project variable cannot start with dashes, so those after `--` get them."""
    words = [*sys.argv[1:], "--"]
    end = words.index("--")
    return [*words[:end], *(f"--{word.lstrip('-')}" for word in words[end + 1 : -1])]


def python(*arguments: object, capture: bool = False) -> str:
    """Run a module, and stop if it fails: it has said why."""
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.PIPE if capture else None, encoding="utf-8")
    if done.returncode:
        print(done.stdout or "", end="")
        raise SystemExit(done.returncode)
    return done.stdout or ""


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except (VmweError, OSError) as error:
        raise SystemExit(f"Error: {error}") from None
