"""The patches of notebook 07's race, and the learners that run it."""

import numpy as np
import pytest
from scipy.stats import norm

from lecturelib import NoAnswer, data, learners


@pytest.mark.parametrize(("d", "rho"), [(2, 0.8), (10, 0), (10, 0.7)])
def test_the_bayes_rule_always_errs_as_often(d, rho):
    X, y = data.edge_patches(60_000, d, rho)
    covariance, mean = (1 - rho) * np.eye(d) + rho, y @ X / len(y)
    assert np.cov(X[y == 1].T) == pytest.approx(covariance, abs=0.03)
    assert mean[d // 2 :] == pytest.approx(0, abs=0.02)
    wrong = y * (X @ np.linalg.solve(covariance, mean)) < 0
    assert wrong.mean() == pytest.approx(norm.sf(1.25), abs=0.004)


def test_naive_bayes_is_bayes_theorem_with_independent_pixels():
    X, y = data.edge_patches(31, 4, 0.3)
    edge, other = X[y == 1], X[y == -1]
    sd = np.sqrt((16 * edge.var(axis=0) + 15 * other.var(axis=0)) / 31)
    ratio = norm.logpdf(X, edge.mean(axis=0), sd) - norm.logpdf(X, other.mean(axis=0), sd)
    assert learners.naive_bayes(X, y, X) == pytest.approx(ratio.sum(axis=1) + np.log(16 / 15))
    for flat in (np.full(31, 0.1), y):
        with pytest.raises(NoAnswer, match="vary within a class"):
            learners.naive_bayes(np.c_[X, flat], y, np.c_[X, flat])


def test_a_learning_curve_scores_the_rows_left_over_and_skips_too_few():
    samples = [data.edge_patches(100, 4, 0.3, seed=seed) for seed in range(2)]
    wrong = [y[40:] * learners.gaussian(X[:20], y[:20], X[40:]) < 0 for X, y in samples]
    curve = learners.learning_curve(learners.gaussian, samples, [6, 20, 40])
    assert list(curve) == [20, 40]
    assert curve[20] == pytest.approx(np.mean(wrong))
    with pytest.raises(NoAnswer, match="hold out"):
        learners.learning_curve(learners.gaussian, samples, [100])
