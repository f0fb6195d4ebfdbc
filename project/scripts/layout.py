"""Where the main workflow keeps a language's files."""

from pathlib import Path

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
