"""Inference of block types from text."""
