"""The classic selectors, against greedy selection by their definitions."""

import numpy as np
import pytest

from support import get_saliences, get_selected_indices, make_pipeline
from support.references import (
    compute_unit_vectors,
    count_terms,
    select_greedily,
)
from support.texts import join_word_lists, make_word_lists

SEEDS = range(4)


@pytest.mark.parametrize("seed", SEEDS)
def test_sumbasic_matches_reference(seed):
    sentences = make_word_lists(seed)
    matrix = count_terms(sentences)

    def compute_gain(selected, i):
        probability = (matrix.sum(0) / matrix.sum()) ** (2.0 ** (matrix[selected] > 0).sum(0))
        return probability[matrix[i] > 0].max(), matrix[i] @ probability / matrix[i].sum()

    doc = make_pipeline(("sumbasic_selector", {"sentences": 4}))(join_word_lists(sentences))
    assert get_selected_indices(doc) == select_greedily(4, 12, compute_gain)


@pytest.mark.parametrize("seed", SEEDS)
def test_submodular_matches_reference(seed):
    sentences = make_word_lists(seed)
    vectors = compute_unit_vectors(sentences)
    similarity = vectors @ vectors.T
    caps = 0.3 * similarity.sum(axis=1)
    reward = similarity.sum(axis=1) / similarity.sum()
    clusters = (vectors * vectors.sum(axis=0)).argmax(axis=1)

    def compute_objective(selected):
        coverage = np.minimum(similarity[:, selected].sum(axis=1), caps).sum() / caps.sum()
        return coverage + 0.5 * np.sqrt(np.bincount(clusters[selected], reward[selected])).sum()

    def compute_gain(selected, i):
        return (compute_objective([*selected, i]) - compute_objective(selected)) / len(
            sentences[i]
        ) ** 0.3

    config = {"sentences": 4, "saturation": 0.3, "diversity": 0.5, "cost_power": 0.3}
    assert get_selected_indices(
        make_pipeline(("submodular_selector", config))(join_word_lists(sentences))
    ) == select_greedily(4, 12, compute_gain)


@pytest.mark.parametrize("seed", SEEDS)
def test_dpp_matches_reference(seed):
    sentences = make_word_lists(seed)
    doc = make_pipeline("lexrank_scorer", ("dpp_selector", {"sentences": 6}))(
        join_word_lists(sentences)
    )
    scaled_vectors = (
        compute_unit_vectors(sentences) * (np.array(get_saliences(doc)) + 0.01)[:, None]
    )

    def compute_gain(selected, i):
        rows = scaled_vectors[[*selected, i]]
        return np.linalg.slogdet(rows @ rows.T)[1]

    assert get_selected_indices(doc) == select_greedily(6, 12, compute_gain)
