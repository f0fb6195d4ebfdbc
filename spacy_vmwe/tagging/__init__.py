"""Tag schemes, constrained decoding and the tagging network."""
