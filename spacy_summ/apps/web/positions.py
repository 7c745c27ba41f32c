"""Summaries whose pins and exclusions are given as positions instead of sentence indices."""

from bisect import bisect_right

from spacy.language import Language
from spacy.tokens import Doc

from ...errors import SummarizerError
from ...pipeline.runner import prepare_doc, summarize_docs
from ...pipeline.summary import Summary
from ...text.segmentation.sentences import read_sentences
from ...text.sources import get_source_offsets
from .schemas import OptionsRequest, Position


def summarize_request(request: OptionsRequest, sources: list[str], pipeline: Language) -> Summary:
    """Summarize `sources`, with `pin_at` and `exclude_at` resolved as `pipeline` segments them."""
    doc = prepare_doc(sources, pipeline)
    if request.pin_at or request.exclude_at:
        if request.clauses:
            raise SummarizerError("pin_at and exclude_at select sentences; omit clauses")
        pinned = _find_sentence_indices(doc, sources, request.pin_at)
        # Another language's segmentation can put a pin and an exclusion in one sentence.
        excluded = _find_sentence_indices(doc, sources, request.exclude_at) - pinned
        indices = {
            "pin": sorted(pinned.union(request.pin or ())),
            "exclude": sorted(excluded.union(request.exclude or ())),
        }
        request = request.model_copy(update=indices)
    return summarize_docs([doc], [request], pipeline)[0]


def _find_sentence_indices(doc: Doc, sources: list[str], positions: list[Position]) -> set[int]:
    """Return the index in `doc.sents` of the sentence at each of `positions`."""
    for position in positions:
        if position.source >= len(sources) or position.offset >= len(sources[position.source]):
            raise SummarizerError(f"the position {position} is outside the text")
    read_sentences([doc])  # sets the boundaries
    starts, offsets = [sent.start_char for sent in doc.sents], get_source_offsets(doc)
    return {bisect_right(starts, offsets[x.source] + x.offset) - 1 for x in positions}
