"""Inference of block types from formatting, shared by the readers of marked-up formats."""
