"""Bootstrap confidence intervals and the paired permutation test."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from scipy import stats

from spacy_summ.metrics.statistics import compute_confidence_intervals, compute_paired_p_value

pytestmark = pytest.mark.filterwarnings("error")


def test_intervals_match_t_distribution_and_are_reproducible():
    values = np.random.default_rng(1).normal([0, 5, -3], size=(200, 3))
    expected = np.transpose(stats.t.interval(0.95, 199, values.mean(axis=0), stats.sem(values)))
    intervals = compute_confidence_intervals(values)
    assert intervals == pytest.approx(expected, abs=0.03)
    assert (compute_confidence_intervals(values) == intervals).all()


def test_p_value_matches_paired_t_test_and_is_symmetric():
    rng = np.random.default_rng(1)
    baseline_scores = rng.normal(size=200)
    scores = baseline_scores + rng.normal(0.1, 1, size=200)
    p_value = compute_paired_p_value(scores, baseline_scores)
    assert p_value == pytest.approx(stats.ttest_rel(scores, baseline_scores).pvalue, abs=0.03)
    assert compute_paired_p_value(baseline_scores, scores) == p_value


@pytest.mark.parametrize("record_count", [1, 2, 5, 10])
def test_p_value_is_exact_for_small_samples(record_count):
    scores = np.random.default_rng(0).random(record_count)
    assert compute_paired_p_value(scores, np.zeros(record_count)) == 2 / 2**record_count


@pytest.mark.parametrize("record_count", [1, 2, 50])
def test_constant_columns_have_zero_width_intervals_and_p_value_one(record_count):
    values = np.tile([0.0, 0.25], (record_count, 1))
    assert compute_confidence_intervals(values).tolist() == [[0, 0], [0.25, 0.25]]
    assert compute_paired_p_value(values[:, 1], values[:, 1]) == 1


def test_bootstrap_memory_is_bounded():
    values = np.random.default_rng(0).random((2000, 25))  # 400 MB if resampled in one batch
    tracemalloc.start()
    try:
        compute_confidence_intervals(values)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < 50_000_000


@pytest.mark.slow
def test_import_does_not_load_scipy_stats():
    code = (
        "import sys, spacy_summ.apps.cli, spacy_summ.metrics.statistics;"
        "assert 'scipy.stats' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
