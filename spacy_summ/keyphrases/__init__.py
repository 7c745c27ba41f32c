"""The phrases that tag a text."""
