"""Basque."""

from pathlib import Path

from ..defaults import Lang


class Basque(Lang):
    name = "Basque"
    word_list = Path(__file__).with_name("expressions.txt")


LANG = Basque()
