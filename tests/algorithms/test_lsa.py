"""LSA, compared with an independent reference implementation."""

import numpy as np
import pytest

from support.references import (
    approx_rescaled,
    compute_saliences,
    compute_unit_vectors,
)
from support.texts import make_word_lists


@pytest.mark.parametrize(("seed", "count"), [(0, 2), (1, 12), (2, 60), (3, 400)])
def test_lsa_matches_dense_svd(seed, count):
    sentences = make_word_lists(seed, count)
    topics = min(3, count - 1)
    left, singular_values, _ = np.linalg.svd(compute_unit_vectors(sentences))
    lengths = np.linalg.norm(left[:, :topics] * singular_values[:topics], axis=1)
    expected = approx_rescaled(lengths) if count > 2 else [1, 1]
    assert compute_saliences("lsa_scorer", sentences, topics=topics) == expected


@pytest.mark.parametrize("seed", range(5))
def test_lsa_one_per_topic_follows_topic_order(seed):
    sentences = make_word_lists(seed)
    left = np.abs(np.linalg.svd(compute_unit_vectors(sentences))[0])
    best_rows = []
    for topic in range(3):
        best_rows.append(next(i for i in np.argsort(-left[:, topic]) if i not in best_rows))
    saliences = compute_saliences("lsa_scorer", sentences, topics=3, one_per_topic=True)
    assert list(np.argsort(saliences)[::-1][:3]) == best_rows
