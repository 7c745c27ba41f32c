"""Scoring of a processed Doc for another query, by the methods that it has stored."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc

from ..text.segmentation.sentences import read_sentences
from ..text.terms import TermConfig
from .doc_state import DocState, ScorerConfig, SelectorConfig, SentenceScores
from .lazy_selection import get_selections
from .options import Budget
from .registry import find_scorer_function
from .salience import blend_scores, read_salience
from .section_docs import SectionDocs
from .selection import compute_initial_gains, run_selectors
from .sentence_batch import SentenceBatch

#: By component name, its weight and its config.
type WeightedScorers = dict[str, tuple[float, ScorerConfig]]

_original_docs: WeakKeyDictionary[Doc, Doc] = WeakKeyDictionary()


def get_original_doc(doc: Doc) -> Doc:
    """Return the Doc that `rescore_doc` copied to make `doc`, or else `doc`."""
    return _original_docs.get(doc, doc)


def rescore_doc(doc: Doc, budget: Budget | None, per_section: bool, **options: Any) -> Doc:
    """Return a copy of `doc` that is scored for its current options.

    Args:
        doc: A Doc that a scorer or a selector has processed. It is not changed.
        budget: Replaces the stored budget.
        per_section: Whether to score and select each section separately.
        options: Validated Doc options. Each that is not None replaces the stored one.
    """
    original, copy = DocState(doc), doc.copy()
    _original_docs[copy] = get_original_doc(doc)
    state, budget = DocState(copy), budget or original.requested_budget
    scorers, selectors = _get_stored_scorers(original), original.selectors
    if scorers is not None:
        state.clear_results()
        if (keyphrases := original.keyphrases) is not None:
            state.keyphrases = keyphrases
    state.set_validated_options(budget, **options)
    state.validate_min_relevance()
    if scorers is None:
        _bias_stored_salience(state)
    elif per_section and (sections := SectionDocs(copy)).docs:
        _run_components(sections.docs, scorers, selectors, budget)
        sections.store_results(get_selections(sections.docs))
    else:
        _run_components([copy], scorers, selectors, budget)
    return copy


def _get_stored_scorers(state: DocState) -> WeightedScorers | None:
    """Return the scorers that made the Doc's salience, or None if they cannot reproduce it."""
    if (scores := state.scores) is None:
        return {} if state.has_fallback_salience or not state.has_salience else None
    # A Doc of the first release has only the configs of its selectors.
    configs = {
        selector.name: selector.to_scorer_config()
        for selector in state.selectors
        if find_scorer_function(selector.factory)
    } | scores.configs
    if state.has_edited_salience or not scores.by_scorer.keys() <= configs.keys():
        return None
    return {name: (weight, configs[name]) for name, (weight, _) in scores.by_scorer.items()} or None


def _bias_stored_salience(state: DocState) -> None:
    """Store the salience with the bias toward the Doc's query and title."""
    batch = SentenceBatch([state.doc], read_sentences([state.doc]))
    salience, starts = np.nan_to_num(read_salience(batch)), batch.sentences.start_chars.tolist()
    scores, selectors = state.scores or SentenceScores(starts, {}, [], state.focus), state.selectors
    state.set_scores(scores._replace(sentence_starts=starts, focus=state.focus), salience.tolist())
    state.selectors = selectors
    state.discard_selection()


def _run_components(
    docs: Sequence[Doc],
    scorers: WeightedScorers,
    selectors: Sequence[SelectorConfig],
    budget: Budget | None,
) -> None:
    """Store on `docs` what a pipeline of `scorers` and `selectors` would."""
    batch = SentenceBatch(docs, read_sentences(docs))
    for name, (weight, config) in scorers.items():
        term_config = TermConfig.from_setting(config.terms)
        batch = batch.with_settings(term_config, config.settings.get("similarity"))
        method: Any = find_scorer_function(config.factory)
        scores = np.asarray(method(batch, **config.settings) if len(batch) else [], float)
        _, outputs = blend_scores(
            batch, name, weight, scores, handles_query=config.handles_query, config=config
        )
        for state, output in zip(batch.states, outputs, strict=True):
            state.set_scores(*output)
    if not selectors:
        return
    selections = run_selectors(batch, read_salience(batch), selectors, budget)
    for state, selection in zip(batch.states, selections, strict=True):
        state.selection, state.selectors = selection, selectors
    if not scorers and len(batch):
        starts, gains = batch.sentences.start_chars, compute_initial_gains(batch, selectors[0])
        for state, rows in zip(batch.states, batch.sentences.doc_segments, strict=True):
            state.set_salience(starts[rows].tolist(), gains[rows].tolist(), is_fallback=True)
