"""Answer retention: whether an answer to a question occurs in a text."""

from collections.abc import Iterable

from .words import split_rouge_words

METRIC_NAME = "answer_retention"


def contains_answer(text: str, answers: Iterable[str]) -> bool:
    """Return whether the words of any of `answers` occur consecutively in `text`.

    Case and punctuation are ignored. In scripts without spaces, each character is a word.
    """
    normalized_text = _normalize_text(text)
    return any(
        answer in normalized_text for answer in map(_normalize_text, answers) if answer.strip()
    )


def _normalize_text(text: str) -> str:
    """Return the case-folded words of `text`, each with a space before and after it."""
    words = split_rouge_words(text.replace("_", " "), "xx", stem=False)
    return f" {' '.join(words)} ".casefold()
