"""Persian."""

from ..defaults import Lang


class Persian(Lang):
    verb_last = True


LANG = Persian()
