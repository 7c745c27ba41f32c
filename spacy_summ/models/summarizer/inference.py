"""From the model's n-gram probabilities to sentence scores and to a gain function."""

import numpy as np
from thinc.api import Model

from ...algorithms.arrays import Floats, shift_right
from ...algorithms.concepts import make_coverage_gain_function
from ...algorithms.selection_state import GainFunction, SelectionState, exclude_low_gains
from ...pipeline.sentence_batch import SentenceBatch
from ...text.blocks import BlockType
from ...text.lexicon import SUMMARY_HEADING
from ..layers import sigmoid
from .context import MAX_TRAINED_SENTENCE_COUNT, FeatureContext
from .inputs import compute_features, make_inputs
from .opening import score_openings
from .penalties import find_flaws
from .shipped import get_model

# Relative to a bigram, because a unigram is far easier to match.
_UNIGRAM_WEIGHT = 0.1
# A shorter sentence costs this many words, so that a few probable n-grams cannot carry it.
_MIN_WORD_COST = 6
_CENTRALITY_POWER = 0.25
# Above 1, so that a few probable n-grams outweigh many improbable ones.
_PROBABILITY_POWER = 1.3
# Below 1, because dense short sentences leave a remainder of the budget that nothing good fills.
_LENGTH_POWER = 0.85
_BOILERPLATE_FACTOR = 0.1
_PRIOR_SMOOTHING = 0.05
# The rest apply to selection only, so that stored weights keep giving the same scores.
_LENGTH_PRIOR_POWER = 0.1
_AGREEMENT_WEIGHT = 0.25
_LEAD_PRIOR = 0.5
_LEAD_HALF_POSITION = 2
_MAX_SHORT_TEXT_SENTENCE_COUNT = 50
_SUMMARY_SECTION_PRIOR = 1.3
_PARAGRAPH_START_PRIOR = _SECTION_START_PRIOR = 1.25
_LIST_ITEM_PRIOR = 0.6
_TITLE_PRIOR = 0.3
_MIN_RELATIVE_GAIN = 0.35
_MIN_RELATIVE_GAIN_IN_DOCUMENT = 0.6
_TIE_BREAK_WEIGHT = 1e-6
# A sentence before the opening would replace it as the first.
_BEFORE_OPENING_FACTOR = 1e-6


class BatchPrediction:
    """N-gram probabilities and sentence scores predicted by `model` for `batch`."""

    def __init__(self, batch: SentenceBatch, model: Model) -> None:
        # The context is not kept: it refers to the batch, and the cycle would keep the Docs alive.
        context = FeatureContext(batch)
        features = compute_features(context)
        self.ngrams = context.ngrams
        self.inputs = make_inputs(context, features, model.attrs["feature_names"])
        self.has_no_term_overlap = context.has_no_term_overlap
        logits = [output.ngram_logits for output in model.predict(self.inputs)]
        #: The probability that a written summary contains each n-gram.
        self.ngram_probabilities = sigmoid(np.concatenate(logits))

        matrix, docs, has_no_query = (
            self.ngrams.matrix,
            context.doc_segments,
            ~context.has_query_match,
        )
        domain_shift = _compute_domain_shift(context) * has_no_query
        powers = (_PROBABILITY_POWER / (1 + domain_shift))[matrix.doc_columns.ids]
        type_weights = np.where(self.ngrams.is_bigram, 1, _UNIGRAM_WEIGHT)
        ngram_weights = self.ngram_probabilities**powers * type_weights
        # In mail, what sources share is quoted text, so the model underrates their agreement.
        agreement = context.compute_source_spread(matrix) * has_no_query[matrix.doc_columns.ids]
        #: The gain from covering each n-gram.
        self.ngram_gains = ngram_weights + _AGREEMENT_WEIGHT * agreement * type_weights
        centrality = 0.1 + features["sentences"]["central to the text"]
        centrality_powers = (_CENTRALITY_POWER * has_no_query + domain_shift)[docs.ids]
        word_costs = np.maximum(batch.sentences.word_counts, _MIN_WORD_COST)
        #: The factor for each sentence's length and centrality.
        self.sentence_factors = word_costs**-_LENGTH_POWER * centrality**centrality_powers
        densities = matrix.sum_rows(ngram_weights[matrix.columns]) * self.sentence_factors
        #: Each sentence's expected reference n-grams per word, rescaled to [0, 1].
        self.scores = docs.rescale(context.fall_back_to_position(densities))
        self.opening_scores = score_openings(context, centrality, self.scores)
        self.priors = _compute_structure_priors(context) * word_costs**_LENGTH_PRIOR_POWER


def get_cached_prediction(batch: SentenceBatch, fingerprint: str) -> BatchPrediction:
    """Return the prediction of the model `fingerprint`, which scoring and selection share."""
    key = BatchPrediction, fingerprint
    if key not in batch.cache:
        batch.cache[key] = BatchPrediction(batch, get_model(fingerprint))
    return batch.cache[key]


def make_summary_gain_function(
    batch: SentenceBatch, salience: Floats, fingerprint: str, dangling: float
) -> GainFunction:
    """Return a function for the expected new reference n-grams per word of each sentence.

    Args:
        batch: The sentences.
        salience: The model's scores, unless other scorers, a title or the user changed them.
        fingerprint: That of the model.
        dangling: The factor for a sentence that depends on an unselected or missing one.
    """
    prediction, docs = get_cached_prediction(batch, fingerprint), batch.sentences.doc_segments
    factors = prediction.sentence_factors * prediction.priors
    priors: Floats | float = 1.0
    if not np.array_equal(salience, prediction.scores):
        # Evidence from outside the model acts as a prior on each sentence.
        priors = (salience + _PRIOR_SMOOTHING) / (prediction.scores + _PRIOR_SMOOTHING)
        factors *= priors
    if batch.seen_overlap is not None:
        factors *= 1 - batch.seen_overlap.overlap**2
    is_unusable, is_incomplete = find_flaws(batch)
    is_flawed = is_unusable | is_incomplete
    factors[is_unusable] *= _BOILERPLATE_FACTOR
    dependencies = batch.sentences.dependencies
    factors[dependencies.needs_other_part] *= dangling
    refers_back = dependencies.needs_previous | dependencies.prefers_previous
    openings = prediction.opening_scores * np.where(is_flawed, _BOILERPLATE_FACTOR, 1) * priors
    has_opening = (docs.max(openings) > 0)[docs.ids]
    factors[is_incomplete] *= np.where(has_opening, dangling**2, dangling)[is_incomplete]
    is_written = has_opening & (batch.sentences.block_types != BlockType.TURN)
    min_relative_gains = np.where(is_written, _MIN_RELATIVE_GAIN_IN_DOCUMENT, _MIN_RELATIVE_GAIN)
    get_coverage_gains = make_coverage_gain_function(
        prediction.ngrams.matrix, prediction.ngram_gains, factors
    )

    def get_gains(state: SelectionState) -> Floats:
        is_selected = state.ranks > 0
        is_before_all = docs.exclusive_cumsum(is_selected) == 0
        # A dangling reference is worst at the start of a summary, or among distant sentences.
        penalties = np.where(is_before_all | has_opening, dangling**2, dangling)
        lacks_antecedent = refers_back & ~shift_right(is_selected)
        gains = get_coverage_gains(state) * np.where(lacks_antecedent, penalties, 1)
        if not len(state.latest):
            gains = np.where(has_opening, openings + _TIE_BREAK_WEIGHT * gains, gains)
        else:
            gains[has_opening & is_before_all] *= _BEFORE_OPENING_FACTOR
            gains = exclude_low_gains(state, gains, min_relative_gains)
        return np.where(prediction.has_no_term_overlap, salience, gains)

    return get_gains


def _compute_structure_priors(context: FeatureContext) -> Floats:
    """Return a factor for each sentence's position and structure, which holds in every genre."""
    prose_positions = context.source_segments.exclusive_cumsum(context.sentences.is_prose)
    priors = 1 + _LEAD_PRIOR / (1 + prose_positions / _LEAD_HALF_POSITION)
    # An unknown script weakens the model, and with it the preference that it has learned for the
    # start of a short text.
    docs = context.doc_segments
    is_short = docs.sizes <= _MAX_SHORT_TEXT_SENTENCE_COUNT
    priors *= 1 + (context.unspaced_fractions * is_short)[docs.ids] / (1 + prose_positions)
    is_structured = context.sentences.block_types != BlockType.UNKNOWN
    # Most sentences inside a paragraph rely on its first in some way that no word shows.
    starts_paragraph = context.sentences.paragraph_segments.get_positions() == 0
    priors[is_structured & starts_paragraph] *= _PARAGRAPH_START_PRIOR
    starts_section = context.section_segments.exclusive_cumsum(context.sentences.is_prose) == 0
    priors[is_structured & starts_section] *= _SECTION_START_PRIOR
    # An item continues its list's lead-in, and often has no verb.
    priors[is_structured & context.is_in_list] *= _LIST_ITEM_PRIOR
    priors *= 1 + _TITLE_PRIOR * context.title_relevance
    # No training text has its abstract, so the model cannot learn this.
    priors[context.heading_flags & SUMMARY_HEADING != 0] *= _SUMMARY_SECTION_PRIOR
    return np.where(context.has_query_match[context.doc_segments.ids], 1, priors)


def _compute_domain_shift(context: FeatureContext) -> Floats:
    """Return how far each Doc is from the training texts, by its length and its script.

    The greater the shift, the less weight the model gets and the more centrality does.
    """
    docs = context.doc_segments
    length_shift = np.log(np.maximum(docs.sizes / MAX_TRAINED_SENTENCE_COUNT, 1)).clip(max=2)
    return length_shift + context.unspaced_fractions
