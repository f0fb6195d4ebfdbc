"""Training recipes: ordinary spaCy configs."""

from pathlib import Path
from typing import Any

from spacy.util import load_config
from thinc.api import Config

from ..errors import VmweError

_FOLDER = Path(__file__).parent


def recipe_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.cfg"))


def recipe_path(name: str) -> Path:
    """The config file of a shipped recipe, or `name` itself if that is a file."""
    if name in recipe_names():
        return _FOLDER / f"{name}.cfg"
    if Path(name).is_file():
        return Path(name)
    raise VmweError(f"Unknown recipe {name!r}. Give a config file or: {', '.join(recipe_names())}.")


def load_recipe(name: str, overrides: dict[str, Any] | None = None) -> Config:
    return load_config(recipe_path(name), overrides=overrides or {})
