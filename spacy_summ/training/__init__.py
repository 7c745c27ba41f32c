"""The corpus readers for `spacy train`, and the steps that train the shipped weights."""
