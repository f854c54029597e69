"""Least squares: the line, plane or polynomial whose squared errors have the smallest sum.

`y` is one number per example, or a row of k numbers. Each of its k columns gets its own fit.

Examples:
    >>> from lecturelib import regression
    >>> x, y = [0, 1, 2, 3], [1, 2, 5, 10]
    >>> line = regression.fit_linear(x, y)
    >>> print(f"y = {line.w[0]:.1f} x, give or take {line.sigma:.1f}")
    y = 3.0 x, give or take 1.0
    >>> regression.fit_polynomial(x, y, degree=2).predict([4]).round(6).tolist()
    [17.0]
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import BY_POSITION, Floats, NoAnswer, Schema
from lecturelib._numerics.least_squares import is_singular, legendre, span_of

__all__ = ["LinearFit", "PolynomialFit", "fit_linear", "fit_polynomial"]


@dataclass(frozen=True, eq=False)
class LinearFit:
    """y ≈ w·x + w0, as `fit_linear` finds it.

    Attributes:
        w: A weight for each of the d columns. With k outputs, its shape is (d, k).
        w0: The intercept, or one for each output.
        sigma: The maximum-likelihood noise √(RSS/N), or one for each output.

    Examples:
        >>> from lecturelib import regression
        >>> line = regression.fit_linear([0, 1, 2, 3], [2, 3, 6, 11])
        >>> print(line.w.round(3), line.w0.round(3), line.sigma.round(3))
        [3.] 1.0 1.0
    """

    w: Floats
    w0: Any
    sigma: Any
    _schema: Schema = field(default=BY_POSITION, repr=False)

    def predict(self, X: ArrayLike) -> Floats:
        """w·x + w0 for each row.

        Args:
            X: A row for each example, with the columns of the fit.

        Returns:
            A prediction for each example, or a row of them if there are several outputs.

        Examples:
            >>> from lecturelib import regression
            >>> regression.fit_linear([0, 1], [1, 3]).predict([2, 10]).round(6).tolist()
            [5.0, 21.0]
        """
        return self._schema.rows(X, len(self.w)) @ self.w + self.w0


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    """y ≈ Σ w[j] Pⱼ(t), where Pⱼ is the Legendre polynomial and t runs from −1 to 1 over `span`.

    Attributes:
        w: The coefficient of each Legendre polynomial, which is not that of a power of x. With
            several outputs, it has a column for each.
        span: The values of x at which t is −1 and 1.
        sigma: The maximum-likelihood noise √(RSS/N), or one for each output.

    Examples:
        >>> from lecturelib import regression
        >>> line = regression.fit_polynomial([0, 10], [1, 5], degree=1)
        >>> line.w.round(6).tolist(), line.span
        ([3.0, 2.0], (0.0, 10.0))
    """

    w: Floats
    span: tuple[float, float]
    sigma: Any
    _schema: Schema = field(default=BY_POSITION, repr=False)

    def predict(self, x: ArrayLike) -> Floats:
        """The polynomial's value at each x.

        Args:
            x: A number, a flat list or one column.

        Returns:
            A prediction for each x, or a row of them if there are several outputs.

        Examples:
            >>> from lecturelib import regression
            >>> parabola = regression.fit_polynomial([0, 1, 2], [0, 1, 4], degree=2)
            >>> parabola.predict([3, 4]).round(6).tolist()
            [9.0, 16.0]
        """
        predictions = legendre(self._schema.column(x, "x"), self.span, len(self.w) - 1) @ self.w
        return predictions if np.ndim(x) else predictions[0]


def fit_linear(X: ArrayLike, y: ArrayLike) -> LinearFit:
    """The w and w0 that minimise Σ (y − w·x − w0)². `X` has one row per example.

    Args:
        X: A row for each example, and a column for each input. A flat list is one column.
        y: A number for each example, or a row of numbers.

    Returns:
        The `LinearFit`.

    Raises:
        NoAnswer: If many fits are equally good, as when a column is constant or copies another.

    Examples:
        >>> from lecturelib import regression
        >>> plane = regression.fit_linear([[0, 0], [1, 0], [0, 1], [1, 1]], [5, 7, 4, 6])
        >>> print(plane.w.round(6), plane.w0.round(6))
        [ 2. -1.] 5.0
    """
    X, schema = checks.table(X)
    y = checks.outputs(y)
    checks.same_length(X=X, y=y)

    # Centred and scaled columns keep their digits, whatever their units. The ones carry w0.
    centre, size = X.mean(axis=0), _sizes(X)
    A = np.column_stack([np.ones(len(X)), (X - centre) / size])

    # With A = QU, the normal equations AᵀA c = Aᵀy become U c = Qᵀy, which rounds far less.
    Q, U = np.linalg.qr(A)
    _require_independent_columns(U, len(X))
    c = np.linalg.solve(U, Q.T @ y)

    w = (c[1:].T / size).T
    return LinearFit(w, w0=c[0] - centre @ w, sigma=_root_mean_square(y - A @ c), _schema=schema)


def fit_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int, *, penalty: float = 0.0, span: ArrayLike | None = None
) -> PolynomialFit:
    """The polynomial that minimises Σ (y − fit)² + penalty × (w₁² + w₂² + …). w₀ goes free.

    Args:
        x: A number for each example.
        y: A number for each example, or a row of numbers.
        degree: The highest power of x. With no penalty, it must be below the number of distinct x.
        penalty: The strength of the ridge penalty, at least 0.
        span: The (low, high) of x that is rescaled to [−1, 1], if not that of the data. It changes
            the curve only if there is a penalty.

    Returns:
        The `PolynomialFit`.

    Examples:
        >>> from lecturelib import regression
        >>> x, y = [-1, 1], [0, 4]
        >>> regression.fit_polynomial(x, y, degree=1).w.round(6).tolist()
        [2.0, 2.0]
        >>> regression.fit_polynomial(x, y, degree=1, penalty=2).w.round(6).tolist()
        [2.0, 1.0]
    """
    x, schema = checks.column(x, "x")
    y, degree = checks.outputs(y), checks.whole(degree, "degree")
    checks.same_length(x=x, y=y)
    checks.within(penalty, "penalty", 0)
    if not penalty:
        _require_distinct(x, degree)

    # Powers of x are nearly parallel. Legendre polynomials make the same curves, and are not.
    span = span_of(x if span is None else schema.column(span, "span"))
    A = legendre(x, span, degree)

    # The penalty is one more row for each coefficient, which asks it to be 0.
    Q, R = np.linalg.qr(np.vstack([A, np.sqrt(penalty) * np.eye(degree + 1)[1:]]))
    _require_spread(R, len(x))
    w = np.linalg.solve(R, Q[: len(x)].T @ y)
    return PolynomialFit(w, span, sigma=_root_mean_square(y - A @ w), _schema=schema)


def _sizes(columns: Floats) -> Floats:
    largest = np.abs(columns).max(axis=0)
    return np.where(largest > 0, largest, 1)


def _root_mean_square(errors: Floats) -> Any:
    size = _sizes(errors)  # so that the squares neither overflow nor vanish
    return size * np.sqrt(np.mean((errors / size) ** 2, axis=0))


def _require_independent_columns(R: Floats, n: int) -> None:
    if n < R.shape[1]:
        raise NoAnswer(
            f"There are more coefficients ({R.shape[1]}) than examples ({n}), so many fits are "
            "equally good. Add examples or remove columns."
        )
    if is_singular(R, n):
        first = next(q for q in range(2, len(R) + 1) if is_singular(R[:q, :q], n))
        recipe = np.abs(np.linalg.svd(R[:first, :first])[2][-1, 1:])
        *others, last = np.flatnonzero(recipe > 1e-9 * recipe.max()).tolist()
        cause = f"is a linear function of the columns {others}" if others else "is constant"
        raise NoAnswer(
            f"Column {last} of X (counting from 0) {cause}, so many fits are equally good. "
            "Remove it."
        )


def _require_distinct(x: Floats, degree: int) -> None:
    if (distinct := len(np.unique(x))) <= degree:
        raise NoAnswer(
            f"Degree {degree} has more coefficients ({degree + 1}) than there are distinct x "
            f"({distinct}), so many fits are equally good. Use degree {distinct - 1} or less, "
            "or more points."
        )


def _require_spread(R: Floats, n: int) -> None:
    if is_singular(R, n):
        raise NoAnswer(
            f"The x are too bunched to fix a polynomial of degree {len(R) - 1}: rounding would "
            "decide it. Lower the degree, or spread x out (by its logarithm, say)."
        )
