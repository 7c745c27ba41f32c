"""TF-IDF, compared with an independent reference implementation."""

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from support.references import (
    approx_rescaled,
    compute_saliences,
    count_terms,
)
from support.texts import make_word_lists


@pytest.mark.parametrize("seed", range(5))
def test_tfidf_matches_scikit_learn(seed):
    sentences = make_word_lists(seed)
    matrix = count_terms(sentences)
    weights = matrix.sum(0) * TfidfVectorizer(analyzer=list).fit(sentences).idf_
    expected = (matrix > 0) @ weights / matrix.sum(1) ** 0.5
    assert compute_saliences("tfidf_scorer", sentences, length_power=0.5) == approx_rescaled(
        expected
    )
