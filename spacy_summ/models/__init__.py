"""The trained components and their weights."""
