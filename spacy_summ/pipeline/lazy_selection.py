"""Selection at the time when a summary is read: for another budget, or with no selector."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary, ref

from spacy.tokens import Doc

from ..text.segmentation.sentences import read_sentences
from .doc_state import CharRange, DocState, SelectorConfig
from .options import Budget
from .salience import read_salience
from .section_docs import SectionDocs
from .selection import run_selectors
from .sentence_batch import SentenceBatch

#: For a Doc that no selector has run on: the most salient sentences, without restatements.
DEFAULT_SELECTOR = SelectorConfig(
    "doc._.summary", "mmr_dedup", {"trade_off": 1.0, "max_similarity": 1.0}
)


class _ScoredBatch:
    """Docs that were scored together. Selecting for all at once costs a tenth as much per Doc."""

    def __init__(self, states: Sequence[DocState]) -> None:
        self._members = [(ref(state.doc), state.revision) for state in states]
        self._selections: dict[int, list[CharRange]] | None = None

    def get_selection(self, index: int) -> list[CharRange] | None:
        """Return the default selection of a member, or None if it has changed since scoring."""
        if self._get_unchanged_doc(index) is None:
            return None
        if self._selections is None:
            members = enumerate(map(self._get_unchanged_doc, range(len(self._members))))
            docs = {i: doc for i, doc in members if doc is not None}
            selections = _select(list(docs.values()), [DEFAULT_SELECTOR], None)
            self._selections = dict(zip(docs, selections, strict=True))
        return self._selections.get(index)

    def _get_unchanged_doc(self, index: int) -> Doc | None:
        doc_ref, revision = self._members[index]
        doc = doc_ref()
        return doc if doc is not None and DocState(doc).revision is revision else None


_scored_batches: WeakKeyDictionary[Doc, tuple[_ScoredBatch, int]] = WeakKeyDictionary()


def record_scored_batch(states: Sequence[DocState]) -> None:
    """Record that these Docs were scored together, so that they can share a default selection."""
    # An invalid index must raise for its own Doc only.
    states = [s for s in states if not (s.get_option("pin") or s.get_option("exclude"))]
    scored_batch = _ScoredBatch(states)
    for index, state in enumerate(states):
        _scored_batches[state.doc] = scored_batch, index


def get_selection(
    doc: Doc, budget: Budget | None = None, per_section: bool = False
) -> list[CharRange]:
    """Return the stored selection of `doc`, or compute one without changing the Doc.

    With `budget`, it is always computed, by the selectors that have run on the Doc. So it is if
    `per_section` differs from how the stored one was made.
    """
    state = DocState(doc)
    is_stored = budget is None and per_section == state.is_per_section
    if is_stored and (selection := state.selection) is not None:
        return selection
    budget, selectors = budget or state.requested_budget, state.selectors or [DEFAULT_SELECTOR]
    if per_section and (sections := SectionDocs(doc)).docs:
        return sections.merge_selections(_select(sections.docs, selectors, budget))
    if budget is None and doc in _scored_batches:
        scored_batch, index = _scored_batches[doc]
        if (selection := scored_batch.get_selection(index)) is not None:
            return selection
    return _select([doc], selectors, budget)[0]


def get_selections(docs: Sequence[Doc]) -> list[list[CharRange]]:
    """As `get_selection`, in one batch, for Docs that the same request and pipeline processed."""
    stored = [selection for doc in docs if (selection := DocState(doc).selection) is not None]
    if len(stored) == len(docs):
        return stored
    return _select(docs, [DEFAULT_SELECTOR], DocState(docs[0]).requested_budget)


def _select(
    docs: Sequence[Doc], selectors: Sequence[SelectorConfig], budget: Budget | None
) -> list[list[CharRange]]:
    batch = SentenceBatch(docs, read_sentences(docs))
    return run_selectors(batch, read_salience(batch), selectors, budget)
