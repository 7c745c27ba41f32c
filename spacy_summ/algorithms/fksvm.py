"""Lin and Wang 2002, "Fuzzy support vector machines", with an RBF kernel."""

from typing import NamedTuple

import numpy as np

from .arrays import Bools, Floats

_CHUNK_SIZE = 2000
_MIN_MEMBERSHIP = 0.05


class RbfSvm(NamedTuple):
    """The support vectors, dual coefficients and kernel parameter of a fitted SVM."""

    support: Floats
    coefficients: Floats
    gamma: float

    def decision_function(self, points: Floats) -> Floats:
        """Return the decision value of each row of `points`, without the intercept."""
        weights = self.coefficients * np.exp(-self.gamma * (self.support**2).sum(axis=1))
        sums = [
            np.exp(2 * self.gamma * points[start : start + _CHUNK_SIZE] @ self.support.T) @ weights
            for start in range(0, len(points), _CHUNK_SIZE)
        ]
        return np.concatenate([[], *sums]) * np.exp(-self.gamma * (points**2).sum(axis=1))


def compute_memberships(points: Floats, labels: Bools) -> Floats:
    """Return each point's membership: 1 at its class mean, near 0 at the maximum distance."""
    memberships = np.zeros(len(points))
    for class_mask in (labels, ~labels):
        distances = np.linalg.norm(points[class_mask] - points[class_mask].mean(axis=0), axis=1)
        memberships[class_mask] = 1 - (1 - _MIN_MEMBERSHIP) * distances / distances.max()
    return memberships


def fit_fuzzy_svm(points: Floats, labels: Bools) -> RbfSvm:
    """Fit an SVM with memberships as sample weights, cross-validating C and gamma."""
    from sklearn.model_selection import GridSearchCV, StratifiedKFold
    from sklearn.svm import SVC

    search = GridSearchCV(
        SVC(class_weight="balanced"),
        {"C": [0.3, 1, 3, 10], "gamma": [0.03, 0.1, 0.3, 1]},
        scoring="roc_auc",
        cv=StratifiedKFold(3, shuffle=True, random_state=0),
    )
    svm = search.fit(
        points, labels, sample_weight=compute_memberships(points, labels)
    ).best_estimator_
    return RbfSvm(svm.support_vectors_, svm.dual_coef_[0], svm.gamma)
