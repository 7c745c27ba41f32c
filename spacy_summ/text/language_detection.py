"""Detection of a text's language, by py3langid."""

import re
from functools import cache
from typing import Any

from ..errors import MissingDependencyError
from .lang.base import split_words

_WINDOW_COUNT, _WINDOW_LENGTH = 6, 120
_MIN_ASCII_LENGTH = 20
# Another language must be this much more probable than English.
_MIN_ODDS = 20
# In a short text, a language is often confused with a close relative that has far fewer speakers.
_WIDESPREAD_CODES = split_words("ar de es fr hi id it nl no pl pt ru tr")
_WIDESPREAD_FACTOR = 3
# Loading the model takes longer than the rest of a command, so plain English is recognized
# without it: by these words, which no other language has in such numbers.
_ENGLISH_WORDS = split_words(
    "the and of to that with for this it be by from have has had not you they which were are at but"
    " he she we his their will would can been or is was"
)
_MIN_ENGLISH_FRACTION, _MAX_NON_ASCII_FRACTION = 0.15, 0.05
_KANA, _MIN_KANA_FRACTION = re.compile("[ぁ-ゖァ-ヺ]"), 0.04
_ADDRESS = re.compile(r"https?://\S+|\S+@\S+")


def detect_language(text: str) -> str:
    """Return the ISO 639-1 code of the language of `text`, or "en" if it is too short to tell."""
    sample = _sample_text(text, _WINDOW_LENGTH)
    if _is_plain_english(sample):
        return "en"
    # The model's time and its evidence both grow with the bytes of UTF-8.
    bytes_per_char = round(len(sample.encode(errors="replace")) / len(sample))
    sample = _sample_text(text, _WINDOW_LENGTH // bytes_per_char)
    probabilities = {
        code: probability * (_WIDESPREAD_FACTOR if code in _WIDESPREAD_CODES else 1)
        for code, probability in _load_identifier().rank(_ADDRESS.sub("", sample))
        # The longer codes are of dialects and historical forms.
        if len(code) == 2
    }
    # The model takes Japanese that is mostly kanji, such as a headline, for Chinese.
    if len(_KANA.findall(sample)) > _MIN_KANA_FRACTION * len(sample):
        probabilities["ja"] += probabilities.pop("zh")
    best = max(probabilities, key=probabilities.__getitem__)
    return best if probabilities[best] > _MIN_ODDS * probabilities["en"] else "en"


def _sample_text(text: str, window_length: int) -> str:
    """Return evenly spaced windows, because front matter or a quotation may be in English."""
    if len(text) <= _WINDOW_COUNT * window_length:
        return text
    step = len(text) // _WINDOW_COUNT
    starts = range((step - window_length) // 2, step * _WINDOW_COUNT, step)
    return " ".join(text[start : start + window_length] for start in starts)


def _is_plain_english(sample: str) -> bool:
    non_ascii_count = len(sample) - len(sample.encode("ascii", "ignore"))
    if non_ascii_count > _MAX_NON_ASCII_FRACTION * len(sample):
        return False
    words = sample.lower().split()
    matches = list(filter(_ENGLISH_WORDS.__contains__, words))
    # "to" or "is" alone may be a word of another language.
    has_enough = len(matches) >= _MIN_ENGLISH_FRACTION * len(words) and len(set(matches)) > 2
    return has_enough or len(sample.strip()) < _MIN_ASCII_LENGTH


@cache
def _load_identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    except OSError as error:
        raise MissingDependencyError(
            f"cannot unpack the language detector in the temporary directory ({error});"
            " fix that, or give lang"
        ) from None
