"""The component behind `abstractive_rewriter`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...errors import SummarizerError
from ...pipeline.components.base import SummaryComponent
from ...pipeline.constraints import ConstrainedSelection
from ...pipeline.costs import compute_limits
from ...pipeline.doc_state import CharRange, DocState, StoredAbstract
from ...pipeline.lazy_selection import get_selection
from ...pipeline.options import Budget
from ...pipeline.sentence_batch import SentenceBatch
from ...pipeline.summary import Summary
from ...text.auxiliary_texts import find_pipeline, tokenize
from ...text.segmentation.sentences import make_sentences, read_sentences
from ...text.whitespace import unwrap_lines
from .faithfulness import find_unsupported_spans
from .pretrained import get_seq2seq_model

# The output is between this fraction of the input and a few tokens more than the input. A model
# that must write more than it read hallucinates, and one that may stop at once does.
_MIN_LENGTH_FRACTION = 0.5
_EXTRA_TOKENS = 8


@dataclass(frozen=True)
class GenerationSettings:
    model: str
    prefix: str | None
    max_tokens: int
    beams: int


class Rewriter(SummaryComponent):
    """Writes `doc._.abstract` from an extract, which it shortens to the model's input limit."""

    result_type = "abstract"

    def __init__(self, nlp: Language, name: str, settings: GenerationSettings) -> None:
        super().__init__(nlp, name)
        self.settings = settings

    def predict(self, docs: Sequence[Doc]) -> list[StoredAbstract]:
        return list(map(self._rewrite, docs))

    def set_annotations(self, docs: Sequence[Doc], predictions: list[StoredAbstract]) -> None:
        for doc, abstract in zip(docs, predictions, strict=True):
            state = DocState(doc)
            state.selection, state.abstract = abstract.source_ranges, abstract

    def _rewrite(self, doc: Doc) -> StoredAbstract:
        if not (summary_ranges := Summary(doc).char_ranges):
            return StoredAbstract("", [], [])
        settings, model = self.settings, get_seq2seq_model(self.settings.model)
        prefix = model.prefix if settings.prefix is None else settings.prefix
        limit = model.max_input_tokens

        def make_prompt(char_ranges: list[CharRange]) -> str:
            return prefix + Summary.from_char_ranges(doc, char_ranges).text

        extract = _select_extract(doc, summary_ranges)
        selection = _shorten(doc, extract, lambda rs: model.count_tokens(make_prompt(rs)) > limit)
        if len(selection) < len(DocState(doc).get_option("pin") or ()):
            raise SummarizerError(
                f"the pinned sentences exceed the model's limit of {limit} tokens"
            )
        prompt = make_prompt(selection)
        max_length = min(model.count_tokens(prompt) + _EXTRA_TOKENS, settings.max_tokens, limit)
        min_length = max(int(_MIN_LENGTH_FRACTION * (max_length - _EXTRA_TOKENS)), 0)
        text = _postprocess_output(
            doc, *model.generate(prompt, min_length, max_length, settings.beams)
        )
        unsupported = find_unsupported_spans(_make_doc(text, doc), doc) if text else []
        # The summary stays within the request's budget, even if the model read more.
        is_summary_read = extract is summary_ranges
        return StoredAbstract(text, unsupported, selection if is_summary_read else summary_ranges)


def _select_extract(doc: Doc, summary_ranges: list[CharRange]) -> list[CharRange]:
    """Return the selection within the pipeline's own budget, if it is longer than the summary."""
    state = DocState(doc)
    budget = _get_pipeline_budget(state)
    if state.requested_budget is None or budget is None:
        return summary_ranges
    try:
        extract = get_selection(doc, budget)
    except SummarizerError:  # the pins fit only the request's budget
        return summary_ranges
    return max(summary_ranges, extract, key=lambda ranges: sum(b - a for a, b in ranges))


def _get_pipeline_budget(state: DocState) -> Budget | None:
    return next((config.budget for config in reversed(state.selectors) if config.budget), None)


def _get_output_budget(doc: Doc) -> Budget:
    """Return the budget of the rewrite. A ratio refers to the sentences of `doc`."""
    state = DocState(doc)
    budget = state.requested_budget or _get_pipeline_budget(state)
    if budget is None:
        return Budget("ratio", 1)
    if budget.unit != "ratio":
        return budget
    [sentence_count] = compute_limits(SentenceBatch([doc], read_sentences([doc])), budget)
    return Budget("sentences", int(sentence_count))


def _shorten(
    doc: Doc, selection: list[CharRange], is_too_long: Callable[[list[CharRange]], bool]
) -> list[CharRange]:
    """Return the longest prefix of `selection` that fits, or else part of its first sentence."""
    if not is_too_long(selection):
        return selection
    counts = range(1, len(selection))
    if count := bisect_right(counts, False, key=lambda n: is_too_long(selection[:n])):
        return selection[:count]
    start, end = selection[0]
    length = bisect_right(range(start + 1, end), False, key=lambda to: is_too_long([(start, to)]))
    whole_words = re.match(r".*\S(?=\s)", doc.text[start : start + length + 1], re.DOTALL)
    return [(start, start + (whole_words.end() if whole_words else max(length, 1)))]


def _postprocess_output(doc: Doc, text: str, is_truncated: bool) -> str:
    """Keep the whole, distinct sentences of `text` that fit the budget of the Doc's summary."""
    # Models that were trained on tokenized news write "done ." for "done.".
    text = re.sub(r" (?=[.,](?:\s|$))", "", unwrap_lines(text))
    output = _make_doc(text, doc)
    if text[:1].islower():
        _segment_lowercase_sentences(output)
    batch = SentenceBatch([output], make_sentences([output]))
    selection = ConstrainedSelection(batch, _get_output_budget(doc))
    if is_truncated and len(batch) > 1 and not text.endswith((".", "!", "?")):
        selection.constraints.allowed[-1] = False
    [char_ranges] = selection.select_ranges(lambda _: -np.arange(len(batch), dtype=float))
    return Summary.from_char_ranges(output, char_ranges).text


def _segment_lowercase_sentences(output: Doc) -> None:
    """Set the sentence boundaries of `output` from a model that does not capitalize, such as T5."""
    text = re.sub(r"(?<=[.!?] )[a-z]", lambda match: match[0].upper(), output.text)
    starts = set(make_sentences([_make_doc(text, output)]).start_chars.tolist())
    for token in output:
        token.is_sent_start = token.idx in starts


def _make_doc(text: str, source: Doc) -> Doc:
    return tokenize([text], find_pipeline(source.vocab))[0]
