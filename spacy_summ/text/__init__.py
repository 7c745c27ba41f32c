"""Conversion of Docs to arrays of tokens, sentences and terms."""
