"""Tag schemes, constrained decoding and the `vmwe_tagger` component."""
