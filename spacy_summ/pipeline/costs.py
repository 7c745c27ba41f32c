"""The lengths of sentences in the unit of a budget."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby

import numpy as np

from ..algorithms.arrays import Ints
from ..errors import SummarizerError
from ..text.lexicon import WORD
from ..text.sources import get_relative_position
from ..text.whitespace import join_sentences
from .options import BUILTIN_UNITS, Budget
from .registry import get_length_function
from .sentence_batch import SentenceBatch


def compute_limits(batch: SentenceBatch, budget: Budget) -> Ints:
    """Return the maximum total cost for each Doc."""
    sentence_counts = batch.sentences.doc_segments.sizes
    if budget.unit == "ratio":
        return np.maximum((budget.amount * sentence_counts + 1e-9).astype(int), 1)
    limit = int(budget.amount)
    if budget.unit == "chars":
        # Each sentence's cost includes a separator, which the first does not need.
        limit += 1
    elif budget.unit not in BUILTIN_UNITS:
        # A tokenizer may add special tokens, once for the whole text.
        limit -= get_length_function(budget.unit)("")
    return np.full(len(sentence_counts), limit)


def compute_costs(batch: SentenceBatch, budget: Budget) -> Ints:
    """Return the cost of each sentence."""
    sentences = batch.sentences
    if budget.unit == "words":
        return sentences.word_counts
    if budget.unit == "chars":
        return np.add.reduceat(sentences.token_char_counts, sentences.token_segments.starts)
    if budget.unit in BUILTIN_UNITS:
        return np.ones(len(sentences), int)
    measure = cache(get_length_function(budget.unit))
    costs = [measure(join_sentences([span.text])) for span in batch.spans]
    return np.array(costs, int) - measure("")


def count_fitting_rows(batch: SentenceBatch, budget: Budget, rows: Ints) -> int:
    """Return how many of `rows`, one Doc's selection by rank, fit `budget` when they are joined.

    A custom length need not be additive, so the sum of the costs does not decide that.
    """
    if budget.unit in BUILTIN_UNITS or len(rows) < 2:
        return len(rows)
    measure = cache(get_length_function(budget.unit))

    def measure_prefix(row_count: int) -> int:
        return _measure_joined(batch, sorted(rows[:row_count].tolist()), measure)

    if measure_prefix(len(rows)) <= budget.amount:
        return len(rows)
    # Bisection ends after an item that it found to fit, even if the lengths are not monotonic.
    return 1 + bisect_right(range(2, len(rows)), budget.amount, key=measure_prefix)


def _measure_joined(batch: SentenceBatch, rows: list[int], measure: Callable[[str], int]) -> int:
    """Return the greatest length of `rows`: joined in either order, or summed over sources."""

    def measure_rows(ordered_rows: Iterable[int]) -> int:
        return measure(join_sentences(batch.spans[row].text for row in ordered_rows))

    def get_position(row: int) -> float:
        return get_relative_position(batch.spans[row].doc, batch.spans[row].start_char)

    source_ids = batch.sentences.source_segments.ids
    lengths = [measure_rows(group) for _, group in groupby(rows, source_ids.__getitem__)]
    if len(lengths) == 1:
        return lengths[0]
    # Special tokens count once.
    total = sum(lengths) - (len(lengths) - 1) * measure("")
    return max(total, measure_rows(rows), measure_rows(sorted(rows, key=get_position)))


def find_truncation_offset(batch: SentenceBatch, budget: Budget, row: int) -> int:
    """Return the end offset for a sentence that exceeds `budget` by itself.

    It is after a whole word if one fits, or else after a token, or else inside one.
    """
    sentences, tokens = batch.sentences, batch.tokens
    start, end = sentences.token_segments.bounds[row : row + 2]
    start_char = int(tokens.starts[start])
    if budget.unit == "words":
        word_counts = sentences.token_word_counts[start:end].cumsum()
        fitting_end = start + word_counts.searchsorted(budget.amount, "right")
        max_end_char = start_char + len(tokens.get_text(start).split(maxsplit=1)[0])
    else:
        measure = len if budget.unit == "chars" else get_length_function(budget.unit)
        text = batch.spans[row].text
        max_end_char = start_char + bisect_right(
            range(1, len(text)), budget.amount, key=lambda n: measure(join_sentences([text[:n]]))
        )
        fitting_end = start + tokens.ends[start:end].searchsorted(max_end_char, "right")
    if max_end_char == start_char:
        raise SummarizerError(f"nothing fits in {budget}; raise the limit")
    word_ends = sentences.is_word_start[start + 1 : min(fitting_end + 1, end)].nonzero()[0]
    end_chars = tokens.ends[start + word_ends[::-1]].tolist()
    if not end_chars and (tokens.flags[start:fitting_end] & WORD).any():
        end_chars = [int(tokens.ends[fitting_end - 1])]
    if budget.unit in BUILTIN_UNITS:
        return end_chars[0] if end_chars else max_end_char
    # A tokenizer can give a prefix more tokens than a longer text.
    fitting_ends = (
        end_char
        for end_char in end_chars
        if measure(join_sentences([text[: end_char - start_char]])) <= budget.amount
    )
    return next(fitting_ends, max_end_char)
