"""Rescoring of the query ranker's best candidates with a cross-encoder."""

import numpy as np

from ...algorithms.arrays import Floats
from ...pipeline.sentence_batch import SentenceBatch
from ...text.whitespace import join_sentences
from .pretrained import score_pairs

# The weight of the ranker's logit beside the cross-encoder's.
_RANKER_WEIGHT = 0.5
_OTHER_SENTENCE_MARGIN = 1


def rerank_candidates(
    batch: SentenceBatch, logits: Floats, model_name: str, candidate_count: int
) -> Floats:
    """Return new logits, in which the `candidate_count` best of each Doc stay above the others.

    The cross-encoder reads each candidate after the heading of its section.
    """
    reranked = _RANKER_WEIGHT * logits
    for doc_index, words in batch.query_words.items():
        doc_logits, spans = reranked[words.rows], batch.spans[words.rows]
        candidates = np.lexsort((-doc_logits, words.is_heading))[:candidate_count]
        headings = words.sections.starts[words.sections.ids[candidates]]
        texts = [
            join_sentences(
                [spans[heading].text] * bool(words.is_heading[heading]) + [spans[row].text]
            )
            for heading, row in zip(headings, candidates, strict=True)
        ]
        scores = score_pairs(model_name, batch.states[doc_index].get_option("query"), texts)
        doc_logits[candidates] += scores - scores.min() + _OTHER_SENTENCE_MARGIN
    return reranked
