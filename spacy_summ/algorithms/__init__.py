"""Summarization algorithms as functions on NumPy arrays, independent of spaCy."""
