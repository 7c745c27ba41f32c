"""From salience to selected ranges: one code path for a pipeline and for a later re-selection."""

from collections.abc import Sequence

import numpy as np
from spacy.language import Language

from ..algorithms.arrays import Bools, Floats, Ints
from ..algorithms.selection_state import GainFunction, SelectionState
from ..errors import SummarizerError
from ..text.terms import TermConfig
from .constraints import ConstrainedSelection
from .doc_state import CharRange, SelectorConfig
from .options import DEFAULT_BUDGET, Budget
from .query_bias import apply_query_bias, apply_source_bias
from .registry import get_selector_function
from .sentence_batch import SentenceBatch


def run_selectors(
    batch: SentenceBatch,
    salience: Floats,
    selectors: Sequence[SelectorConfig],
    requested_budget: Budget | None = None,
) -> list[list[CharRange]]:
    """Run `selectors` in turn, each on the selection of the one before.

    Args:
        batch: The sentences.
        salience: The salience of each sentence, or NaN where it has none.
        selectors: One or more. A selector with no budget inherits that of the one before.
        requested_budget: Replaces the last budget. Earlier selectors pass on enough to fill it.

    Returns:
        Each Doc's selected ranges, by rank.
    """
    budgets = [DEFAULT_BUDGET]
    for selector in selectors:
        budgets.append(selector.budget or budgets[-1])
    final_budget = requested_budget or budgets[-1]
    docs, is_missing = batch.sentences.doc_segments, np.isnan(salience)
    is_scored = (docs.count(~is_missing) > 0)[docs.ids]
    salience = np.where(is_missing, 0, salience)
    if not is_scored.all():
        _raise_if_scorer_required(selectors[0])
        salience = np.where(is_scored, salience, _make_uniform_salience(batch))

    def compute_ranks(selector: SelectorConfig, budget: Budget, candidates: Bools | None) -> Ints:
        selector_batch, get_gains = _make_gain_function(batch, salience, selector)
        return ConstrainedSelection(selector_batch, budget, candidates).compute_ranks(get_gains)

    candidates = None
    for selector, budget in zip(selectors[:-1], budgets[1:], strict=False):
        ranks = compute_ranks(selector, budget, candidates)
        if final_budget != budgets[-1]:
            ranks = np.where(ranks > 0, ranks, compute_ranks(selector, final_budget, candidates))
        candidates = ranks > 0
        salience = np.where(is_scored, salience, candidates / np.maximum(ranks, 1) ** 0.5)
    batch, get_gains = _make_gain_function(batch, salience, selectors[-1])
    return ConstrainedSelection(batch, final_budget, candidates).select_ranges(get_gains)


def compute_initial_gains(batch: SentenceBatch, selector: SelectorConfig) -> Floats:
    """Return each sentence's gain as the first selection of `selector`, rescaled to [0, 1]."""
    batch, get_gains = _make_gain_function(batch, _make_uniform_salience(batch), selector)
    gains = get_gains(SelectionState(batch.bags))
    return batch.sentences.doc_segments.rescale(np.where(gains > -np.inf, gains, 0))


def _make_gain_function(
    batch: SentenceBatch, salience: Floats, selector: SelectorConfig
) -> tuple[SentenceBatch, GainFunction]:
    term_config = TermConfig.from_setting(selector.terms)
    batch = batch.with_settings(term_config, selector.settings.get("similarity"))
    return batch, get_selector_function(selector.factory)(batch, salience, **selector.settings)


def _make_uniform_salience(batch: SentenceBatch) -> Floats:
    # Squared, because the many sentences off a query's topic would outweigh the few on it.
    return apply_source_bias(batch, apply_query_bias(batch, np.ones(len(batch)))) ** 2


def _raise_if_scorer_required(selector: SelectorConfig) -> None:
    get_selector_function(selector.factory)  # loads its factory, or raises
    if Language.get_factory_meta(selector.factory).requires:
        raise SummarizerError(
            f"{selector.name} needs sentence scores, and the Doc has none; put a scorer first,"
            ' as in nlp.add_pipe("lexrank_scorer"), and keep user data in a DocBin'
        )
