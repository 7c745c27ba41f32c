"""The fuzzy kernel SVM."""

import numpy as np
import pytest
from sklearn.svm import SVC

from spacy_summ.algorithms import fksvm


def test_fuzzy_membership_decreases_with_distance_from_class_centroid():
    points, labels = np.array([[0.0], [1], [5], [10], [12], [14]]), np.arange(6) < 3
    distances = np.array([2 / 3, 1 / 3, 1, 1, 0, 1])
    assert fksvm.compute_memberships(points, labels) == pytest.approx(1 - 0.95 * distances)


def test_svm_decision_function_matches_scikit_learn():
    points = np.random.default_rng(0).normal(size=(150, 3))
    labels = (points**2).sum(axis=1) < 2
    svm = SVC(gamma=0.3).fit(points, labels)
    rbf_svm = fksvm.RbfSvm(svm.support_vectors_, svm.dual_coef_[0], 0.3)
    assert rbf_svm.decision_function(points) + svm.intercept_ == pytest.approx(
        svm.decision_function(points)
    )
    decisions = fksvm.fit_fuzzy_svm(points, labels).decision_function(points)
    assert np.median(decisions[labels]) > np.quantile(decisions[~labels], 0.95)
