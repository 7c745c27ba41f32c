"""Sentence overlap with reference extracts, and the redundancy of a summary."""

from collections import Counter
from collections.abc import Sequence

from .rouge import TokenizedText, compute_precision_recall_f

type Sentence = tuple[str, ...]


def find_majority_sentences(extracts: Sequence[TokenizedText]) -> set[Sentence]:
    """Return the sentences that occur in more than half of `extracts`."""
    votes = Counter(sentence for extract in extracts for sentence in _get_sentence_set(extract))
    return {sentence for sentence, count in votes.items() if 2 * count > len(extracts)}


def score_sentence_overlap(summary: TokenizedText, expected: set[Sentence]) -> dict[str, float]:
    """Return the precision, recall and F-score of the summary's sentences against `expected`."""
    selected = _get_sentence_set(summary)
    scores = compute_precision_recall_f(len(selected & expected), len(selected), len(expected))
    return dict(zip(("sentence_p", "sentence_r", "sentence_f"), scores, strict=True))


def compute_redundancy(summary: TokenizedText) -> float:
    """Return the fraction of the summary's bigrams that repeat an earlier one."""
    return 1 - len(summary.bigrams) / summary.bigrams.total() if summary.bigrams else 0.0


def _get_sentence_set(text: TokenizedText) -> set[Sentence]:
    return set(map(tuple, text.sentences))
