"""Russian."""

from .base import LanguageData, split_words

DATA = LanguageData(
    non_final_abbreviations=split_words("ул им т.е т.к проф доц акад напр св"),
    abbreviations=split_words("г в рис табл млн млрд др"),
    negations=split_words("не нет ни никогда никто ничего нельзя без"),
    is_head_last=True,
)
