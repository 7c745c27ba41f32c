"""Japanese."""

import re

from .base import LanguageData, split_words

# Particles and inflections: hiragana that is short, or ends as one of them does.
_FUNCTION_WORD = re.compile(
    "[ぁ-ゖ]{1,2}|[ぁ-ゖ]+[たてるすないずうでにはもとがをのばくれかっだしへや]"
    "|[ぁ-ゖ]+(?:から|たら|たり|より|おり|あり|せん)"
)

DATA = LanguageData(
    uses_word_tokenizer=True,
    stop_word_pattern=_FUNCTION_WORD,
    is_head_last=True,
    is_verb_final=True,
    noun_markers=split_words("を が は の"),
    suffix_pattern=re.compile(
        r"(?:(?P<infinitive>[うくぐすつぬぶむるたてでだっなにばず])|(?P<verb>[いれ]))$"
    ),
)
