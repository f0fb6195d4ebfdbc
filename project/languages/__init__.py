"""Building and scoring the package of weights for any language in languages.yml."""
