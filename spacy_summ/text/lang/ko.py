"""Korean."""

import re
from collections import Counter

from .base import LanguageData, split_words

_HANGUL_RUN = re.compile("([가-힣]+)")
_FINAL_CONSONANT_COUNT, _RIEUL = 28, 8
_MAX_SUFFIX_LENGTH = 6


def _combine(heads: str, tails: str) -> frozenset[str]:
    return frozenset(head + tail for head in heads.split() for tail in ["", *tails.split()])


# Particles and forms of the copula, by the last sound of the noun.
_AFTER_CONSONANT = split_words(
    "이 은 을 이나 이란 이라 이라는 이라고 이라며 이며 이고 이었다 이었던 이에요"
) | _combine("과 으로 으로서 으로써 으로부터", "는 도 의")
_RO_FORMS = _combine("로 로서 로써 로부터", "는 도 의")
_AFTER_VOWEL = (
    split_words("가 는 를 란 라는 라고 라며 였다 였던 예요")
    | _combine("와", "는 도 의")
    | _RO_FORMS
)
# The endings that make a verb of a noun: 발표했다.
_VERB_ENDINGS = split_words("""
    하다 한다 했다 하는 하고 하며 하여 해서 했고 했던 했으며 했지만 하지만 하면 하면서 하기 하지
    하게 하도록 한다고 했다고 한다는 했다는 합니다 했습니다 하세요 하려면 해야 하거나 되다 된다
    됐다 되었다 되는 되고 되며 되어 되면 되지 됐고 됐던 됩니다 되었습니다 시키는 시킨다 시켰다
""")
_SUFFIXES = (
    _AFTER_CONSONANT
    | _AFTER_VOWEL
    | _VERB_ENDINGS
    | _combine("에 에서 에게 까지 부터 보다 처럼 마다 조차", "는 도 의 만")
    | split_words("의 도 만 만을 만이 만의 이다 입니다 인 한 할 된 될 해")
    | split_words("들 들이 들은 들을 들의 들과 들도 들에 들에게 들로")
)
# These end many nouns (정확도, 외국인), so they are split only from a noun that the text has.
_AMBIGUOUS_SUFFIXES = split_words("도 만 인 란 한 해")
# These end few nouns, so they are split even from a noun of one syllable.
_UNAMBIGUOUS_SUFFIXES = split_words("은 는 을 를 에")
_NOUN_ENDINGS = ("주의", "회의", "협의", "합의", "결과", "효과", "학과", "도로")
_FUNCTION_WORDS = split_words("""
    있다면 있으면 있지만 없다면
    있다 있는 있고 있어 있을 있으며 있다고 있다는 있었다 있습니다 없다 없는 없이 없습니다 않는다
    않는 않고 않은 않았다 않습니다 아니라 아니다 위해 위한 대해 대한 통해 따라 따르면 의해 관한
    같은 같이 함께 및 또는 또한 혹은 즉 이런 이러한 이번 모든 모두 가장 매우 바로 다시 특히 이미
    우리 저 여기 때문 경우 중 후 뒤 전 말했다 밝혔다 그래서 따라서 그런데 한편 게 건
""")


def split_particles(text: str) -> list[str | list[str]]:
    """Split `text` into other text and, for each run of Hangul, its noun and its suffix."""
    parts = _HANGUL_RUN.split(text)
    analyses = {word: _list_analyses(word) for word in parts[1::2]}
    # The number of distinct words that are each noun, alone or with a suffix.
    form_counts = Counter(noun for pairs in analyses.values() for noun, _ in pairs)
    inflected_nouns = set(form_counts)
    form_counts.update(analyses.keys())

    def split_word(word: str) -> list[str]:
        for noun, suffix in analyses[word]:
            if len(suffix) > 1 or suffix in _UNAMBIGUOUS_SUFFIXES:
                if len(noun) > 1 or len(suffix) == 1 or suffix[0] not in "이과도로가":
                    return [noun, suffix]
                # 차이는 is 차이 and 는.
                if form_counts[noun] > 1 and len(analyses[word]) == 1:
                    return [noun, suffix]
            elif word not in inflected_nouns and (
                form_counts[noun] > 1 or (len(noun) > 1 and suffix not in _AMBIGUOUS_SUFFIXES)
            ):
                return [noun, suffix]
        return [word]

    words = {word: split_word(word) for word in analyses}
    return [words[part] if index % 2 else part for index, part in enumerate(parts)]


def _list_analyses(word: str) -> list[tuple[str, str]]:
    """Return each noun and suffix that the phonology allows for `word`, longest suffix first."""
    if word in _SUFFIXES or word in _FUNCTION_WORDS or word.endswith(_NOUN_ENDINGS):
        return []
    return [
        (noun, suffix)
        for index in range(max(len(word) - _MAX_SUFFIX_LENGTH, 1), len(word))
        if (suffix := word[index:]) in _SUFFIXES
        and _can_follow(noun := word[:index], suffix)
        and (len(suffix) == 1 or not word[: index + 1].endswith(_NOUN_ENDINGS))
    ]


def _can_follow(noun: str, suffix: str) -> bool:
    final_consonant = (ord(noun[-1]) - ord("가")) % _FINAL_CONSONANT_COUNT
    if not final_consonant:
        return suffix not in _AFTER_CONSONANT
    return suffix not in _AFTER_VOWEL or (final_consonant == _RIEUL and suffix in _RO_FORMS)


DATA = LanguageData(
    uses_word_tokenizer=True,
    word_splitter=split_particles,
    stop_word_pattern=re.compile("|".join(sorted(_SUFFIXES | _FUNCTION_WORDS))),
    is_head_last=True,
    is_verb_final=True,
    noun_markers=split_words("을 를 에 의 에서"),
    verbs=split_words("다른 것 수 등 때 오래"),
    words_after_verbs=_VERB_ENDINGS | split_words("한 할 된 될 해"),
    suffix_pattern=re.compile(
        r"(?P<infinitive>(?:[니는한된했됐었았였졌렸있없하되이난온진린같]다|세요|시오|[어아해]요"
        r"|[하되][는고며여어면지기게도]|[하되]도록|[하되]려면|해[서야]|으[며면]|지만|면서|다[고는며면]"
        r"|(?<=..)[할될된했됐]|(?<=..)[한해](?<!대한)|(?<=.)[는릴]))$"
        r"|(?P<verb>(?<=..)면)$"
    ),
)
