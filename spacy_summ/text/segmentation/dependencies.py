"""Sentences that cannot be read alone: they refer to the previous one, or to another part."""

from typing import NamedTuple

import numpy as np

from ...algorithms.arrays import Bools, Ints
from ...algorithms.segments import Segments
from .. import lexicon as lx
from ..blocks import BlockType
from ..tokens import Tokens, has_flag

# In tokens from a sentence's first word. A later demonstrative usually refers within its sentence.
_MAX_DEMONSTRATIVE_OFFSET = 5
_MAX_TRANSITION_OFFSET = 3
_MAX_PRONOUN_OFFSET = 2
_MAX_ADDITIVE_OFFSET = 6
_REFERENCE_FLAGS = (
    lx.ANAPHORIC
    | lx.DEMONSTRATIVE
    | lx.TRANSITION
    | lx.OBJECT_PRONOUN
    | lx.ADDITIVE
    | lx.POINTER
    | lx.CROSS_REFERENCE_LABEL
)


class Dependencies(NamedTuple):
    """Masks of sentences."""

    #: It needs the previous sentence: "He left", "For example,", "This method".
    needs_previous: Bools
    #: It needs a part that no summary has: "See the manual", "Table 2 shows".
    needs_other_part: Bools
    #: It reads better after the previous sentence: "We also", "... on these products".
    prefers_previous: Bools


def find_dependencies(
    tokens: Tokens, token_segments: Segments, first_words: Ints, source_segments: Segments
) -> Dependencies:
    """Classify the references of each sentence.

    Args:
        tokens: The tokens of the batch.
        token_segments: The tokens of each sentence.
        first_words: The token index of each sentence's first word.
        source_segments: The sentences of each source.
    """
    indices = tokens.has_flag(_REFERENCE_FLAGS).nonzero()[0]
    rows, flags = token_segments.ids[indices], tokens.flags[indices]
    offsets = indices - first_words[rows]
    next_indices = tokens.get_next_indices(indices)
    next_flags, previous_flags = tokens.next_flags[indices], tokens.previous_flags[indices]
    is_acronym = has_flag(flags, lx.ALL_CAPS)  # "IT", "SO"
    is_first = (offsets == 0) & ~is_acronym

    # "This paper" and "this short guide" need no antecedent, nor do "such as" and "those who".
    is_demonstrative = (
        has_flag(flags, lx.DEMONSTRATIVE)
        & ~has_flag(next_flags | tokens.next_flags[next_indices], lx.SELF_REFERENCE)
        & (is_first | ~tokens.is_stop[next_indices])
    )
    is_transition = (
        has_flag(flags, lx.TRANSITION)
        & has_flag(next_flags, lx.COMMA)
        & (offsets <= _MAX_TRANSITION_OFFSET)
        & (is_first | tokens.is_stop[first_words[rows]])
    )
    is_final_pronoun = has_flag(flags, lx.OBJECT_PRONOUN) & has_flag(next_flags, lx.PERIOD)
    # No content word precedes it, so its antecedent is not in this sentence: "If they", "In its".
    is_early_pronoun = has_flag(flags, lx.ANAPHORIC) & ~has_flag(flags, lx.ADDITIVE) & ~is_acronym
    is_early_pronoun &= (offsets > 0) & (offsets <= _MAX_PRONOUN_OFFSET)
    is_early_pronoun &= tokens.is_stop[first_words[rows]] & tokens.is_stop[indices - 1]
    # In speech, "So" and "And" start a sentence without referring to anything.
    is_discourse_marker = has_flag(flags, lx.CONNECTIVE)
    is_discourse_marker &= tokens.block_types[indices] == BlockType.TURN
    needs_previous = (
        is_first & has_flag(flags, lx.ANAPHORIC) & ~is_discourse_marker
        | is_early_pronoun
        | is_demonstrative & (offsets <= _MAX_DEMONSTRATIVE_OFFSET)
        | is_transition
        | is_final_pronoun & ~is_acronym
    )
    is_additive = has_flag(flags, lx.ADDITIVE) & (offsets <= _MAX_ADDITIVE_OFFSET)

    is_pointer = has_flag(flags, lx.POINTER) & (is_first | has_flag(previous_flags, lx.COMMA))
    # "Here we show" and "Here, we show" point at nothing.
    is_pointer &= ~has_flag(next_flags | tokens.next_flags[next_indices], lx.AUTHOR_PRONOUN)
    is_labeled = has_flag(next_flags, lx.NUMBER) | (tokens.lengths[next_indices] == 1) & (
        has_flag(next_flags, lx.CAPITAL)
        | has_flag(next_flags, lx.PERIOD) & has_flag(tokens.next_flags[next_indices], lx.NUMBER)
    )
    # A reader skips a reference in brackets, as in "(Fig. 2)".
    is_cross_reference = (
        has_flag(flags, lx.CROSS_REFERENCE_LABEL)
        & has_flag(flags, lx.CAPITAL)
        & is_labeled
        & ~has_flag(previous_flags, lx.OPEN | lx.SEMICOLON)
    )

    def to_sentence_mask(token_mask: Bools) -> Bools:
        return np.bincount(rows[token_mask], minlength=len(token_segments)) > 0

    has_previous = source_segments.get_positions() > 0
    return Dependencies(
        to_sentence_mask(needs_previous) & has_previous,
        to_sentence_mask(is_pointer | is_cross_reference),
        to_sentence_mask(is_demonstrative | is_additive) & has_previous,
    )
