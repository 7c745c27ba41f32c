"""LexRank, compared with an independent reference implementation."""

import pytest

from support.references import (
    approx_rescaled,
    compute_cosines,
    compute_pagerank,
    compute_saliences,
)
from support.texts import make_word_lists


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("damping", [0.3, 0.85, 0.99])
def test_lexrank_matches_networkx(seed, damping):
    sentences = [*make_word_lists(seed), ["lonely", "glacier", "melts"]]
    expected = compute_pagerank(compute_cosines(sentences), damping)
    assert compute_saliences("lexrank_scorer", sentences, damping=damping) == approx_rescaled(
        expected
    )


@pytest.mark.parametrize("seed", range(5))
def test_discrete_lexrank_matches_networkx(seed):
    sentences = make_word_lists(seed)
    expected = compute_pagerank((compute_cosines(sentences) > 0.3).astype(float))
    assert compute_saliences("lexrank_scorer", sentences, threshold=0.3) == approx_rescaled(
        expected
    )
