"""Norwegian Nynorsk."""

from .base import LanguageData

DATA = LanguageData(
    stemmer="no",
    has_dotted_ordinals=True,
    is_head_last=True,
)
