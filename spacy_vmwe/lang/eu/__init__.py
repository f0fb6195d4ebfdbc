"""Basque."""

from ..defaults import Lang


class Basque(Lang):
    verb_last = True


LANG = Basque()
