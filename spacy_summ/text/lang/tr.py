"""Turkish."""

import re

from .base import LanguageData, split_words

DATA = LanguageData(
    has_dotless_i=True,
    has_dotted_ordinals=True,
    is_head_last=True,
    is_verb_final=True,
    ambiguous_weekdays=split_words("pazar"),
    weekday_forms=(
        "pazar günü",
        "pazartesi günü",
        "salı günü",
        "çarşamba günü",
        "perşembe günü",
        "cuma günü",
        "cumartesi günü",
    ),
    verbs=split_words(
        "eden edilen ederek etti eder olan olarak olup oldu olur yapan yapılan bulunan verilen dedi"
    ),
    suffix_pattern=re.compile(
        r"(?P<verb>[ıiuü]yor|(?<=yor)(?:du|lar)|(?<=\w{2})(?:m[ıiuü]ş(?:t[ıiuü]r?)?|[ae]c[ae]k"
        r"|[ae]r[ae]k(?<!gerek)|m[ae]k(?<!ekmek)(?<!yemek)|[dt][ıiuü]ğ[ıiuü]|bilir"
        r"|[ıiuü][ln]d[ıiuü]|[ıiuü]l[ıiuü]r|l[ae]d[ıi])|(?<=kt[ae])d[ıi]r|(?<=ğ[ıiuü])n[ıiuü])$"
    ),
)
