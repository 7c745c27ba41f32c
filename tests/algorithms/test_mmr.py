"""MMR, compared with an independent reference implementation."""

import pytest

from support import get_saliences, get_selected_indices, make_pipeline
from support.references import compute_cosines, select_greedily
from support.texts import join_word_lists, make_word_lists


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("trade_off", [0.3, 0.7, 1.0])
def test_mmr_maximizes_marginal_relevance(seed, trade_off):
    sentences = make_word_lists(seed)
    config = {"sentences": 4, "trade_off": trade_off, "max_similarity": 0.55}
    doc = make_pipeline("tfidf_scorer", ("mmr_dedup", config))(join_word_lists(sentences))
    salience, similarity = get_saliences(doc), compute_cosines(sentences)

    def compute_gain(selected, i):
        max_similarity = max(similarity[i, selected], default=0)
        return (
            trade_off * salience[i] - (1 - trade_off) * max_similarity - 9 * (max_similarity > 0.55)
        )

    assert get_selected_indices(doc) == select_greedily(4, len(sentences), compute_gain)
