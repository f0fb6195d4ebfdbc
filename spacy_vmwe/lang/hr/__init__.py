"""Croatian."""

from pathlib import Path

from ..defaults import Lang


class Croatian(Lang):
    name = "Croatian"
    word_list = Path(__file__).with_name("expressions.txt")
    simplemma_code = "hbs"


LANG = Croatian()
