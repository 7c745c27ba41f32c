"""The unsupervised keyphrase ranker."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..algorithms.arrays import Floats
from ..algorithms.wordrank import compute_word_ranks
from ..text.segmentation.sentences import Sentences
from .candidates import Candidates
from .component import KeyphraseComponent
from .features import PhraseFeatures
from .options import DEFAULT_MAX_WORDS, PhraseOptions
from .roles import read_pos_tags
from .words import Words

# The weight of a mention inside a longer run. It applies only if the phrase repeats.
_NESTED_WEIGHT = 0.2
# A phrase is a fragment if more than this fraction of its mentions are in one longer phrase.
_MAX_NESTED_FRACTION, _FRAGMENT_WEIGHT = 0.7, 0.3
_MAX_LETTER_COUNT = 24
# The fraction of its score that a phrase with one mention loses in a long text.
_SINGLE_MENTION_PENALTY = 0.6
_ABSTRACT_LENGTH = 200  # tokens
_SINGLE_WORD_WEIGHT, _SINGLE_NAME_WEIGHT = 0.3, 0.7


class KeyphraseRanker(KeyphraseComponent):
    """Scores candidates with `score_phrases`, or with TextRank if `method` is "textrank"."""

    def __init__(self, *args: Any, method: str, top_words: float, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.method = method
        self.top_words = top_words

    def score_candidates(
        self, docs: Sequence[Doc], sentences: Sentences, options: PhraseOptions
    ) -> tuple[Candidates, Floats]:
        words = Words(sentences, read_pos_tags(docs, sentences.tokens), docs[0].lang_, options)
        if self.method == "textrank":
            candidates, scores = _score_with_textrank(words, self.top_words)
        else:
            candidates = Candidates(words, words.is_phrase_word)
            scores = _transfer_fragment_scores(
                candidates, score_phrases(PhraseFeatures(candidates))
            )
        return candidates, candidates.doc_segments.normalize_by_max(scores)


def score_phrases(features: PhraseFeatures) -> Floats:
    """Return the product of a frequency, a shape and a position factor for each phrase.

    In an abstract most phrases occur once, so shape decides and long ones win. In a long text
    frequency does.
    """
    nested_count = np.maximum(features.unnested_count - features.maximal_count, 0) * (
        features.mention_count > 1
    )
    # One word that is mostly nested is a modifier, or too general.
    nested_count = np.where(
        features.part_count == 1, np.minimum(nested_count, features.maximal_count), nested_count
    )
    frequency = features.maximal_count + _NESTED_WEIGHT * nested_count
    # "Bank of England" or "rate of change" is a term only if it is a name or repeats.
    frequency = np.where(
        features.has_connector & (features.maximal_count == 0),
        np.where(
            features.name_fraction == 1,
            features.unnested_count,
            np.maximum(features.unnested_count - 2, 0) * _NESTED_WEIGHT,
        ),
        frequency,
    )
    shape = np.minimum(features.letter_count, _MAX_LETTER_COUNT) ** 0.7 * (
        1 + 0.3 * features.name_fraction
    )
    shape *= np.where(
        features.part_count == 1,
        _SINGLE_WORD_WEIGHT + (_SINGLE_NAME_WEIGHT - _SINGLE_WORD_WEIGHT) * features.name_fraction,
        1,
    )
    shape *= np.where(features.word_count > 4, 0.5, 1) * np.where(features.has_generic_head, 0.5, 1)
    shape *= np.where(
        (features.part_count == 1) & (features.has_generic_head | (features.letter_count < 4)),
        0.05,
        1,
    )
    shape *= (1 - features.stop_word_fraction) ** 2
    # From 0 for an abstract, where no word is frequent, to 1 for an article.
    length_factor = np.log(features.doc_word_count / _ABSTRACT_LENGTH).clip(0, 1)
    weight = frequency ** (0.7 + 0.2 * length_factor) * np.exp(
        0.3 * length_factor * features.mean_log_frequency
    )
    weight *= (
        1 - _SINGLE_MENTION_PENALTY * length_factor / np.maximum(features.mention_count, 1) ** 2
    )
    return weight * features.source_count**0.5 * shape * (features.first_position + 10) ** -0.2


def _transfer_fragment_scores(candidates: Candidates, scores: Floats) -> Floats:
    """Raise each phrase's score to that of its fragments, and lower theirs. Modifies `scores`."""
    nested, enclosing = candidates.nested_pairs
    counts = candidates.mention_counts
    is_fragment = counts[enclosing] > _MAX_NESTED_FRACTION * counts[nested]
    nested, enclosing = nested[is_fragment], enclosing[is_fragment]
    for _ in range(candidates.words.options.max_words or DEFAULT_MAX_WORDS):
        if (scores[enclosing] >= scores[nested]).all():
            break
        np.maximum.at(scores, enclosing, scores[nested])
    scores[nested] *= _FRAGMENT_WEIGHT
    return scores


def _score_with_textrank(words: Words, top_fraction: float) -> tuple[Candidates, Floats]:
    """Return the runs of top-ranked words, each scored by the sum of its PageRanks."""
    matrix = words.matrix
    columns = np.full(len(words.is_phrase_word), -1)
    columns[matrix.token_indices] = matrix.occurrence_columns
    ranks = np.append(
        compute_word_ranks(matrix, columns, words.has_boundary_before, top_fraction), 0
    )[columns]
    candidates = Candidates(words, ranks > 0)
    has_maximal_mention = candidates.mention_segments.count(candidates.is_maximal) > 0
    return candidates, candidates.take_first_mention(
        candidates.sum_over_words(ranks)
    ) * has_maximal_mention
