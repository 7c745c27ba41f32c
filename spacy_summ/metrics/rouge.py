"""ROUGE (Lin 2004, "ROUGE: a package for automatic evaluation of summaries").

The existing libraries are too slow for a few hundred thousand pairs, and discard non-Latin
scripts. The tests check that the values equal theirs.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise
from statistics import fmean

import numpy as np

from ..algorithms.arrays import Floats
from ..errors import SummarizerError
from ..text.auxiliary_texts import get_default_pipeline, tokenize
from ..text.segmentation.sentences import make_sentences
from .words import split_rouge_words

_VARIANTS = ("rouge1", "rouge2", "rougeL", "rougeLsum", "rougeS", "rougeSU4")
METRIC_NAMES = tuple(f"{variant}_{statistic}" for variant in _VARIANTS for statistic in "prf")


def rouge(
    summary: str | Sequence[str],
    references: str | Sequence[str],
    *,
    lang: str = "en",
    stem: bool = True,
) -> dict[str, float]:
    """Score a summary against one or more references.

    Args:
        summary: A text, a `Summary`, or a list of sentences.
        references: One reference summary, or several.
        lang: The language code, which selects the sentence rules and the stemmer.
        stem: Whether to stem words before matching them.

    Returns:
        The precision, recall and F-score of each ROUGE variant, averaged over the references,
        under keys such as "rouge2_f".

    Raises:
        SummarizerError: If `references` is an empty sequence.
    """
    references = [references] if isinstance(references, str) else references
    if not references:
        raise SummarizerError("ROUGE needs a reference summary; give at least one")
    if isinstance(summary, str) or not all(isinstance(item, str) for item in summary):
        [summary] = split_sentences([str(summary)], lang)
    tokenized_references = [
        TokenizedText(sentences, lang, stem) for sentences in split_sentences(references, lang)
    ]
    return compute_mean_rouge(TokenizedText(summary, lang, stem), tokenized_references)


def split_sentences(texts: Sequence[str], lang: str) -> list[list[str]]:
    """Return the sentences of each text. As in other ROUGE tools, a line break ends a sentence."""
    sentences = make_sentences(tokenize(texts, get_default_pipeline(lang)))
    offsets = list(zip(sentences.start_chars.tolist(), sentences.end_chars.tolist(), strict=True))
    return [
        [line for start, end in offsets[rows] for line in text[start:end].splitlines()]
        for text, rows in zip(texts, sentences.doc_segments, strict=True)
    ]


class TokenizedText:
    """A summary or a reference, with its n-gram counts cached for repeated comparisons."""

    def __init__(self, sentences: Sequence[str], lang: str, stem: bool = True) -> None:
        tokenized = (split_rouge_words(sentence, lang, stem=stem) for sentence in sentences)
        self.sentences = [words for words in tokenized if words]
        self.words = list(chain.from_iterable(self.sentences))
        self.unigrams = Counter(self.words)
        self.bigrams = Counter(pairwise(self.words))

    @cached_property
    def skip_bigrams(self) -> Counter[tuple[str, ...]]:
        """ROUGE-SU4 units: word pairs with a gap of up to four, and the unigrams that start one."""
        pairs = (zip(self.words, self.words[distance:], strict=False) for distance in range(1, 6))
        return Counter(chain(zip(self.words[:-1]), *pairs))

    @cached_property
    def position_masks(self) -> dict[str, int]:
        """For each word, a bit mask of its indices in the text."""
        return _make_position_masks(self.words)

    @cached_property
    def sentence_position_masks(self) -> list[dict[str, int]]:
        """The position masks of each sentence."""
        return list(map(_make_position_masks, self.sentences))


def compute_mean_rouge(
    summary: TokenizedText, references: Sequence[TokenizedText]
) -> dict[str, float]:
    """Return each of `METRIC_NAMES`, averaged over `references`."""
    rows = [_compute_rouge_scores(summary, reference) for reference in references]
    return dict(zip(METRIC_NAMES, map(fmean, zip(*rows, strict=True)), strict=True))


def compute_precision_recall_f(
    match_count: float, predicted_count: float, expected_count: float
) -> tuple[float, float, float]:
    """Return precision, recall and F-score, which are all 0 if `match_count` is 0."""
    if not match_count:
        return 0.0, 0.0, 0.0
    f_score = 2 * match_count / (predicted_count + expected_count)
    return match_count / predicted_count, match_count / expected_count, f_score


def _compute_rouge_scores(summary: TokenizedText, reference: TokenizedText) -> list[float]:
    summary_length, reference_length = len(summary.words), len(reference.words)
    columns = _compute_lcs_columns(reference.position_masks, reference_length, summary.words)
    lcs_length = reference_length - columns[-1].bit_count()
    counts = [
        _count_overlap(summary.unigrams, reference.unigrams),
        _count_overlap(summary.bigrams, reference.bigrams),
        (lcs_length, summary_length, reference_length),
        (_count_union_lcs(summary, reference), summary_length, reference_length),
        (
            _count_shared_skip_bigrams(summary, reference),
            summary_length * (summary_length - 1) / 2,
            reference_length * (reference_length - 1) / 2,
        ),
        _count_overlap(summary.skip_bigrams, reference.skip_bigrams),
    ]
    return [value for count in counts for value in compute_precision_recall_f(*count)]


def _count_overlap(summary: Counter, reference: Counter) -> tuple[int, int, int]:
    """Return the clipped match count and the totals of `summary` and `reference`."""
    match_count = sum(
        min(summary[key], reference[key]) for key in summary.keys() & reference.keys()
    )
    return match_count, summary.total(), reference.total()


def _count_shared_skip_bigrams(summary: TokenizedText, reference: TokenizedText) -> float:
    """Count the ordered word pairs, at any distance, that occur in both texts."""
    word_ids = {
        word: i for i, word in enumerate(summary.unigrams.keys() & reference.unigrams.keys())
    }

    def count_pairs(words: list[str]) -> Floats:
        ids = [word_ids[word] for word in words if word in word_ids]
        one_hot = np.zeros((len(ids), len(word_ids)))
        one_hot[range(len(ids)), ids] = 1
        return (one_hot.cumsum(axis=0) - one_hot).T @ one_hot

    return float(np.minimum(count_pairs(summary.words), count_pairs(reference.words)).sum())


def _make_position_masks(words: list[str]) -> dict[str, int]:
    position_masks: dict[str, int] = {}
    for index, word in enumerate(words):
        position_masks[word] = position_masks.get(word, 0) | 1 << index
    return position_masks


def _compute_lcs_columns(
    position_masks: dict[str, int], reference_length: int, words: list[str]
) -> list[int]:
    """Return the bit-parallel LCS table, with one integer per column (Hyyrö 2004).

    Bit i of column j is 0 if reference word i extends the LCS with `words[:j]`.
    """
    all_ones = column = (1 << reference_length) - 1
    columns = [column]
    for word in words:
        if word in position_masks:
            matched = column & position_masks[word]
            column = (column + matched | column - matched) & all_ones
        columns.append(column)
    return columns


def _count_union_lcs(summary: TokenizedText, reference: TokenizedText) -> int:
    """Count the words in the union of each reference sentence's LCS with each summary sentence."""
    matched: Counter[str] = Counter()
    for reference_words, position_masks in zip(
        reference.sentences, reference.sentence_position_masks, strict=True
    ):
        matched_indices = set()
        for summary_words in summary.sentences:
            columns = _compute_lcs_columns(position_masks, len(reference_words), summary_words)
            i, j = len(reference_words), len(summary_words)
            # Backtrack, breaking ties between equally long subsequences as rouge-score does.
            while i and j:
                if reference_words[i - 1] == summary_words[j - 1]:
                    matched_indices.add(i - 1)
                    i, j = i - 1, j - 1
                elif columns[j] >> i - 1 & 1:
                    i -= 1
                else:
                    j -= 1
        matched.update(reference_words[index] for index in matched_indices)
    return _count_overlap(matched, summary.unigrams)[0]
