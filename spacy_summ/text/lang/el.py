"""Greek."""

from .base import LanguageData

DATA = LanguageData(has_affixes_between_letters=True)
