"""What the lessons' labs use in place of SciPy, against SciPy."""

import numpy as np
import pytest
from scipy import optimize, special

from lecturelib._numerics import searches
from lecturelib._numerics.special import log_gamma, log_power, normal_cdf


def test_the_normal_distribution_keeps_its_digits_in_the_tails():
    z = np.r_[-np.inf, np.linspace(-37, 9, 500), np.inf]
    assert normal_cdf(z) == pytest.approx(special.ndtr(z), rel=1e-12, abs=0)


def test_logarithms_of_gammas_and_powers():
    x = np.geomspace(0.5, 1e9, 99)
    assert log_gamma(x) == pytest.approx(special.gammaln(x), rel=1e-12)
    base, exponent = np.meshgrid([0, 1e-300, 0.3, 1, 7], [-0.5, 0, 1, 900])
    assert log_power(base, exponent) == pytest.approx(special.xlogy(exponent, base))


@pytest.mark.parametrize("seed", range(60))
def test_non_negative_least_squares(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(1, 25), rng.integers(1, 60)
    A, b = rng.normal(size=(rows, columns)), rng.normal(size=rows)
    if seed % 2:  # with twins, zeros and ties
        A, b = np.hstack([A, A]).round(), b.round()
    x = searches.non_negative(A, b)
    assert x.min() >= 0
    assert (A.T @ (b - A @ x)).max() < 1e-9  # no column could help
    best = optimize.lsq_linear(A, b, (0, np.inf), method="bvls").x
    assert np.linalg.norm(A @ x - b) <= np.linalg.norm(A @ best - b) + 1e-9


@pytest.mark.parametrize("seed", range(10))
def test_gauss_newton(seed):
    rng, t = np.random.default_rng(seed), np.linspace(0, 3, 20)
    y = rng.uniform(1, 5) * np.exp(-rng.uniform(0.3, 2) * t) + rng.normal(0, 0.05, 20)

    def residuals(w):
        return w[0] * np.exp(-w[1] * t) - y

    theirs = optimize.least_squares(residuals, [1, 1], ftol=1e-14).x
    assert searches.gauss_newton(residuals, np.ones(2)) == pytest.approx(theirs, rel=1e-4)


def test_a_search_with_no_end_says_so():
    assert searches.gauss_newton(lambda w: np.exp(-w), np.ones(1)) is None
