"""The greedy selection loop, which enforces budgets, eligibility and redundancy rules."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Hashes, Ints, add_doc_salt, safe_divide, shift_right
from .nearest import find_nearest
from .segments import Segments
from .selection_state import EXACT_STEP_COUNT, GainFunction, Relation, SelectionState

# A sentence with a greater cosine to a selected one is compared with it word by word.
_SIMILAR_COSINE = 0.5
# After the exact steps, each step lengthens a summary by up to this fraction.
_STEP_GROWTH = 0.3


@dataclass
class SelectionConstraints:
    """What may be selected. `limits` is indexed by document, the other arrays by sentence."""

    costs: Ints
    limits: Ints
    #: A sentence is eligible only when none of a lower `SentenceType` remains.
    sentence_types: Ints
    #: Sentences with the same hash are duplicates.
    sentence_hashes: Hashes
    source_ids: Ints
    allowed: Bools
    #: Selected first, regardless of cost and redundancy.
    pinned: Bools
    #: Gives the `Relation` of rows to other rows. With None, only copies are redundant.
    compare: Callable[[Ints, Ints], Ints] | None
    #: Selected only if the document has no other sentence.
    last_resort: Bools
    #: Not selected once the document's summary has a sentence that is not in this mask.
    non_body: Bools
    #: Selected only together with the previous sentence, while others of its type remain.
    needs_previous: Bools
    #: Selected only when no other sentence of its type remains.
    needs_other_part: Bools


def select_greedily(
    state: SelectionState, compute_gains: GainFunction, constraints: SelectionConstraints
) -> Ints:
    """Return each sentence's rank, or 0. Each step selects in every document.

    A near-copy of a seen sentence, or of one selected from another source, is deferred until no
    other sentence of its type fits. If no sentence with a finite gain fits the budget, the best one
    is selected, and the caller truncates it.
    """
    selection = _GreedySelection(state, constraints)
    while selection.run_step(compute_gains):
        pass
    return state.ranks


class _GreedySelection:
    def __init__(self, state: SelectionState, constraints: SelectionConstraints) -> None:
        self.state, self.constraints, self.docs = state, constraints, state.matrix.doc_rows
        state.budget_fractions = safe_divide(constraints.limits, self.docs.sum(constraints.costs))
        self.remaining_budgets = constraints.limits.copy()
        self.selected_counts = np.zeros(len(self.docs), int)
        is_new = state.relations != Relation.RESTATEMENT
        self.remaining = constraints.allowed & is_new | constraints.pinned
        self.deferred = state.relations == Relation.NEAR_COPY
        # Pins come first, and then the previous sentence of one that was just selected.
        self.forced_priorities = -2 * constraints.pinned
        keys = add_doc_salt(constraints.sentence_hashes, self.docs.ids)
        # Equal for the copies of a sentence in one document.
        self.copy_ids = np.sort(keys).searchsorted(keys)
        self.has_selected_copy = np.zeros(len(keys), bool)

    def run_step(self, compute_gains: GainFunction) -> bool:
        """Select the next sentences, or return False if every document is finished."""
        state, constraints, docs = self.state, self.constraints, self.docs
        budgets, is_first = self.remaining_budgets[docs.ids], not state.step_count
        is_forced = self.forced_priorities < 0
        if not (self.remaining & (is_first | is_forced | (constraints.costs <= budgets))).any():
            return False
        costs, priorities, lacks_previous = self._resolve_dependencies()
        priorities = np.where(is_forced, self.forced_priorities, priorities)
        best_priorities = docs.min(np.where(self.remaining, priorities, np.inf))
        eligible = self.remaining & (priorities == best_priorities[docs.ids])
        state.eligible = eligible & ~self.deferred
        # Rounding lets sentences that are equal in theory tie, and the earlier one win.
        gains = compute_gains(state).round(12)
        is_acceptable = eligible & (gains > -np.inf)
        fitting = is_acceptable & (costs <= budgets)
        if not is_first:
            fitting &= ~constraints.last_resort
        elif not docs.count(fitting).all():
            # With no room for a pair, half of one is better than a truncated sentence.
            fits = constraints.costs <= budgets
            for fallback in (is_acceptable & fits, is_acceptable, eligible & fits, eligible):
                fitting |= fallback & (docs.count(fitting) == 0)[docs.ids]
        if self.deferred.any():
            fitting &= ~self.deferred | (docs.count(fitting & ~self.deferred) == 0)[docs.ids]
        fitting |= eligible & is_forced
        if state.step_count < EXACT_STEP_COUNT:
            rows = docs.argmax(gains, fitting)
        else:
            rows = self._choose_several(gains, fitting, costs * ~is_forced)
        if len(rows):
            is_pair = lacks_previous[rows] & (costs[rows] <= budgets[rows]) & ~is_forced[rows]
            self.forced_priorities[rows[is_pair] - 1] = -1
            self._add(rows)
        return len(rows) > 0

    def _resolve_dependencies(self) -> tuple[Ints, Ints, Bools]:
        """Return each sentence's cost and priority, and whether it needs the previous one too."""
        state, constraints = self.state, self.constraints
        is_known = (state.ranks > 0) | (state.relations == Relation.RESTATEMENT)
        is_dangling = constraints.needs_previous & ~shift_right(is_known)
        is_blocked = is_dangling | constraints.needs_other_part
        is_standalone = self.remaining & ~is_blocked & (constraints.sentence_types == 0)
        lacks_previous = is_dangling & shift_right(is_standalone)
        is_blocked = constraints.needs_other_part | is_dangling & ~lacks_previous
        costs = constraints.costs + lacks_previous * shift_right(constraints.costs)
        return costs, 2 * constraints.sentence_types + is_blocked, lacks_previous

    def _choose_several(self, gains: Floats, fitting: Bools, costs: Ints) -> Ints:
        """Return each document's best rows that fit together and do not restate each other."""
        doc_ids, pinned = self.docs.ids, self.constraints.pinned
        rows = fitting.nonzero()[0]
        rows = rows[np.lexsort((-gains[rows], doc_ids[rows]))]
        rows = rows[np.sort(np.unique(self.copy_ids[rows], return_index=True)[1])]
        quotas = _STEP_GROWTH * self.selected_counts[doc_ids[rows]]
        rows = rows[self._group_by_doc(rows).get_positions() < quotas]
        if self.constraints.compare:
            indices, cosines = find_nearest(self.state.matrix, rows, rows, only_earlier=True)
            similar = ((cosines > _SIMILAR_COSINE) & ~pinned[rows]).nonzero()[0]
            relations = self.constraints.compare(rows[similar], rows[indices[similar]])
            rows = np.delete(rows, similar[relations == Relation.RESTATEMENT])
        totals = self._group_by_doc(rows).exclusive_cumsum(costs[rows]) + costs[rows]
        return rows[totals <= np.maximum(self.remaining_budgets[doc_ids[rows]], 0)]

    def _group_by_doc(self, rows: Ints) -> Segments:
        return Segments(self.docs.ids[rows].searchsorted(np.arange(len(self.docs) + 1)))

    def _add(self, rows: Ints) -> None:
        """Select `rows`, which are in order of document and gain, and rule out what they repeat."""
        state, constraints, doc_ids = self.state, self.constraints, self.docs.ids[rows]
        positions = np.arange(len(rows)) - doc_ids.searchsorted(doc_ids)
        state.add(rows, self.selected_counts[doc_ids] + positions + 1)
        np.add.at(self.selected_counts, doc_ids, 1)
        np.subtract.at(self.remaining_budgets, doc_ids, constraints.costs[rows])
        self.has_selected_copy[self.copy_ids[rows]] = True
        remaining, nearest, pinned = self.remaining, state.nearest, constraints.pinned
        remaining &= (nearest >= 0) & ~self.has_selected_copy[self.copy_ids]
        remaining &= ~constraints.non_body | constraints.non_body[nearest] | pinned
        similar = (remaining & (state.cosines > _SIMILAR_COSINE)).nonzero()[0]
        if len(similar) and constraints.compare:
            relations = constraints.compare(similar, nearest[similar])
            state.relations[similar] = np.maximum(state.relations[similar], relations)
            remaining[similar] = (relations != Relation.RESTATEMENT) | pinned[similar]
            source_ids = constraints.source_ids
            is_other_source = source_ids[similar] != source_ids[nearest[similar]]
            self.deferred[similar] |= is_other_source & (relations == Relation.NEAR_COPY)
