"""Rendering of a summary within its source text, from plain data and without spaCy."""
