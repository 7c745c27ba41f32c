"""Ukrainian."""

from .base import LanguageData

DATA = LanguageData(is_detectable=True, is_head_last=True)
