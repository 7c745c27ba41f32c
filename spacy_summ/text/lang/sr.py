"""Serbian."""

from .base import LanguageData

DATA = LanguageData(has_dotted_ordinals=True)
