"""One greedy selection over a batch, under its budget, pins, exclusions and seen texts."""

import numpy as np

from ..algorithms.arrays import Bools, Ints, isin_per_doc
from ..algorithms.greedy import SelectionConstraints, select_greedily
from ..algorithms.selection_state import GainFunction, SelectionState
from ..errors import SummarizerError
from ..text.blocks import BlockType
from ..text.restatements import SentenceComparator
from ..text.segmentation.sentence_types import SentenceType
from .costs import compute_costs, compute_limits, count_fitting_rows, find_truncation_offset
from .doc_state import CharRange
from .options import Budget
from .relevance import find_irrelevant_sentences
from .sentence_batch import SentenceBatch


class ConstrainedSelection:
    """Selects from `batch` within `budget`, and only among `candidates` if they are given."""

    def __init__(
        self, batch: SentenceBatch, budget: Budget, candidates: Bools | None = None
    ) -> None:
        self.batch, self.budget = batch, budget
        sentences = batch.sentences
        is_pinned, is_excluded = make_index_mask(batch, "pin"), make_index_mask(batch, "exclude")
        if (is_pinned & is_excluded).any():
            raise SummarizerError("a sentence is both pinned and excluded; choose one")
        if is_excluded.any():
            # Excluding a sentence excludes its copies.
            doc_ids, hashes = sentences.doc_segments.ids, sentences.sentence_hashes
            is_excluded = isin_per_doc(hashes, doc_ids, hashes[is_excluded], doc_ids[is_excluded])
        is_allowed = ~is_excluded & ~_make_filter_mask(batch) & ~find_irrelevant_sentences(batch)
        # The answer to a query matters more than whether it can be read alone.
        has_no_query = np.array([not query for query in batch.get_option("query")])
        is_strict = has_no_query[sentences.doc_segments.ids]
        is_marked_heading = sentences.is_heading & (sentences.block_types != BlockType.UNKNOWN)
        self.constraints = SelectionConstraints(
            costs=compute_costs(batch, budget),
            limits=compute_limits(batch, budget),
            sentence_types=_promote_query_matches(batch),
            sentence_hashes=sentences.sentence_hashes,
            source_ids=sentences.source_segments.ids,
            allowed=is_allowed if candidates is None else is_allowed & candidates,
            pinned=is_pinned,
            compare=SentenceComparator(sentences, sentences, batch.lang),
            last_resort=sentences.sentence_types == SentenceType.WORDLESS,
            non_body=(sentences.sentence_types == SentenceType.NON_BODY) | is_marked_heading,
            needs_previous=sentences.dependencies.needs_previous & is_strict,
            needs_other_part=sentences.dependencies.needs_other_part & is_strict,
        )

    def compute_ranks(self, get_gains: GainFunction) -> Ints:
        """Return each sentence's rank from 1, or 0 if it is not selected."""
        seen = self.batch.seen_overlap
        state = SelectionState(self.batch.bags, seen.counts if seen else None)
        if seen:
            state.max_similarities, state.relations = seen.overlap, seen.relations.copy()
        return select_greedily(state, get_gains, self.constraints)

    def select_ranges(self, get_gains: GainFunction) -> list[list[CharRange]]:
        """Return each Doc's selected ranges by rank, truncated to the budget if necessary."""
        constraints, sentences = self.constraints, self.batch.sentences
        costs, limits = constraints.costs, constraints.limits
        if (sentences.doc_segments.sum(costs * constraints.pinned) > np.maximum(limits, 0)).any():
            raise self._make_pin_error()
        ranks = self.compute_ranks(get_gains)
        rows = ranks.nonzero()[0]
        docs = sentences.doc_segments.subset(rows)
        rows = rows[np.lexsort((ranks[rows], docs.ids))]
        starts, ends = sentences.start_chars[rows], sentences.end_chars[rows]
        for index in (costs[rows] > limits[docs.ids]).nonzero()[0]:
            ends[index] = find_truncation_offset(self.batch, self.budget, int(rows[index]))
        ranges = list(zip(starts.tolist(), ends.tolist(), strict=True))
        return [ranges[doc][: self._count_within_budget(rows[doc])] for doc in docs]

    def _count_within_budget(self, rows: Ints) -> int:
        count = count_fitting_rows(self.batch, self.budget, rows)
        if self.constraints.pinned[rows[count:]].any():
            raise self._make_pin_error()
        return count

    def _make_pin_error(self) -> SummarizerError:
        return SummarizerError(
            f"the pinned sentences exceed the budget of {self.budget}; pin fewer or raise it"
        )


def make_index_mask(batch: SentenceBatch, option: str) -> Bools:
    """Return a mask of the rows that `option` lists by their index in `doc.sents`."""
    mask, doc_indices = np.zeros(len(batch), bool), batch.get_option(option)
    if not any(doc_indices):
        return mask
    sentences = batch.sentences
    for doc, rows, indices in zip(batch.docs, sentences.doc_segments, doc_indices, strict=True):
        if not indices:
            continue
        starts = [sent.start_char for sent in doc.sents]
        if not 0 <= min(indices) <= max(indices) < len(starts):
            raise SummarizerError(
                f"{option} is {list(indices)}, but the sentences are 0 to {len(starts) - 1}"
            )
        row_indices = np.searchsorted(starts, sentences.start_chars[rows], "right") - 1
        mask[rows] = np.isin(row_indices, indices)
    return mask


def _promote_query_matches(batch: SentenceBatch) -> Ints:
    """Return the sentence types, with PROSE for incomplete body text that matches the query."""
    types = batch.sentences.sentence_types
    if (matches := batch.query_matches) is None:
        return types
    # In speech, a fragment is seldom more than a few words of agreement.
    is_match = (matches.sentence_lengths > 0) & ~batch.is_dialogue[batch.sentences.doc_segments.ids]
    return np.where(is_match & (types <= SentenceType.LEAD_IN), SentenceType.PROSE, types)


def _make_filter_mask(batch: SentenceBatch) -> Bools:
    """Return a mask of the rows that a scorer ruled out, as a keyword search does."""
    sentences, mask = batch.sentences, np.zeros(len(batch), bool)
    for state, rows in zip(batch.states, sentences.doc_segments, strict=True):
        if (scores := state.scores) and scores.filtered_starts:
            mask[rows] = np.isin(sentences.start_chars[rows], scores.filtered_starts)
    return mask
