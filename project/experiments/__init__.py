"""The experiments of three papers."""
