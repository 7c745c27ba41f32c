"""Custom scorers, selectors and similarities, with types imported only for type checking."""

import math
from typing import TYPE_CHECKING

import pytest

import spacy_summ
from spacy_summ import SummarizerError
from support import get_saliences, get_selected_indices, make_pipeline
from support.texts import HARBOUR

if TYPE_CHECKING:
    from spacy_summ.algorithms.arrays import Floats
    from spacy_summ.algorithms.similarity import Similarity
    from spacy_summ.pipeline.sentence_batch import SentenceBatch


def test_custom_scorer_validates_settings():
    @spacy_summ.scorer("test_length_scorer")
    def score_by_length(batch: SentenceBatch, *, sign: int = 1) -> Floats:
        return [sign * len(sent) for sent in batch.spans]

    doc = make_pipeline(("test_length_scorer", {"sign": -1}))(HARBOUR)
    best = max(doc.sents, key=lambda sent: sent._.salience)
    assert len(best) == min(map(len, doc.sents))
    with pytest.raises(SummarizerError, match="test_length_scorer: sign is '1'"):
        make_pipeline(("test_length_scorer", {"sign": "1"}))


def test_custom_similarity_validates_settings():
    @spacy_summ.similarities.register("test_delegating")
    def make_delegating_similarity(batch: SentenceBatch, *, base: str = "cosine") -> Similarity:
        return spacy_summ.similarities.get(base)(batch)

    def score_with_similarity(similarity):
        return list(
            get_saliences(make_pipeline(("lexrank_scorer", {"similarity": similarity}))(HARBOUR))
        )

    assert score_with_similarity(
        {"name": "test_delegating", "base": "overlap"}
    ) == score_with_similarity("overlap")
    assert (
        score_with_similarity("test_delegating")
        == score_with_similarity("cosine")
        != score_with_similarity("overlap")
    )
    with pytest.raises(SummarizerError, match="test_delegating: base is 1"):
        score_with_similarity({"name": "test_delegating", "base": 1})
    with pytest.raises(SummarizerError, match="has no setting 'bass'"):
        score_with_similarity({"name": "test_delegating", "bass": "overlap"})


@spacy_summ.selector("test_spaced_selector", needs_scorer=True)
def select_spaced_sentences(batch: SentenceBatch, salience: Floats, *, gap: int = 1):
    def get_gains(state):
        gains = salience.copy()
        for row in state.ranks.nonzero()[0]:
            gains[max(row - gap, 0) : row + gap + 1] = -math.inf
        return gains

    return get_gains


def test_custom_selector_supports_budgets_pins_and_reselection():
    nlp = make_pipeline("lead_scorer", ("test_spaced_selector", {"gap": 2, "sentences": 2}))
    doc = nlp(HARBOUR)
    assert get_selected_indices(doc) == [0, 3]
    assert list(doc._.summarize(sentences=5)) == list(doc.sents)[::3]
    assert get_selected_indices(spacy_summ.summarize(HARBOUR, pin=[1], config=nlp).doc) == [1, 4]


def test_custom_selector_validates_settings_and_requires_scorer():
    with pytest.raises(SummarizerError, match="gap is '2'"):
        make_pipeline(("test_spaced_selector", {"gap": "2"}))
    with pytest.raises(SummarizerError, match="needs sentence scores"):
        make_pipeline("test_spaced_selector")(HARBOUR)
