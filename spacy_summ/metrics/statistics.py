"""Confidence intervals and significance tests, seeded so that reports are reproducible."""

import numpy as np

from ..algorithms.arrays import Floats

_BOOTSTRAP_RESAMPLES = 1000
_PERMUTATION_RESAMPLES = 2000
# Bounds the size of each array of resampled values.
_MAX_BATCH_ELEMENTS = 1_000_000


def compute_confidence_intervals(values: Floats) -> Floats:
    """Return the 95% percentile bootstrap interval of each column's mean.

    Args:
        values: Scores indexed by record and metric.

    Returns:
        The bounds, indexed by metric and then by lower (0) or upper (1).
    """
    from scipy import stats  # slow to import

    if len(values) == 1:  # SciPy requires two observations
        return np.column_stack([values[0], values[0]])
    result = stats.bootstrap(
        (values.T,),
        np.mean,
        n_resamples=_BOOTSTRAP_RESAMPLES,
        batch=_get_batch_size(values),
        vectorized=True,
        axis=-1,
        method="percentile",
        rng=np.random.default_rng(0),
    )
    return np.column_stack(result.confidence_interval)


def compute_paired_p_value(scores: Floats, baseline_scores: Floats) -> float:
    """Return the p-value of a two-sided paired permutation test of the difference in means.

    Args:
        scores: One system's scores, indexed by record.
        baseline_scores: The other system's scores on the same records.
    """
    from scipy import stats  # slow to import

    if len(scores) == 1:  # SciPy requires two observations
        return 1.0
    # Given one sample, SciPy flips signs, which is equivalent to swapping the pairs.
    result = stats.permutation_test(
        (scores - baseline_scores,),
        lambda differences, axis: np.abs(differences.mean(axis=axis)),
        permutation_type="samples",
        n_resamples=_PERMUTATION_RESAMPLES,
        batch=_get_batch_size(scores),
        vectorized=True,
        alternative="greater",
        rng=np.random.default_rng(0),
    )
    return float(result.pvalue)


def _get_batch_size(values: Floats) -> int:
    return max(1, _MAX_BATCH_ELEMENTS // values.size)
