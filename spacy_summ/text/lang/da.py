"""Danish."""

from .base import LanguageData

DATA = LanguageData(
    has_dotted_ordinals=True,
    is_head_last=True,
)
