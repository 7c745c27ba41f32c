"""Swedish."""

from .base import LanguageData

DATA = LanguageData(is_head_last=True)
