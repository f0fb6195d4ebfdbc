"""Candidates from a parse, their features, and the classifier that scores them."""
