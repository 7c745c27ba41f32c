"""KL-Sum, compared with an independent reference implementation."""

import numpy as np
import pytest

from support import get_saliences, get_selected_indices, make_pipeline
from support.references import (
    count_terms,
    select_greedily,
)
from support.texts import join_word_lists, make_word_lists


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("scorer", [[], ["lexrank_scorer"]])
def test_klsum_minimizes_kl_divergence(seed, scorer):
    sentences = make_word_lists(seed)
    doc = make_pipeline(*scorer, ("klsum_selector", {"sentences": 5, "smoothing": 0.2}))(
        join_word_lists(sentences)
    )
    matrix = count_terms(sentences)
    target = (np.array(get_saliences(doc)) + 1e-6 if scorer else np.ones(len(matrix))) @ matrix
    target /= target.sum()

    def compute_gain(selected, i):
        summary = matrix[[*selected, i]].sum(0) + 0.2
        return -(target * np.log(target * summary.sum() / summary)).sum()

    assert get_selected_indices(doc) == select_greedily(5, len(sentences), compute_gain)
