"""Sentence boundaries and sentence types."""
