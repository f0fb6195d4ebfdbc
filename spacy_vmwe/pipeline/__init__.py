"""The four spaCy components, and how they are saved and loaded."""
