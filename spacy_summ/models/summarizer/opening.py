"""The choice of a first sentence that says what a document is about."""

import numpy as np

from ...algorithms.arrays import Bools, Floats
from ...text import lexicon as lx
from ...text.blocks import BlockType
from ...text.tokens import has_flag
from .context import FeatureContext

_MIN_WORD_COUNT = 7
# A sentence's score halves after this many prose sentences of its document.
_HALF_SCORE_POSITION = 3
# The start of a summary or an introduction counts as at most this far into the document.
_SECTION_START_POSITIONS = {lx.SUMMARY_HEADING: 0, lx.INTRODUCTION_HEADING: 3}
# A later heading of that kind is a chapter's. As a fraction of the document's prose.
_MAX_SECTION_START = 0.1
_PURPOSE_FACTOR = 2.0
_MAX_SUBJECT_LENGTH = 6  # tokens


def score_openings(context: FeatureContext, centrality: Floats, model_scores: Floats) -> Floats:
    """Return how well each sentence states its document's topic; 0 where none is needed.

    A document needs such an opening if it has a title or blocks and is summarized as a whole.
    Without those, the model's own first choice is better: in an abstract it is seldom the first.
    """
    sentences, docs = context.sentences, context.doc_segments
    is_document = docs.count(context.is_title | (sentences.block_types != BlockType.UNKNOWN)) > 0
    is_document |= docs.max(context.title_relevance) > 0
    is_document &= ~context.has_query_match & (context.source_counts == 1)
    for option in ("seen", "pin"):
        is_document &= [not value for value in context.batch.get_option(option)]
    if not is_document.any():
        return np.zeros(len(sentences))

    is_candidate = is_document[docs.ids] & (sentences.word_counts >= _MIN_WORD_COUNT)
    is_candidate &= sentences.block_types != BlockType.QUOTATION
    is_candidate &= sentences.token_segments.count(context.tokens.has_flag(lx.QUESTION)) == 0
    # Several quoted terms make a definition of terms, as at the start of a contract.
    is_candidate &= sentences.token_segments.count(context.tokens.has_flag(lx.DOUBLE_QUOTE)) <= 4
    is_candidate &= ~np.any(sentences.dependencies, axis=0)
    return (
        is_candidate
        / (1 + _compute_positions(context) / _HALF_SCORE_POSITION)
        * (0.4 + context.title_relevance)
        * (0.4 + centrality)
        * (0.4 + model_scores)
        * np.where(_states_purpose(context), _PURPOSE_FACTOR, 1)
    )


def _compute_positions(context: FeatureContext) -> Floats:
    """Count the prose sentences before each, from the start of an early summary or introduction."""
    docs, sections = context.doc_segments, context.section_segments
    is_prose = context.sentences.is_prose
    positions, section_positions = (s.exclusive_cumsum(is_prose) for s in (docs, sections))
    is_early = positions - section_positions <= _MAX_SECTION_START * docs.sum(is_prose)[docs.ids]
    for flag, start_position in _SECTION_START_POSITIONS.items():
        is_in_section = is_early & has_flag(context.heading_flags, flag)
        # Only the first such section of each document.
        is_in_section &= docs.exclusive_cumsum(is_in_section & is_prose) == section_positions
        restarted = np.minimum(positions, start_position + section_positions)
        positions = np.where(is_in_section, restarted, positions)
    return positions


def _states_purpose(context: FeatureContext) -> Bools:
    """Return a mask of the sentences such as "This paper ...", "We ..." and "A duck is a ..."."""
    tokens, sentences = context.tokens, context.sentences
    segments = sentences.token_segments
    is_near_start = (
        np.arange(len(tokens)) - sentences.first_words[segments.ids] <= _MAX_SUBJECT_LENGTH
    )
    is_self_reference = tokens.has_flag(lx.SELF_REFERENCE) & has_flag(
        tokens.previous_flags, lx.DEMONSTRATIVE
    )
    is_definition = tokens.has_flag(lx.COPULA) & has_flag(tokens.next_flags, lx.AFTER_VERB)
    has_cue = segments.count(is_near_start & (is_self_reference | is_definition)) > 0
    return has_cue | has_flag(tokens.flags[sentences.first_words], lx.AUTHOR_PRONOUN)
