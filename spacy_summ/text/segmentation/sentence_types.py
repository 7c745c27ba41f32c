"""Classification of sentences: whole body sentences, fragments, and what is not body text."""

from enum import IntEnum

import numpy as np

from ...algorithms.arrays import Bools, Ints, safe_divide
from ...algorithms.segments import Segments
from .. import lexicon as lx
from ..blocks import BODY_TYPES, HEADING_TYPES, BlockType
from ..tokens import LINE, PARAGRAPH, SOURCE, Tokens, has_flag
from .lines import is_list_item_start

_MAX_HEADING_LENGTH = 16  # in words
_MIN_DOC_LENGTH = 20  # sentences
_MIN_CELL_SENTENCE_LENGTH = 6  # words
_MIN_PUNCTUATED_FRACTION = 0.6
_IS_NON_BODY_TYPE = np.array([member not in BODY_TYPES | HEADING_TYPES for member in BlockType])
_IS_HEADING_TYPE = np.array([block_type in HEADING_TYPES for block_type in BlockType])


class SentenceType(IntEnum):
    """A sentence is selected only when none of a lower value remains."""

    #: A whole sentence of the body.
    PROSE = 0
    #: Body text that is incomplete or empty of content, or that resembles a table, a formula or
    #: back matter; and a sentence in a table cell.
    FRAGMENT = 1
    #: It ends in a colon, and so is selected only after the list that it introduces.
    LEAD_IN = 2
    #: A heading, or a line that resembles one.
    HEADING = 3
    #: In a block such as a caption, a footnote or a reference.
    NON_BODY = 4
    #: Only punctuation or symbols.
    WORDLESS = 5


def classify_sentences(tokens: Tokens, token_segments: Segments, doc_segments: Segments) -> Ints:
    """Return the `SentenceType` value of each sentence.

    Args:
        tokens: The tokens of the batch.
        token_segments: The tokens of each sentence.
        doc_segments: The sentences of each Doc.
    """
    first_tokens, last_tokens = token_segments.starts, token_segments.ends - 1
    first_flags, last_flags = tokens.flags[first_tokens], tokens.flags[last_tokens]
    is_word = tokens.has_flag(lx.WORD)
    is_content = is_word & ~tokens.is_stop
    word_counts, content_counts = token_segments.count(is_word), token_segments.count(is_content)
    capital_counts = token_segments.count(tokens.has_flag(lx.CAPITAL))
    number_counts = token_segments.count(tokens.has_flag(lx.NUMBER))

    is_terminated = has_flag(last_flags, lx.SENTENCE_FINAL | lx.CLOSE | lx.QUOTE | lx.SEMICOLON)
    is_whole_line = (tokens.gap_before[first_tokens] >= LINE) & (
        tokens.gap_after[last_tokens] >= LINE
    )
    is_short = (
        word_counts <= np.where(has_flag(first_flags, lx.UNSPACED), 2, 1) * _MAX_HEADING_LENGTH
    )
    is_title_case = (token_segments.count(is_content & tokens.has_flag(lx.LOWER)) == 0) & (
        3 * capital_counts >= 2 * (word_counts - number_counts)
    )
    is_bulleted = is_list_item_start(tokens, first_tokens) & (word_counts >= 4) & ~is_title_case
    precedes_text = ~is_terminated & ~is_bulleted & (tokens.gap_after[last_tokens] != SOURCE)
    is_heading = is_whole_line & (
        is_short & precedes_text | has_flag(first_flags, lx.HEADING_MARK) & ~is_terminated
    )
    block_types = tokens.block_types[first_tokens]
    is_marked_heading = (
        _IS_HEADING_TYPE[block_types] & _IS_HEADING_TYPE[tokens.block_types[last_tokens]]
    )
    sources = Segments.from_starts(tokens.gap_before[first_tokens] == SOURCE)
    # Where a file marks its headings, what only looks like one is more likely a list item.
    is_list_item = (
        is_heading & ~is_marked_heading & (sources.count(is_marked_heading) > 1)[sources.ids]
    )
    is_heading = is_heading & ~is_list_item | is_marked_heading

    number_indices = tokens.get_next_indices(first_tokens)
    number_indices = np.where(
        has_flag(tokens.flags[number_indices], lx.PERIOD),
        tokens.get_next_indices(number_indices),
        number_indices,
    )
    is_caption = (
        has_flag(first_flags, lx.CAPTION_LABEL)
        & has_flag(tokens.flags[number_indices], lx.NUMBER)
        & (
            has_flag(tokens.next_flags[number_indices], lx.PERIOD | lx.COLON | lx.DASH | lx.CAPITAL)
            | has_flag(tokens.flags[number_indices], lx.SENTENCE_FINAL)
        )
    )
    is_uppercase = (
        2 * token_segments.count(tokens.has_flag(lx.ALL_CAPS)) > word_counts - number_counts
    )
    last_word = np.maximum(last_tokens - has_flag(last_flags, lx.PERIOD), first_tokens)
    # As in an index; a year is longer.
    ends_with_page_number = has_flag(tokens.flags[last_word], lx.NUMBER) & (
        tokens.lengths[last_word] < 4
    )
    ends_with_page_number &= has_flag(tokens.previous_flags[last_word], lx.COMMA)
    is_fragment = (
        is_caption
        | _find_partial_sentences(tokens, token_segments, doc_segments)
        | _find_quoted_messages(tokens, first_tokens)
        | _find_filler(tokens, token_segments, is_content)
        | is_list_item
        | _find_formulas(tokens, token_segments, word_counts - number_counts)
        | is_title_case & (is_whole_line | is_short)  # also a run-in heading
        | (block_types == BlockType.LIST_ITEM) & has_flag(last_flags, lx.SEMICOLON | lx.COMMA)
        | is_short
        & is_uppercase
        & (is_whole_line | (capital_counts + number_counts >= word_counts))
        | is_whole_line & is_short & ends_with_page_number
        | _find_short_entries(tokens, token_segments, doc_segments, word_counts) & ~is_bulleted
        | _find_back_matter(tokens, token_segments, is_heading, is_whole_line & (word_counts <= 3))
        | (token_segments.count(tokens.has_flag(lx.URL_OR_EMAIL)) > 0) & (word_counts < 12)
        | (content_counts < 2) & (word_counts < 4) & ~has_flag(first_flags, lx.UNSPACED)
        | (content_counts == 0)
        | (5 * (word_counts - number_counts) < 2 * token_segments.sizes)  # a table row or a formula
    )
    is_cell_sentence = (block_types == BlockType.TABLE_CELL) & (
        is_terminated & (word_counts >= _MIN_CELL_SENTENCE_LENGTH)
    )
    types = np.where(is_fragment | is_cell_sentence, SentenceType.FRAGMENT, SentenceType.PROSE)
    types[has_flag(last_flags, lx.COLON)] = SentenceType.LEAD_IN
    types[is_heading] = SentenceType.HEADING
    types[_IS_NON_BODY_TYPE[block_types] & ~is_cell_sentence] = SentenceType.NON_BODY
    types[word_counts == 0] = SentenceType.WORDLESS
    return types


def _find_partial_sentences(
    tokens: Tokens, token_segments: Segments, doc_segments: Segments
) -> Bools:
    """Return a mask of the sentences that lack a capital or a terminator, where most have them."""
    first_tokens, last_tokens = token_segments.starts, token_segments.ends - 1
    last_flags, penultimate_flags = tokens.flags[last_tokens], tokens.previous_flags[last_tokens]
    # A clause ends in a semicolon or a dash. Up to two quotes or brackets may follow a terminator.
    has_end = has_flag(last_flags, lx.SENTENCE_FINAL | lx.SEMICOLON | lx.LONG_DASH)
    enclosed_flags = np.where(
        has_flag(penultimate_flags, lx.CLOSE | lx.QUOTE),
        penultimate_flags | tokens.previous_flags[last_tokens - 1],
        penultimate_flags,
    )
    has_end |= has_flag(last_flags, lx.CLOSE | lx.QUOTE) & has_flag(
        enclosed_flags, lx.SENTENCE_FINAL
    )
    # The end of a short informal text often has no terminator.
    has_end |= (tokens.gap_after[last_tokens] == SOURCE) & (tokens.block_types[last_tokens] == 0)
    is_clause = has_flag(
        tokens.previous_flags[first_tokens], lx.SEMICOLON | lx.COLON | lx.LONG_DASH
    )
    has_start = ~has_flag(tokens.flags[first_tokens], lx.LOWER | lx.COMMA) | is_clause & (
        tokens.gap_before[first_tokens] < LINE
    )
    # By tokens, so that many headings or table rows do not outvote the prose.
    sizes = token_segments.sizes
    min_size = _MIN_PUNCTUATED_FRACTION * doc_segments.sum(sizes)
    expects_end = (doc_segments.sum(sizes * has_end) > min_size)[doc_segments.ids]
    expects_start = (doc_segments.sum(sizes * has_start) > min_size)[doc_segments.ids]
    return expects_end & ~has_end | expects_start & ~has_start


def _find_quoted_messages(tokens: Tokens, first_tokens: Ints) -> Bools:
    """Return a mask of the sentences of a mail message that is only quoted in its thread."""
    block_types = tokens.block_types[first_tokens]
    is_quotation = block_types == BlockType.QUOTATION
    if not is_quotation.any():
        return is_quotation
    sources = Segments.from_starts(tokens.gap_before[first_tokens] == SOURCE)
    is_new_text = np.isin(block_types, list(BODY_TYPES)) & ~is_quotation
    return is_quotation & (sources.count(is_new_text) == 0)[sources.ids]


def _find_filler(tokens: Tokens, token_segments: Segments, is_content: Bools) -> Bools:
    """Return a mask of the sentences with filler words and hardly any other content."""
    filler_counts = token_segments.count(tokens.has_flag(lx.FILLER))
    content_counts = token_segments.count(is_content & ~tokens.has_flag(lx.FILLER))
    # A speaker's name before a colon is not content.
    first_tokens = token_segments.starts
    has_short_name = has_flag(tokens.next_flags[first_tokens], lx.COLON)
    has_long_name = has_flag(tokens.next_flags[tokens.get_next_indices(first_tokens)], lx.COLON)
    return (filler_counts > 0) & (content_counts - has_short_name - 2 * has_long_name < 2)


def _find_formulas(tokens: Tokens, token_segments: Segments, word_counts: Ints) -> Bools:
    """Return a mask of the sentences with more variables and symbols than words."""
    variable_counts = token_segments.count(
        (tokens.flags & (lx.WORD | lx.UNSPACED) == lx.WORD) & (tokens.lengths == 1)
    )
    symbol_counts = token_segments.count(~tokens.has_flag(lx.WORD | lx.PUNCT))
    return (
        (symbol_counts > 0)
        & (variable_counts >= 3)
        & (2 * (word_counts - variable_counts) < token_segments.sizes)
    )


def _find_short_entries(
    tokens: Tokens, token_segments: Segments, doc_segments: Segments, word_counts: Ints
) -> Bools:
    """Return a mask of the sentences far shorter than the prose, such as index entries."""
    # The mean sentence length weighted by words, which short entries hardly lower.
    typical_length = safe_divide(
        doc_segments.sum(word_counts * np.minimum(word_counts, 60)), doc_segments.sum(word_counts)
    )[doc_segments.ids]
    paragraphs = Segments.from_starts(tokens.gap_before[token_segments.starts] >= PARAGRAPH)
    paragraph_mean = np.where(paragraphs.sizes >= 4, paragraphs.mean(word_counts), np.inf)[
        paragraphs.ids
    ]
    is_short = (5 * word_counts < typical_length) | (3 * paragraph_mean < typical_length) & (
        word_counts < typical_length
    )
    return is_short & (doc_segments.sizes >= _MIN_DOC_LENGTH)[doc_segments.ids]


def _find_back_matter(
    tokens: Tokens, token_segments: Segments, is_heading: Bools, is_short_line: Bools
) -> Bools:
    """Return a mask of the sentences in a section such as "References"."""
    starts_back_matter = is_short_line & (token_segments.count(tokens.has_flag(lx.BACK_MATTER)) > 0)
    if not starts_back_matter.any():
        return starts_back_matter
    starts_back_matter &= has_flag(
        tokens.flags[token_segments.ends - 1] | tokens.previous_flags[token_segments.ends - 1],
        lx.BACK_MATTER,
    )
    # An entry of a reference list can look like a heading, but is longer.
    sections = Segments.from_starts(
        starts_back_matter
        | is_heading & (token_segments.sizes <= 6)
        | (tokens.gap_before[token_segments.starts] == SOURCE)
    )
    return starts_back_matter[sections.starts][sections.ids]
