"""Known expressions: their notation, their matches, and their record in training."""
