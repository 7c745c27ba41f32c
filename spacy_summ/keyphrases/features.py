"""Phrase features, shared by the ranker and the classifier."""

import numpy as np

from ..algorithms.arrays import Array, Bools, Floats, find_run_starts
from ..text import lexicon as lx
from ..text.segmentation.sentence_types import SentenceType
from ..text.tokens import LINE, has_flag
from .candidates import Candidates

# The weight of a mention in a caption, a table or a list of references.
_FRAGMENT_WEIGHT = 0.3
_SPEAKER_LABEL_WEIGHT = 0.01
_TITLE_LENGTH = 30  # tokens


class PhraseFeatures:
    """The features of `candidates`. Each attribute is an array indexed by phrase."""

    def __init__(self, candidates: Candidates) -> None:
        words, tokens, mentions = candidates.words, candidates.tokens, candidates.mention_segments
        sentences, take_first_mention = words.sentences, candidates.take_first_mention
        rows = sentences.token_segments.ids[candidates.token_starts]
        sources = sentences.source_segments
        source_starts = sentences.token_segments.starts[sources.starts][sources.ids]
        positions = candidates.token_starts - source_starts[rows]
        weights = np.where(
            sentences.sentence_types[rows] == SentenceType.FRAGMENT, _FRAGMENT_WEIGHT, 1
        )
        weights[_find_speaker_labels(candidates)] = _SPEAKER_LABEL_WEIGHT
        weights[positions < _TITLE_LENGTH] = 1
        # Mentions in duplicate sentences do not count.
        weights *= sentences.is_first_copy[rows]

        #: Weighted counts of all mentions, of the maximal ones, and of those outside the most
        #: frequent enclosing phrase.
        self.mention_count: Floats = mentions.sum(weights)
        self.maximal_count: Floats = mentions.sum(weights * candidates.is_maximal)
        self.unnested_count: Floats = self.mention_count * (
            1 - candidates.nested_counts / candidates.mention_counts
        )
        #: The minimum token offset of a mention from the start of its source.
        self.first_position: Floats = mentions.min(positions)
        #: The number of sources with a mention.
        self.source_count = mentions.count(
            find_run_starts(sources.ids[rows]) | find_run_starts(mentions.ids)
        )

        def average_over_words(word_values: Array) -> Floats:
            return take_first_mention(candidates.sum_over_words(word_values)) / self.word_count

        self.word_count = take_first_mention(candidates.last_words - candidates.first_words + 1)
        self.part_count, self.has_connector = candidates.part_counts, candidates.has_connector
        flags = tokens.flags[words.token_segments.starts]
        follows_word = ~words.has_boundary_before & (
            tokens.previous_flags[words.token_segments.starts] & lx.WORD != 0
        )
        is_capitalized = flags & lx.CAPITAL != 0
        is_name = (
            is_capitalized[candidates.last_words]
            & follows_word[candidates.last_words]
            & is_capitalized[candidates.first_words]
        )
        #: The fraction of the mentions that are capitalized as a name.
        self.name_fraction: Floats = mentions.mean(is_name)
        self.acronym_fraction = average_over_words(flags & lx.ACRONYM != 0)
        self.compound_fraction = average_over_words(words.token_segments.sizes > 1)
        self.has_generic_head = take_first_mention(
            tokens.has_flag(lx.GENERIC_NOUN)[candidates.token_ends - 1]
        ) & (self.name_fraction < 1)
        lengths = (
            tokens.ends[words.token_segments.ends - 1] - tokens.starts[words.token_segments.starts]
        )
        self.is_unspaced = average_over_words(flags & lx.UNSPACED != 0) > 0
        #: A character of an acronym or of an unspaced script counts as three letters.
        self.letter_count = average_over_words(
            lengths * np.where(flags & (lx.ACRONYM | lx.UNSPACED), 3, 1)
        )
        self.letter_count *= self.word_count
        self.stop_word_fraction = average_over_words(
            tokens.is_stop[words.token_segments.starts] & (flags & lx.UNSPACED != 0)
        )
        #: The mean log frequency of the words in the Doc.
        self.mean_log_frequency = average_over_words(np.log(words.frequencies))
        self.doc_word_count = words.doc_segments.sizes[candidates.doc_segments.ids]


def _find_speaker_labels(candidates: Candidates) -> Bools:
    """Return a mask of the mentions in a label such as "Chair:" at the start of a line."""
    tokens, last_tokens = candidates.tokens, candidates.token_ends - 1
    precedes_colon = has_flag(
        tokens.next_flags[last_tokens] | tokens.next_flags[tokens.get_next_indices(last_tokens)],
        lx.COLON,
    )
    return precedes_colon & (tokens.gap_before[candidates.token_starts] >= LINE)
