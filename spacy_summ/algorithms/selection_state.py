"""The selection in progress, as a gain function sees it."""

from collections.abc import Callable
from enum import IntEnum

import numpy as np

from .arrays import Bools, Floats, Ints
from .nearest import find_nearest
from .term_matrix import SentenceTermMatrix

#: So many steps select one sentence in each document. A step scans every sentence, so later ones
#: select several, or else a budget that grows with the text would take quadratic time.
EXACT_STEP_COUNT = 100


class Relation(IntEnum):
    """How a sentence relates to one that is selected or seen. The greatest value applies."""

    UNRELATED = 0
    #: Similar, but with another negation, number or single word: possibly a correction.
    CONFLICT = 1
    #: Similar, and not known to add nothing.
    NEAR_COPY = 2
    #: Adds no content word, number or negation.
    RESTATEMENT = 3


class SelectionState:
    """The selection in progress for each document, as passed to a gain function."""

    def __init__(self, matrix: SentenceTermMatrix, seen_counts: Floats | None = None) -> None:
        self.matrix = matrix
        #: Each sentence's rank in selection order, from 1; 0 if it is not selected.
        self.ranks: Ints = np.zeros(matrix.shape[0], int)
        #: The rows selected in the last step: one for each document that is not finished, and
        #: several after the first 100 steps.
        self.latest: Ints = np.zeros(0, int)
        #: For each sentence, the most similar row of its document in `latest`, or else -1.
        self.nearest: Ints = np.full(matrix.shape[0], -1)
        #: Each sentence's cosine to that row.
        self.cosines: Floats = np.zeros(matrix.shape[0])
        #: Each sentence's maximum cosine to any selected sentence of its document.
        self.max_similarities: Floats = np.zeros(matrix.shape[0])
        #: Each sentence's greatest `Relation` to a selected or seen sentence.
        self.relations: Ints = np.zeros(matrix.shape[0], int)
        #: The sentences that could be selected next if the budget had room for them.
        self.eligible: Bools = np.ones(matrix.shape[0], bool)
        #: The fraction of each document that its budget has room for.
        self.budget_fractions: Floats = np.ones(len(matrix.doc_rows))
        #: Each term's count in the seen texts.
        self.seen_counts = np.zeros(matrix.shape[1]) if seen_counts is None else seen_counts
        #: Each term's count in the seen texts plus the selected sentences.
        self.term_counts: Floats = self.seen_counts.copy()
        self.step_count = 0

    def add(self, rows: Ints, ranks: Ints) -> None:
        """Select the sentences `rows` with these `ranks`, as one step."""
        matrix, doc_ids = self.matrix, self.matrix.doc_rows.ids
        self.ranks[rows], self.latest = ranks, rows
        cells = matrix.get_row_cells(rows)
        columns = matrix.columns[cells]
        np.add.at(self.term_counts, columns, matrix.counts[cells])
        latest_by_doc = np.full(len(matrix.doc_rows), -1)
        latest_by_doc[doc_ids[rows]] = rows
        self.nearest = latest_by_doc[doc_ids]
        if self.step_count < EXACT_STEP_COUNT:
            tfidf = matrix.normalized_tfidf
            self.cosines = matrix.multiply_columns(columns, tfidf[cells], tfidf)
        else:
            indices, self.cosines = find_nearest(matrix, np.arange(len(doc_ids)), rows)
            self.nearest = np.where(self.cosines > 0, rows[indices], self.nearest)
        self.max_similarities = np.maximum(self.max_similarities, self.cosines)
        self.step_count += 1


#: Returns the marginal gain of each sentence, or -inf to exclude it. It is called once before each
#: selection step.
type GainFunction = Callable[[SelectionState], Floats]


def exclude_low_gains(state: SelectionState, gains: Floats, min_fraction: Floats | float) -> Floats:
    """Exclude the sentences with less than `min_fraction` of their document's best eligible gain.

    The rest of a budget then stays empty, instead of being filled with a poor short sentence.
    """
    docs = state.matrix.doc_rows
    min_gains = min_fraction * docs.max(np.where(state.eligible, gains, 0))[docs.ids]
    return np.where((gains < min_gains) & (state.relations != Relation.CONFLICT), -np.inf, gains)
