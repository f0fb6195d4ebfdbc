"""Dutch."""

from ..defaults import Lang


class Dutch(Lang):
    joins_particles = True
    verb_last = True


LANG = Dutch()
