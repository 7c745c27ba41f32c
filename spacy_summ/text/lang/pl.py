"""Polish."""

from .base import LanguageData, split_words

DATA = LanguageData(
    non_final_abbreviations=split_words("np tzw tj ul im inż mgr św m.in"),
    abbreviations=split_words("ok art ust tys godz r w"),
    has_dotted_ordinals=True,
    negations=split_words("nie nigdy żaden żadna nikt nic bez"),
)
