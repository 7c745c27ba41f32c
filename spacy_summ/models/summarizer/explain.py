"""Attribution of the learned summarizer's selections to features and n-grams."""

from collections import defaultdict
from typing import Any

import numpy as np
from thinc.api import Model

from ...algorithms.arrays import Floats, Ints
from ...errors import SummarizerError
from ...pipeline.doc_state import DocState
from ...pipeline.section_docs import SectionDocs
from ...pipeline.sentence_batch import SentenceBatch
from ...pipeline.summary import Summary
from ...text.segmentation.sentences import read_sentences
from ...text.whitespace import unwrap_lines
from ..query_ranker.inference import compute_effects
from .inference import BatchPrediction
from .inputs import DocInputs
from .scoring import find_ranked_rows
from .sentence_features import STANDARDIZED_SUFFIX
from .shipped import get_model, get_ranker_model

_MAX_ITEMS = 3


def explain(summary: Summary) -> list[dict[str, Any]]:
    """Explain why `learned_summarizer` selected each sentence.

    Args:
        summary: A summary from the default config or from another with that component.

    Returns:
        For each sentence, its `text`, `features` and `concepts`. `features` has the three whose
        replacement by the text's mean most lowers its log-odds, with that difference; "(less)"
        marks one that helps by being below the mean. `concepts` has its three top-weighted n-grams,
        with the probability that a written summary contains each. Where the query ranker made the
        selection, the features are its own.
    """
    doc = summary.scored_doc
    selectors = [config for config in DocState(doc).selectors if "weights" in config.settings]
    if not selectors:
        raise SummarizerError("only learned_summarizer can explain; use the default config")
    if not summary:
        return []
    if summary.is_per_section and (sections := SectionDocs(doc)).docs:
        selections, explanations = sections.split_selection(summary.char_ranges), []
        for section_doc, selection in zip(sections.docs, selections, strict=True):
            DocState(section_doc).selectors = selectors
            explanations += explain(Summary.from_char_ranges(section_doc, selection))
        return explanations
    batch = SentenceBatch([doc], read_sentences([doc]))
    settings = selectors[-1].settings
    rows = batch.sentences.start_chars.searchsorted([span.start_char for span in summary])
    model, ranker = get_model(settings["weights"]), settings.get("ranker")
    prediction = BatchPrediction(batch, model)
    if find_ranked_rows(batch, ranker, settings.get("cross_encoder")).all():
        effects = compute_effects(batch, get_ranker_model(ranker), rows)
    else:
        effects = _compute_feature_effects(model, prediction.inputs[0], rows)
    return [
        {
            "text": text,
            "features": _get_top_effects(features),
            "concepts": _get_top_ngrams(batch, prediction, row),
        }
        for text, features, row in zip(summary.sentence_texts, effects, rows.tolist(), strict=True)
    ]


def _compute_feature_effects(model: Model, inputs: DocInputs, rows: Ints) -> list[dict[str, float]]:
    table = inputs.sentence_features
    columns_by_name = defaultdict(list)
    for column, name in enumerate(model.attrs["feature_names"]["sentences"]):
        # A constant feature, such as one of the whole Doc, has no effect.
        if np.ptp(table[:, column]):
            columns_by_name[name.removesuffix(STANDARDIZED_SUFFIX)].append(column)

    def predict_logits(features: Floats) -> Floats:
        changed = inputs._replace(sentence_features=features, ngram_features=features[:0])
        return model.predict([changed])[0].sentence_logits[rows]

    logits, means = predict_logits(table), table.mean(axis=0)
    effects: list[dict[str, float]] = [{} for _ in rows]
    for name, columns in columns_by_name.items():
        ablated = table.copy()
        ablated[:, columns] = means[columns]
        is_below_mean = table[rows, columns[0]] < means[columns[0]]
        for index, drop in enumerate((logits - predict_logits(ablated)).tolist()):
            if drop > 0:
                effects[index][f"{name} (less)" if is_below_mean[index] else name] = drop
    return effects


def _get_top_effects(effects: dict[str, float]) -> dict[str, float]:
    names = sorted(effects, key=lambda name: -effects[name])[:_MAX_ITEMS]
    return {name: round(effects[name], 2) for name in names}


def _get_top_ngrams(
    batch: SentenceBatch, prediction: BatchPrediction, row: int
) -> dict[str, float]:
    ngrams, tokens = prediction.ngrams, batch.tokens
    columns = ngrams.matrix.columns[ngrams.matrix.rows == row]
    has_stop_word = tokens.is_stop[ngrams.first_tokens] | tokens.is_stop[ngrams.last_tokens]
    columns = columns[~has_stop_word[columns]]
    probabilities = {}
    for column in columns[np.argsort(-prediction.ngram_gains[columns], kind="stable")[:_MAX_ITEMS]]:
        token_indices = [ngrams.first_tokens[column], ngrams.last_tokens[column]]
        first, last = tokens.doc_token_indices[token_indices]
        text = unwrap_lines(batch.docs[0][first : last + 1].text)
        probabilities[text] = round(float(prediction.ngram_probabilities[column]), 2)
    return probabilities
