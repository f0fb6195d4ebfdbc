"""Hungarian."""

from ..defaults import Lang


class Hungarian(Lang):
    joins_particles = True


LANG = Hungarian()
