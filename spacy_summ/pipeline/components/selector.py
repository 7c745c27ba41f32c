"""The component behind every selector factory."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ...algorithms.arrays import Floats
from ...text.segmentation.sentences import read_sentences
from ...text.terms import TermConfig
from ..doc_state import CharRange, DocState, SelectorConfig
from ..options import Budget
from ..registry import get_similarity_function
from ..salience import ScorerOutput, read_salience
from ..selection import compute_initial_gains, run_selectors
from ..sentence_batch import SentenceBatch
from ..summary import Summary
from .base import SummaryComponent


class SelectorOutput(NamedTuple):
    """What a selector stores on one Doc."""

    selection: list[CharRange]
    #: The selectors that have run, including this one.
    selectors: list[SelectorConfig]
    #: Its scores, if it is a scorer too.
    scorer_output: ScorerOutput | None
    #: The salience by sentence start, for a Doc that no scorer has run on.
    fallback_salience: dict[int, float] | None


class SentenceSelector(SummaryComponent):
    """Selects the sentences of the summary, and writes `sent._.summary_rank`."""

    def __init__(
        self, nlp: Language, name: str, config: SelectorConfig, *, spans_key: str | None
    ) -> None:
        super().__init__(nlp, name)
        self.term_config = TermConfig.from_setting(config.terms)
        # This validates the setting before the first text.
        get_similarity_function(config.settings.get("similarity"))
        self.config = config
        self.spans_key = spans_key

    def predict(self, docs: Sequence[Doc]) -> list[SelectorOutput]:
        """Return each Doc's selection, made among that of any earlier selector."""
        config = self.get_selector_config()

        def get_request(doc: Doc) -> tuple[list[SelectorConfig], Budget | None]:
            state = DocState(doc)
            earlier = takewhile(lambda selector: selector.name != self.name, state.selectors)
            return [*earlier, config], state.requested_budget

        return [
            output
            for (selectors, budget), group in groupby(docs, get_request)
            for output in self._select(list(group), selectors, budget)
        ]

    def set_annotations(self, docs: Sequence[Doc], predictions: list[SelectorOutput]) -> None:
        for doc, output in zip(docs, predictions, strict=True):
            state = DocState(doc)
            if output.scorer_output:
                state.set_scores(*output.scorer_output)
            if salience := output.fallback_salience:
                state.set_salience(salience.keys(), salience.values(), is_fallback=True)
            state.selection, state.selectors = output.selection, output.selectors
            if self.spans_key:
                spans = [Span(doc, span.start, span.end, "SUMMARY") for span in Summary(doc)]
                doc.spans[self.spans_key] = spans

    def get_selector_config(self) -> SelectorConfig:
        """Return what a Doc stores of this component, under its current name."""
        return self.config._replace(name=self.name)

    def get_salience(self, batch: SentenceBatch) -> tuple[Floats, Sequence[ScorerOutput | None]]:
        """Return the salience to select by, and any scores to store on each Doc."""
        return read_salience(batch), [None] * len(batch.docs)

    def _select(
        self, docs: list[Doc], selectors: list[SelectorConfig], budget: Budget | None
    ) -> list[SelectorOutput]:
        batch = SentenceBatch(docs, read_sentences(docs), self.term_config)
        salience, scorer_outputs = self.get_salience(batch)
        selections = run_selectors(batch, salience, selectors, budget)
        fallbacks = self._compute_fallback_salience(batch, salience, selectors)
        return [
            SelectorOutput(selection, selectors, scorer_output, fallback)
            for selection, scorer_output, fallback in zip(
                selections, scorer_outputs, fallbacks, strict=True
            )
        ]

    def _compute_fallback_salience(
        self, batch: SentenceBatch, salience: Floats, selectors: list[SelectorConfig]
    ) -> Sequence[dict[int, float] | None]:
        """Use the first selector's initial gains as the salience of Docs that have none."""
        docs = batch.sentences.doc_segments
        is_unscored = (docs.count(~np.isnan(salience)) == 0) & (docs.sizes > 0)
        if len(selectors) > 1 or not is_unscored.any():
            return [None] * len(docs)
        starts = batch.sentences.start_chars.tolist()
        gains = compute_initial_gains(batch, selectors[0]).tolist()
        return [
            dict(zip(starts[rows], gains[rows], strict=True)) if needs_fallback else None
            for rows, needs_fallback in zip(docs, is_unscored, strict=True)
        ]
