"""Keyphrase metrics, by stemmed exact match with the reference keyphrases."""

from collections.abc import Iterable

from .words import split_rouge_words

_CUTOFFS = (5, 10)
METRIC_NAMES = [f"{name}{cutoff}" for cutoff in _CUTOFFS for name in "prf"]


def get_phrase_key(phrase: str, lang: str) -> tuple[str, ...]:
    """Return the stemmed words of `phrase`. Phrases match if their keys are equal."""
    return tuple(split_rouge_words(phrase, lang))


def score_phrases(phrases: Iterable[str], references: Iterable[str], lang: str) -> dict[str, float]:
    """Return precision, recall and F-score at 5 and 10, keyed by `METRIC_NAMES`.

    `phrases` are in rank order. Precision divides by the cutoff, even if there are fewer phrases.
    """
    predicted = [get_phrase_key(phrase, lang) for phrase in phrases]
    expected = {get_phrase_key(phrase, lang) for phrase in references}
    scores = {}
    for cutoff in _CUTOFFS:
        match_count = len(expected.intersection(predicted[:cutoff]))
        scores[f"p{cutoff}"] = match_count / cutoff
        scores[f"r{cutoff}"] = match_count / len(expected)
        scores[f"f{cutoff}"] = 2 * match_count / (cutoff + len(expected))
    return scores
