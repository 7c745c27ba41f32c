"""Word segmentation of the scripts that put no spaces between words, by ICU's dictionaries."""

import re

from .lang import get_language_data

#: Thai, Lao, Burmese, Khmer, Chinese and Japanese, with their punctuation.
DICTIONARY_CHARS = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u4dbf"
    "\u4e00-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003134f"
)
# The period of a Thai abbreviation belongs to its word. The bound keeps ICU's time linear.
_RUN = re.compile(rf"((?:(?<![ก-๎])(?:[ก-ฮ][ิี]?[ก-ฮ]{{0,2}}\.)++|[{DICTIONARY_CHARS}]){{1,2000}})")
_ABBREVIATION = re.compile(r"[ก-ฮิี.]{1,12}")
_HIRAGANA_FRAGMENT = re.compile("[ぁ-ゖ]{1,2}")


def segment_runs(text: str, lang: str) -> list[str | list[str]]:
    """Split `text` into strings for spaCy's rules, which alternate with lists of words."""
    split_words = get_language_data(lang).word_splitter
    parts = split_words(text) if split_words else [text]
    segments: list[str | list[str]] = []
    for part in parts:
        if isinstance(part, str):
            runs = enumerate(_RUN.split(part))
            segments += [_split_run(run) if index % 2 else run for index, run in runs]
        else:
            segments.append(part)
    return segments


def _split_run(run: str) -> list[str]:
    from icu4py.breakers import WordBreaker

    words: list[str] = []
    follows_fragment = False
    # Iteration yields strings, whereas `segments` yields offsets in UTF-16 units.
    for word in WordBreaker(run, "und"):
        # ICU splits a Japanese inflection into syllables: さ|れ|て|いる.
        is_fragment = bool(_HIRAGANA_FRAGMENT.fullmatch(word))
        is_period = word == "." and bool(words and _ABBREVIATION.fullmatch(words[-1]))
        if is_period or (is_fragment and follows_fragment and len(words[-1]) < 10):
            words[-1] += word
        else:
            words.append(word)
        follows_fragment = is_fragment
    return words
