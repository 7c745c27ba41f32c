"""Corpora, scoring and reports."""
