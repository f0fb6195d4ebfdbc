"""Turkish."""

from ..defaults import Lang


class Turkish(Lang):
    verb_last = True


LANG = Turkish()
