"""The unigrams and bigrams of sentences, including stop words, as ROUGE counts them."""

import numpy as np

from ..algorithms.arrays import Bools, Floats, Ints, unique_with_inverse
from ..algorithms.term_matrix import SentenceTermMatrix
from .auxiliary_texts import AuxiliaryTexts
from .lexicon import WORD
from .segmentation.sentences import Sentences

# In tokens. A longer Doc has only its content words, as its n-grams would take gigabytes.
_MAX_DOC_LENGTH = 2_500_000
_PAIR_SALT = np.uint64(0xD6E8FEB86659FD93)


class Ngrams:
    """The sentence-n-gram `matrix` of a batch. The other attributes are indexed by column."""

    def __init__(self, sentences: Sentences) -> None:
        tokens = sentences.tokens
        is_long = (tokens.doc_segments.sizes > _MAX_DOC_LENGTH)[tokens.doc_segments.ids]
        word_indices = (tokens.has_flag(WORD) & ~(is_long & tokens.is_stop)).nonzero()[0]
        stems = tokens.get_field("stem")[word_indices]
        rows = sentences.token_segments.ids[word_indices]
        bigram_starts = ((rows[:-1] == rows[1:]) & ~is_long[word_indices[1:]]).nonzero()[0]
        hashes = np.concatenate(
            [stems, stems[bigram_starts] * _PAIR_SALT + stems[bigram_starts + 1]]
        )
        term_hashes, term_ids = unique_with_inverse(hashes)
        occurrence_indices = np.concatenate([2 * word_indices, 2 * word_indices[bigram_starts] + 1])
        self.matrix = SentenceTermMatrix(
            sentences.doc_segments,
            np.concatenate([rows, rows[bigram_starts]]),
            term_ids,
            term_hashes,
            occurrence_indices,
        )
        self.is_bigram: Bools = self.matrix.first_token_indices & 1 == 1
        #: The first and last token of each n-gram, where it first occurs.
        self.first_tokens: Ints = self.matrix.first_token_indices >> 1
        self.last_tokens: Ints = word_indices[
            word_indices.searchsorted(self.first_tokens) + self.is_bigram
        ]


class ReferenceNgrams:
    """The count of each of a Doc's `ngrams` in each of its reference `texts`."""

    def __init__(self, ngrams: Ngrams, texts: AuxiliaryTexts) -> None:
        reference_ngrams = Ngrams(texts.sentences)
        columns = texts.map_columns(reference_ngrams.matrix, ngrams.matrix)
        reference_segments = texts.doc_segments
        is_shared = columns >= 0
        reference_indices = reference_segments.get_positions()[
            reference_ngrams.matrix.doc_columns.ids
        ]
        #: A row for each Doc's first reference, one for its second, and so on.
        self.counts: Floats = np.zeros((reference_segments.sizes.max(), ngrams.matrix.shape[1]))
        self.counts[reference_indices[is_shared], columns[is_shared]] = (
            reference_ngrams.matrix.term_frequencies[is_shared]
        )
        self.reference_counts: Ints = reference_segments.sizes
        #: The mean number of words in each Doc's references.
        self.mean_word_counts: Floats = reference_segments.mean(
            reference_ngrams.matrix.doc_columns.sum(
                reference_ngrams.matrix.term_frequencies * ~reference_ngrams.is_bigram
            )
        )
