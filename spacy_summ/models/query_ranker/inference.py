"""From the ranker's logits to sentence scores and to a gain function."""

import numpy as np
from thinc.api import Model

from ...algorithms.arrays import Bools, Floats, Ints
from ...algorithms.selection_state import GainFunction, SelectionState, exclude_low_gains
from ...pipeline.sentence_batch import SentenceBatch
from ..weights import stack_features
from .features import compute_features
from .priors import compute_link_prior, compute_order_prior

# A score is a root of the relative probability, so that it shades and blends as other scores do.
_TEMPERATURE = 3
# The power of a sentence's length by which its probability is divided.
_LENGTH_POWER = 0.7
# A shorter sentence costs this fraction of the mean length, as it seldom states a whole fact.
_MIN_RELATIVE_LENGTH = 0.7
_MIN_RELATIVE_GAIN = 0.7
# A budget for this fraction of the text is filled, even with sentences unrelated to the query.
_MIN_FILLED_FRACTION = 0.3


def predict_logits(batch: SentenceBatch, model: Model) -> Floats:
    """Return each sentence's logit of containing the answer; 0 in a Doc with no query."""
    if (key := (predict_logits, model.id)) not in batch.cache:
        batch.cache[key] = _run_model(batch, model)
    return batch.cache[key]


def _run_model(batch: SentenceBatch, model: Model) -> Floats:
    logits, names = np.zeros(len(batch)), model.attrs["feature_names"]["sentences"]
    # Doc by Doc, because a matrix product may round differently in a larger batch.
    for doc_index, words in batch.query_words.items():
        table = stack_features(compute_features(batch, doc_index), names)
        doc_logits = model.predict([table])[0][:, 0].astype(float)
        if not batch.states[doc_index].get_option("source_scores"):
            doc_logits += compute_order_prior(words)
        logits[words.rows] = doc_logits + compute_link_prior(batch, words, doc_logits)
    return logits


def compute_effects(batch: SentenceBatch, model: Model, rows: Ints) -> list[dict[str, float]]:
    """Return, for `rows` of a batch of one Doc, what each feature adds beyond its mean."""
    names = model.attrs["feature_names"]["sentences"]
    table = stack_features(compute_features(batch, 0), names)
    weights = np.asarray(model.layers[0].get_param("W"))[0]
    labels = [f"{name} (less)" if w < 0 else name for name, w in zip(names, weights, strict=True)]
    return [
        {label: effect for label, effect in zip(labels, row, strict=True) if effect > 0}
        for row in ((table[rows] - table.mean(axis=0)) * weights).tolist()
    ]


def convert_to_scores(batch: SentenceBatch, logits: Floats) -> Floats:
    """Return scores in (0, 1], with 1 for the greatest of each Doc's `logits`."""
    docs = batch.sentences.doc_segments
    return np.exp((logits - docs.max(logits)[docs.ids]) / _TEMPERATURE)


def make_answer_gain_function(batch: SentenceBatch, salience: Floats) -> GainFunction:
    """Return a function for each sentence's probability of the answer, per character."""
    sentences = batch.sentences
    docs, char_counts = sentences.doc_segments, sentences.end_chars - sentences.start_chars
    costs = np.maximum(char_counts / docs.mean(char_counts)[docs.ids], _MIN_RELATIVE_LENGTH)
    seen = batch.seen_overlap
    novel_salience = salience if seen is None else salience * (1 - seen.overlap**2)
    gains = novel_salience * costs ** (-_LENGTH_POWER / _TEMPERATURE)
    is_unrelated = _find_unrelated_sentences(batch)

    def get_gains(state: SelectionState) -> Floats:
        if not len(state.latest):
            # The best sentence is truncated if no other is nearly as probable.
            return exclude_low_gains(state, novel_salience, _MIN_RELATIVE_GAIN)
        is_filler = is_unrelated & (state.budget_fractions < _MIN_FILLED_FRACTION)[docs.ids]
        return exclude_low_gains(state, np.where(is_filler, -np.inf, gains), _MIN_RELATIVE_GAIN)

    return get_gains


def _find_unrelated_sentences(batch: SentenceBatch) -> Bools:
    """Return the sentences whose paragraph and context have no content word of a matched query."""
    mask = np.zeros(len(batch), bool)
    for doc_index, words in batch.query_words.items():
        match_counts = words.paragraphs.sum(words.in_context @ words.is_content)
        mask[words.rows] = (match_counts == 0)[words.paragraphs.ids] & batch.has_query_match[
            doc_index
        ]
    return mask
