"""Arabic."""

import re

from .base import LanguageData, split_words

DATA = LanguageData(
    words_before_verbs=split_words("قد وقد لقد لم ولم لن سوف"),
    verbs=split_words(
        "قال قالت وقال وقالت أعلن أعلنت وأعلن أكد أكدت وأكد أضاف وأضاف أضافت أوضح وأوضح أشار"
        " وأشار بدأ بدأت أصبح أصبحت افتتح افتتحت قام قامت كانت وكانت تكون تم تمت تعتبر تستخدم"
        " يستخدم تشمل تضم تقع توجد تحتوي تعمل تؤدي"
    ),
    suffix_pattern=re.compile(
        r"(?P<verb>وا|^(?:و|س)?ي(?!وم|هود|ناير|ونيو|وليو|سار|مين|ورو)\w{3,4})$"
    ),
)
