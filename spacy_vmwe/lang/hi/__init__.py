"""Hindi."""

from ..defaults import Lang


class Hindi(Lang):
    verb_last = True


LANG = Hindi()
