"""Docs as the models read them: words, sentences and batches."""
