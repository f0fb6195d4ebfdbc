"""The prose in people's documents: pages, subtitles and tables."""
