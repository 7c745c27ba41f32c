"""The classes of the spaCy components."""
