"""Chinese."""

import re

from spacy.lang.zh import ChineseTokenizer
from spacy.tokens import Doc

from ..tokenizer import replace_surrogates
from .base import LanguageData, compile_cues, split_words

_TOKEN = re.compile(r"(\S)( ?)|(\s+)")


class CharacterTokenizer(ChineseTokenizer):
    """spaCy's character segmentation, in time that is linear in the text."""

    def __call__(self, text: str) -> Doc:
        if self.segmenter != "char":
            return super().__call__(replace_surrogates(text))
        # spaCy aligns the characters by copying the rest of the text for each of them.
        matches = _TOKEN.findall(replace_surrogates(text))
        words = [character or whitespace for character, _, whitespace in matches]
        return Doc(self.vocab, words, [bool(space) for _, space, _ in matches])


DATA = LanguageData(
    uses_word_tokenizer=True,
    tokenizer_class=CharacterTokenizer,
    has_character_tokens=True,
    negations=split_words("不 没 未 无 非 否"),
    is_head_last=True,
    # ICU joins the degree adverb to its predicate.
    suffix_pattern=re.compile("(?P<adverb>^很.+)$"),
    # With character tokens, spaCy's stop words include many that start a noun.
    verbs=frozenset(
        "的了是在和与及或也都就还很更最把被让给从对向我你您他她它们这"
        "那哪个些有不没吗呢吧啊呀么什将并但而又说"
    )
    | split_words(
        "表示 认为 成为 包括 进行 使用 提供 导致 位于 称为 具有 拥有 获得 宣布 指出 发生"
    ),
    answer_type_patterns=compile_cues(
        person="谁|誰",
        time="何时|什么时候|哪一?年|哪一?天",
        quantity="多少|多久|多大|多长|几",
        location="哪里|哪儿|何处|什么地方",
        overview="总结|概括|概述|讨论",
    ),
    weekday_forms=(
        "周一",
        "周二",
        "周三",
        "周四",
        "周五",
        "周六",
        "周日",
        "礼拜一",
        "礼拜二",
        "礼拜三",
        "礼拜四",
        "礼拜五",
        "礼拜六",
        "礼拜日",
        "星期天",
    ),
)
