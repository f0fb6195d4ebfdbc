"""Reading and writing cupt, and moving between its sentences and spaCy docs."""
