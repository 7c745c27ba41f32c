"""Norwegian Bokmål."""

from .base import LanguageData, split_words

DATA = LanguageData(
    stemmer="no",
    has_dotted_ordinals=True,
    anaphoric_words=split_words("han hun dette men derfor dessuten likevel og"),
    is_head_last=True,
)
