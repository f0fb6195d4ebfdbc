"""The main workflow: from a corpus to a wheel."""
