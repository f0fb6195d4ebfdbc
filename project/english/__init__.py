"""Building and scoring the built-in English models."""
