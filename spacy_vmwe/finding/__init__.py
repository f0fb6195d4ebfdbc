"""Candidate suggesters, features, selection, the finders and the ruler."""
