"""Malay."""

from .base import LanguageData

DATA = LanguageData(letter_prefixes=("Rp",))
