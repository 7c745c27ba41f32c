"""Metrics for summaries and keyphrases, and significance tests."""
