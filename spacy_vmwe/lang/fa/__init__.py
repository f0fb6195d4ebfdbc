"""Persian."""

from pathlib import Path

from ..defaults import Lang


class Persian(Lang):
    name = "Persian"
    word_list = Path(__file__).with_name("expressions.txt")


LANG = Persian()
