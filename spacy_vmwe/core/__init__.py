"""Small parts that know nothing of languages or models."""
