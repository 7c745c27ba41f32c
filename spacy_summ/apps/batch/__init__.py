"""Resumable summarization of a table or a directory of any size."""
