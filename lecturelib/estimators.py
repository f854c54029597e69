"""How an estimate varies from one dataset to the next: its bias, its variance and its error.

Examples:
    >>> from lecturelib import estimators
    >>> parts = estimators.decompose([2, 3, 3, 4], theta=2)
    >>> print(parts.bias2, parts.variance, parts.error)
    1.0 0.5 1.5
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.polynomial.legendre import leggauss
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import Floats, NoAnswer
from lecturelib._numerics.least_squares import legendre, qr_triangle, span_of
from lecturelib._numerics.special import log_gamma, log_power

__all__ = [
    "CoinPosterior",
    "Decomposition",
    "PolynomialTrials",
    "VarianceEstimator",
    "decompose",
    "heads_chances",
    "polynomial_errors",
    "polynomial_weights",
    "prediction_error",
]

Curve = Callable[[Floats], Floats]


@dataclass(frozen=True, eq=False)
class Decomposition:
    """The parts of an expected squared error. Each is a number or an array.

    Dividing it by a number divides each part, as for a change of units.

    Attributes:
        bias2: The squared distance from the average estimate to the truth.
        variance: The mean squared distance from an estimate to the average one.
        noise: The variance of a new example's noise, which no estimate can remove.

    Examples:
        >>> from lecturelib import estimators
        >>> estimators.Decomposition(bias2=1, variance=0.5, noise=0.25).error
        1.75
    """

    bias2: Any
    variance: Any
    noise: Any = 0.0

    @property
    def error(self) -> Any:
        """The expected squared error, noise + bias² + variance."""
        return self.noise + self.bias2 + self.variance

    def __truediv__(self, unit: float) -> "Decomposition":
        return Decomposition(self.bias2 / unit, self.variance / unit, self.noise / unit)


def decompose(
    estimates: ArrayLike, theta: float, chances: ArrayLike | None = None
) -> Decomposition:
    """Split the mean squared error of some estimates into bias² and variance.

    Args:
        estimates: An estimate from each dataset. With a row for each dataset, each column is an
            estimator of its own.
        theta: The true value.
        chances: The chance of each dataset. They are equally likely if this is left out.

    Returns:
        A `Decomposition`, whose parts are numbers, or arrays with an entry for each column.

    Examples:
        >>> from lecturelib import estimators
        >>> parts = estimators.decompose([0, 4], theta=2, chances=[0.75, 0.25])
        >>> print(parts.bias2, parts.variance)
        1.0 3.0
    """
    estimates = checks.numbers(estimates, "estimates")
    rows = checks.matrix(estimates, "estimates")
    if chances is not None:
        chances = checks.vector(chances, "chances")
        checks.same_length(estimates=rows, chances=chances)
        checks.within(chances, "chances", 0)
        checks.above_zero(chances.sum(), "The sum of the chances")
    average = np.average(estimates, axis=0, weights=chances)
    variance = np.average((estimates - average) ** 2, axis=0, weights=chances)
    return Decomposition((average - checks.numbers(theta, "theta")) ** 2, variance)


@dataclass(frozen=True, eq=False)
class VarianceEstimator:
    """Σ (x − mean)² / divisor, for N Gaussian examples whose true variance is 1.

    Args:
        N: The number of examples, at least 2.
        divisor: A number above 0, or an array of them. N − 1 has no bias, N is the maximum
            likelihood, and N + 1 has the least error.

    Examples:
        >>> from lecturelib import estimators
        >>> estimator = estimators.VarianceEstimator(N=5, divisor=[4, 5, 6])
        >>> estimator.parts.error.round(3).tolist()
        [0.5, 0.36, 0.333]
    """

    N: int
    divisor: Any  # a number, or an array of them

    def __post_init__(self) -> None:
        checks.whole(self.N, "N", 2)
        checks.above_zero(self.divisor, "divisor")

    @property
    def mean(self) -> Any:
        """The expected estimate, (N − 1) / divisor."""
        return (self.N - 1) / np.asarray(self.divisor)

    @property
    def parts(self) -> Decomposition:
        """The estimate's bias² and variance."""
        return Decomposition((self.mean - 1) ** 2, 2 * self.mean / self.divisor)

    def density(self, estimate: ArrayLike) -> Floats:
        """The density of the estimate. Its sum of squares is chi-square, with N − 1 degrees.

        Args:
            estimate: A value of the estimate, at least 0, or an array of them.

        Returns:
            The density at each value.

        Examples:
            >>> from lecturelib import estimators
            >>> estimators.VarianceEstimator(N=3, divisor=2).density([0, 1]).round(3).tolist()
            [1.0, 0.368]
        """
        checks.within(estimate, "estimate", 0)
        k, u = (self.N - 1) / 2, np.asarray(estimate) * self.divisor / 2
        return self.divisor / 2 * np.exp(log_power(u, k - 1) - u - log_gamma(k))


@dataclass(frozen=True)
class CoinPosterior:
    """What these tosses say of a coin's chance of heads θ, if every θ was equally likely before.

    Args:
        heads: The number of heads seen.
        tails: The number of tails seen.

    Examples:
        >>> from lecturelib import estimators
        >>> estimators.CoinPosterior(heads=3, tails=0).mean
        0.8
    """

    heads: int
    tails: int

    def __post_init__(self) -> None:
        checks.whole(self.heads, "heads")
        checks.whole(self.tails, "tails")

    @property
    def mean(self) -> float:
        """The posterior mean of θ, (heads + 1) / (heads + tails + 2)."""
        return (self.heads + 1) / (self.heads + self.tails + 2)

    @property
    def variance(self) -> float:
        """The posterior variance of θ."""
        return self.mean * (1 - self.mean) / (self.heads + self.tails + 3)

    def density(self, theta: ArrayLike) -> Floats:
        """The posterior density, which is Beta(heads + 1, tails + 1).

        Args:
            theta: A chance of heads, from 0 to 1, or an array of them.

        Returns:
            The density at each θ.

        Examples:
            >>> from lecturelib import estimators
            >>> estimators.CoinPosterior(heads=3, tails=0).density([0, 0.5, 1]).round(3).tolist()
            [0.0, 0.5, 4.0]
        """
        checks.within(theta, "theta", 0, 1)
        N = self.heads + self.tails
        return (N + 1) * _binomial(N, self.heads, np.asarray(theta))


def heads_chances(N: int, theta: float) -> Floats:
    """The chances of 0, 1, … N heads in N tosses.

    Args:
        N: The number of tosses.
        theta: The chance of heads at each toss.

    Returns:
        The N + 1 binomial probabilities.

    Examples:
        >>> from lecturelib import estimators
        >>> estimators.heads_chances(N=3, theta=0.5).round(3).tolist()
        [0.125, 0.375, 0.375, 0.125]
    """
    checks.within(theta, "theta", 0, 1)
    return _binomial(N, np.arange(checks.whole(N, "N") + 1), theta)


def _binomial(N: int, k: Any, theta: Any) -> Floats:
    log_ways = log_gamma(N + 1) - log_gamma(k + 1) - log_gamma(N - k + 1)
    return np.exp(log_ways + log_power(theta, k) + log_power(1 - theta, N - k))


def prediction_error(
    fit: Callable[[Floats, Floats], Any], f: Curve, x: ArrayLike, sigma: float
) -> Decomposition:
    """The exact error of least squares or ridge on y = f(x) + noise, over the range of x.

    Args:
        fit: A function of (x, y) that returns something with `predict`. Its predictions must be
            linear in y, and it must take a y of several columns, as `regression`'s fits do.
        f: The true curve, as a function of an array of x.
        x: The training inputs, which are the same in every dataset.
        sigma: The standard deviation of the noise.

    Returns:
        A `Decomposition` of the expected squared error on a new example, whose x is uniform between
        the least and the greatest training input.

    Examples:
        >>> from lecturelib import estimators, regression
        >>> line = regression.fit_linear
        >>> parts = estimators.prediction_error(line, lambda x: x**2, x=[-1, 0, 1], sigma=1)
        >>> print(f"{parts.bias2:.1f} + {parts.variance:.1f} + {parts.noise:.1f}")
        0.2 + 0.5 + 1.0
    """
    x = checks.vector(x, "x")
    checks.within(sigma, "sigma", 0)
    new_x, weights = _quadrature(span_of(x), degree=2 * len(x))

    # A prediction is a linear estimator, Σ cᵢ yᵢ. Fitting y = (0, … 1, … 0) reveals each cᵢ.
    c = fit(x, np.eye(len(x))).predict(new_x)
    bias2, variance = (c @ f(x) - f(new_x)) ** 2, sigma**2 * np.sum(c**2, axis=1)
    return Decomposition(weights @ bias2, weights @ variance, noise=sigma**2)


def polynomial_weights(
    x: ArrayLike, new_x: ArrayLike, degree: int, *, penalty: float = 0.0
) -> Floats:
    """The matrix c for which c @ y is a fitted polynomial's predictions, however high its degree.

    The fit is that of `regression.fit_polynomial`. Where many polynomials fit equally well, it is
    the one with the least w₁² + w₂² + …, which is what a penalty gives as it falls to 0.

    Args:
        x: The training inputs.
        new_x: The places at which to predict.
        degree: The highest power of x. It may exceed the number of points.
        penalty: The strength of the ridge penalty, at least 0.

    Returns:
        A row for each new x, and a column for each training input.

    Examples:
        >>> from lecturelib import estimators
        >>> c = estimators.polynomial_weights([-1, 1], new_x=[-1, 0.5, 1], degree=3)
        >>> (c @ [0, 4]).round(2).tolist()
        [0.0, 2.06, 4.0]
    """
    x, new_x = checks.vector(x, "x"), checks.vector(new_x, "new_x")
    degree, span = checks.whole(degree, "degree"), span_of(x)
    checks.within(penalty, "penalty", 0)

    # w₀ goes free, so it takes the mean of y, and the other columns are centred.
    A, new_A = (legendre(places, span, degree)[:, 1:] for places in (x, new_x))
    centre = A.mean(axis=0)
    U, s, Vt = np.linalg.svd(A - centre, full_matrices=False)
    rank = min(degree, len(np.unique(x)) - 1)  # any further singular value is only rounding
    gains = s[:rank] / (s[:rank] ** 2 + penalty)
    return 1 / len(x) + (new_A - centre) @ (Vt[:rank].T * gains) @ U[:, :rank].T


def polynomial_errors(
    f: Curve, x: ArrayLike, degrees: Iterable[int], sigma: float, *, penalty: float = 0.0
) -> Decomposition:
    """The exact error of the fits of `polynomial_weights` to y = f(x) + noise, for each degree.

    Args:
        f: The true curve, as a function of an array of x.
        x: The training inputs, which are the same in every dataset.
        degrees: The degrees to try, up to 255.
        sigma: The standard deviation of the noise.
        penalty: The strength of the ridge penalty, at least 0.

    Returns:
        A `Decomposition` of the expected squared error on a new example, whose x is uniform between
        the least and the greatest training input. Bias² and variance have an entry for each degree.

    Examples:
        >>> import numpy as np
        >>> from lecturelib import estimators
        >>> x = np.linspace(-3, 3, 12)
        >>> parts = estimators.polynomial_errors(np.sin, x, [3, 11, 40], sigma=1)
        >>> parts.error.round().tolist()  # worst where the coefficients are as many as the points
        [1.0, 35.0, 2.0]
    """
    x, degrees = checks.vector(x, "x"), list(degrees)
    highest = checks.within(checks.vector(degrees, "degrees"), "degrees", 0, 255).max()
    checks.within(sigma, "sigma", 0)
    new_x, weights = _quadrature(span_of(x), int(highest))
    c = np.array([polynomial_weights(x, new_x, degree, penalty=penalty) for degree in degrees])
    bias2, variance = (c @ f(x) - f(new_x)) ** 2, sigma**2 * np.sum(c**2, axis=2)
    return Decomposition(bias2 @ weights, variance @ weights, noise=sigma**2)


class PolynomialTrials:
    """Polynomials of every degree, fitted to each of many datasets y = f(x) + σ z.

    A fit is that of f(x) plus σ times that of z, so a new σ or degree needs no refitting.

    Args:
        f: The true curve, as a function of an array of x.
        x: The inputs, with a row for each dataset, or one row that they all share.
        z: Noise of mean 0 and variance 1, with a row for each dataset.
        highest: The highest degree to fit.
        span: The (low, high) of x over which errors are averaged.

    Attributes:
        degrees: The degrees fitted, from 0 to `highest`, or to the most that the points allow.

    Examples:
        >>> import numpy as np
        >>> from lecturelib import estimators
        >>> x, z = np.linspace(-3, 3, 12), np.random.default_rng(0).standard_normal((50, 12))
        >>> trials = estimators.PolynomialTrials(np.sin, x, z, highest=8, span=(-3, 3))
        >>> int(trials.by_degree(sigma=0.5).error.argmin())  # the best degree
        3
    """

    def __init__(self, f: Curve, x: ArrayLike, z: ArrayLike, highest: int, span: ArrayLike) -> None:
        x, z = np.atleast_2d(checks.numbers(x, "x")), checks.matrix(z, "z")
        if x.shape not in (z.shape, z[:1].shape):
            raise NoAnswer(f"x has shape {x.shape} and z {z.shape}. Give one x for each z.")
        distinct = 1 + np.count_nonzero(np.diff(np.sort(x)), axis=1).min()
        self.degrees = np.arange(min(checks.whole(highest, "highest") + 1, distinct))
        self._f, self._x, self._z, self._span = f, x, z, span_of(checks.vector(span, "span"))

        # One QR of [basis, f, z] for each row of x gives R, with Qᵀf and Qᵀz beside it.
        q, z_by_x = len(self.degrees), z.reshape(len(x), -1, x.shape[1]).swapaxes(1, 2)
        R = qr_triangle(np.concatenate([self._basis(x), f(x)[..., None], z_by_x], axis=2))[:, :q]
        along_f, along_z = R[:, :, q], R[:, :, q + 1 :].swapaxes(1, 2).reshape(-1, q)

        # Each column of R⁻¹ is the polynomial that the next degree adds to the fit.
        self._added, so_far = np.linalg.inv(R[:, :, :q]), np.triu(np.ones((q, q)))
        self._of_f, self._of_z = (
            (self._added * along[:, None]) @ so_far for along in (along_f, along_z)
        )  # (dataset, coefficient, degree)

        places, weights = _quadrature(self._span, degree=q)
        basis = self._basis(places)
        from_f, from_z = basis @ self._of_f - f(places)[:, None], basis @ self._of_z
        # A fit's error is from_f + σ from_z, so its square is a quadratic in σ, with these terms.
        self._squares = [weights @ term for term in (from_f**2, 2 * from_f * from_z, from_z**2)]
        self._bias2 = weights @ from_f.mean(axis=0) ** 2
        self._from_x = weights @ from_f.var(axis=0)
        self._per_noise = np.cumsum(np.mean(weights @ (basis @ self._added) ** 2, axis=0))

    def dataset(self, i: int, sigma: float) -> tuple[Floats, Floats]:
        """One of the datasets.

        Args:
            i: Its number, counting from 0.
            sigma: The standard deviation of the noise.

        Returns:
            Its x and its y.

        Examples:
            >>> from lecturelib import estimators
            >>> trials = estimators.PolynomialTrials(abs, [-1, 0, 1], [[1, -1, 0]], 2, (-1, 1))
            >>> x, y = trials.dataset(0, sigma=0.5)
            >>> y.tolist()
            [1.5, -0.5, 1.0]
        """
        x = self._x[i % len(self._x)]
        return x, self._f(x) + sigma * self._z[i]

    def fits(self, x: ArrayLike, degree: int, sigma: float) -> Floats:
        """What each dataset's polynomial predicts.

        Args:
            x: The places at which to predict.
            degree: The polynomials' degree.
            sigma: The standard deviation of the noise.

        Returns:
            A row for each dataset, and a column for each x.

        Examples:
            >>> from lecturelib import estimators
            >>> z = [[1, 1], [-1, -1]]
            >>> trials = estimators.PolynomialTrials(lambda x: x, [0, 1], z, 1, span=(0, 1))
            >>> trials.fits([1, 2], degree=1, sigma=0.5).round(6).tolist()
            [[1.5, 2.5], [0.5, 1.5]]
        """
        x, degree = self._checked(x, degree)
        return (self._of_f[:, :, degree] + sigma * self._of_z[:, :, degree]) @ self._basis(x).T

    def errors(self, sigma: float) -> Floats:
        """Each fit's mean squared error on new examples, their noise included.

        Args:
            sigma: The standard deviation of the noise.

        Returns:
            A row for each dataset, and a column for each degree.

        Examples:
            >>> from lecturelib import estimators
            >>> trials = estimators.PolynomialTrials(lambda x: x, [0, 1], [[1, 1]], 1, (0, 1))
            >>> trials.errors(sigma=0.5).round(3).tolist()
            [[0.583, 0.5]]
        """
        return sigma**2 + self._squares[0] + sigma * self._squares[1] + sigma**2 * self._squares[2]

    def by_degree(self, sigma: float) -> Decomposition:
        """The expected error: exact in the noise, and averaged over the rows of x.

        Args:
            sigma: The standard deviation of the noise.

        Returns:
            A `Decomposition`, whose bias² and variance have an entry for each degree.

        Examples:
            >>> from lecturelib import estimators
            >>> trials = estimators.PolynomialTrials(lambda x: x, [0, 1], [[1, 1]], 1, (0, 1))
            >>> parts = trials.by_degree(sigma=1)
            >>> parts.bias2.round(3).tolist(), parts.variance.round(3).tolist()
            ([0.083, 0.0], [0.5, 0.667])
        """
        return Decomposition(self._bias2, self._from_x + sigma**2 * self._per_noise, sigma**2)

    def by_place(self, x: ArrayLike, degree: int, sigma: float) -> tuple[Floats, Decomposition]:
        """The average fit at each x, and its expected squared distance from f there.

        Args:
            x: The places at which to predict.
            degree: The polynomials' degree.
            sigma: The standard deviation of the noise.

        Returns:
            The average prediction at each x, and a `Decomposition` with an entry for each x. It
            leaves out the noise of a new example.

        Examples:
            >>> from lecturelib import estimators
            >>> trials = estimators.PolynomialTrials(lambda x: x, [0, 1], [[1, 1]], 1, (0, 1))
            >>> average, parts = trials.by_place([0.5, 2], degree=1, sigma=1)
            >>> average.round(3).tolist(), parts.variance.round(3).tolist()
            ([0.5, 2.0], [0.5, 5.0])
        """
        x, degree = self._checked(x, degree)
        basis = self._basis(x)
        noiseless = self._of_f[:, :, degree] @ basis.T
        q = degree + 1
        added = self._added[:, :q, :q].swapaxes(1, 2).reshape(-1, q) @ basis[:, :q].T
        per_noise = np.einsum("ij,ij->j", added, added) / len(self._added)
        average = noiseless.mean(axis=0)
        variance = noiseless.var(axis=0) + sigma**2 * per_noise
        return average, Decomposition((average - self._f(x)) ** 2, variance)

    def _checked(self, x: ArrayLike, degree: int) -> tuple[Floats, int]:
        if (degree := checks.whole(degree, "degree")) > self.degrees[-1]:
            raise NoAnswer(f"These fits go up to degree {self.degrees[-1]}. Choose a lower one.")
        return checks.vector(x, "x"), degree

    def _basis(self, x: Floats) -> Floats:
        return legendre(x, self._span, self.degrees[-1])


@lru_cache(maxsize=16)
def _quadrature(span: tuple[float, float], degree: int) -> tuple[Floats, Floats]:
    """Gauss's places and weights, which average the square of a fit of that degree over `span`."""
    t, weights = leggauss(int(np.clip(degree + 1, 32, 256)))
    return span[0] + (span[1] - span[0]) * (t + 1) / 2, weights / 2
