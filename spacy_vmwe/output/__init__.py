"""Showing expressions: in a terminal, as JSON Lines and as HTML."""
