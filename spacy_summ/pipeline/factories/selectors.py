"""The selector factories, with their settings and defaults."""

from typing import TYPE_CHECKING

from ...algorithms.arrays import Floats
from ...algorithms.dpp import make_dpp_gain_function
from ...algorithms.klsum import make_klsum_gain_function
from ...algorithms.mmr import make_mmr_gain_function
from ...algorithms.selection_state import GainFunction
from ...algorithms.submodular import make_submodular_gain_function
from ...algorithms.sumbasic import make_sumbasic_gain_function
from ...validation import Count, Fraction, Positive, Weight
from ..registry import SimilaritySetting
from .decorators import selector

if TYPE_CHECKING:
    from ..sentence_batch import SentenceBatch


@selector("mmr_dedup", needs_scorer=True)
def select_by_mmr(
    batch: SentenceBatch,
    salience: Floats,
    *,
    trade_off: Fraction = 0.7,
    max_similarity: Fraction = 0.7,
    similarity: SimilaritySetting = "cosine",
) -> GainFunction:
    return make_mmr_gain_function(batch.similarity, salience, trade_off, max_similarity)


@selector("klsum_selector", needs_scorer=False)
def select_by_klsum(
    batch: SentenceBatch, salience: Floats, *, smoothing: Positive = 0.7
) -> GainFunction:
    return make_klsum_gain_function(batch.bags, salience, smoothing)


@selector("sumbasic_selector", needs_scorer=False)
def select_by_sumbasic(batch: SentenceBatch, salience: Floats) -> GainFunction:
    return make_sumbasic_gain_function(batch.bags, salience)


@selector("submodular_selector", needs_scorer=False)
def select_by_submodular(
    batch: SentenceBatch,
    salience: Floats,
    *,
    saturation: Fraction = 0.2,
    diversity: Weight = 0.2,
    cost_power: Fraction = 0.1,
    candidates: Count = 300,
) -> GainFunction:
    costs = batch.sentences.word_counts**cost_power
    return make_submodular_gain_function(
        batch.bags, salience, costs, saturation, diversity, candidates
    )


@selector("dpp_selector", needs_scorer=True)
def select_by_dpp(
    batch: SentenceBatch, salience: Floats, *, sharpness: Positive = 1.0
) -> GainFunction:
    return make_dpp_gain_function(batch.bags, (salience + 0.01) ** sharpness)
