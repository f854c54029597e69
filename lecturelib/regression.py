"""Least squares: the line, plane or polynomial whose squared errors have the smallest sum.

`y` is one number per example, or a row of k numbers. Each of its k columns gets its own fit.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular

from lecturelib import _inputs
from lecturelib._inputs import Floats, NoAnswer

__all__ = ["LinearFit", "PolynomialFit", "fit_linear", "fit_polynomial"]


@dataclass(frozen=True, eq=False)
class LinearFit:
    """y ≈ w·x + w0. With k outputs, `w` has shape (d, k), and `w0` and `sigma` have shape (k,)."""

    w: Floats
    w0: Any
    sigma: Any  # the maximum-likelihood noise, √(RSS/N)

    def predict(self, X: ArrayLike) -> Floats:
        X = _inputs.matrix(X)
        if X.shape[1] != len(self.w):
            raise NoAnswer(
                f"The fit has {len(self.w)} columns, and X has {X.shape[1]}. "
                "Give one row per example, even for one example: [[…]]."
            )
        return X @ self.w + self.w0


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    """y ≈ Σ w[j] Pⱼ(t), where Pⱼ is the Legendre polynomial and t runs from −1 to 1 over `span`."""

    w: Floats
    span: tuple[float, float]
    sigma: Any  # the maximum-likelihood noise, √(RSS/N)

    def predict(self, x: ArrayLike) -> Floats:
        """One prediction for each x, which may be a number, a flat list or one column."""
        x = _inputs.numbers(x, "x")
        flat = _inputs.vector(x, "x") if x.ndim else x.reshape(1)
        predictions = _legendre(flat, self.span, len(self.w) - 1) @ self.w
        return predictions if x.ndim else predictions[0]


def fit_linear(X: ArrayLike, y: ArrayLike) -> LinearFit:
    """The w and w0 that minimise Σ (y − w·x − w0)². `X` has one row per example."""
    X, y = _inputs.matrix(X), _outputs(y)
    _inputs.same_length(X=X, y=y)

    # Centred and scaled columns keep their digits, whatever their units. The ones carry w0.
    centre, size = X.mean(axis=0), _sizes(X)
    A = np.column_stack([np.ones(len(X)), (X - centre) / size])

    # With A = QR, the normal equations AᵀA c = Aᵀy become R c = Qᵀy, which rounds far less.
    Q, R = np.linalg.qr(A)
    _require_independent_columns(R, len(X))
    c = solve_triangular(R, Q.T @ y)

    w = (c[1:].T / size).T
    return LinearFit(w, w0=c[0] - centre @ w, sigma=_root_mean_square(y - A @ c))


def fit_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int, *, penalty: float = 0.0, span: ArrayLike | None = None
) -> PolynomialFit:
    """The polynomial that minimises Σ (y − fit)² + penalty × (w₁² + w₂² + …). w₀ goes free.

    The range of x that is rescaled to [−1, 1] is the data's, or `span`. Only a penalty can tell.
    """
    x, y, degree = _inputs.vector(x, "x"), _outputs(y), _whole(degree, "degree")
    _inputs.same_length(x=x, y=y)
    _inputs.within(penalty, "penalty", 0)
    if not penalty:
        _require_distinct(x, degree)

    # Powers of x are nearly parallel. Legendre polynomials make the same curves, and are not.
    span = _ends(x if span is None else span)
    A = _legendre(x, span, degree)

    # The penalty is one more row for each coefficient, which asks it to be 0.
    Q, R = np.linalg.qr(np.vstack([A, np.sqrt(penalty) * np.eye(degree + 1)[1:]]))
    _require_spread(R, len(x))
    w = solve_triangular(R, Q[: len(x)].T @ y)
    return PolynomialFit(w, span, sigma=_root_mean_square(y - A @ w))


def _legendre(x: Floats, span: tuple[float, float], degree: int) -> Floats:
    """A row for each x, and a column for each of P₀ … P_degree."""
    middle, half = span[0] / 2 + span[1] / 2, span[1] / 2 - span[0] / 2
    return np.asarray(legvander((x - middle) / (half or 1), degree), float)


def _triangle(table: Floats) -> Floats:
    """The R of QR, without the cost of forming Q."""
    return np.asarray(np.linalg.qr(table, mode="r"))


def _ends(values: ArrayLike) -> tuple[float, float]:
    values = _inputs.vector(values, "span")
    return float(values.min()), float(values.max())


def _outputs(y: ArrayLike) -> Floats:
    y = _inputs.numbers(y, "y")
    return _inputs.matrix(y, "y") if y.ndim > 1 else _inputs.vector(y, "y")


def _whole(value: Any, name: str, low: int = 0) -> int:
    number = _inputs.numbers(value, name)
    if number.ndim or number < low or number % 1:
        raise NoAnswer(f"{name} must be a whole number, at least {low}, not {value!s}.")
    return int(number)


def _sizes(columns: Floats) -> Floats:
    largest = np.abs(columns).max(axis=0)
    return np.where(largest > 0, largest, 1)


def _root_mean_square(errors: Floats) -> Any:
    size = _sizes(errors)  # so that the squares neither overflow nor vanish
    return size * np.sqrt(np.mean((errors / size) ** 2, axis=0))


def _rounding(n: int) -> float:
    """The length below which a column of `n` numbers of size 1 may be nothing but rounding."""
    return 1e-13 * np.sqrt(n)


def _is_singular(R: Floats, n: int) -> bool:
    return bool(np.linalg.svd(R, compute_uv=False)[-1] < _rounding(n))


def _require_independent_columns(R: Floats, n: int) -> None:
    if n < R.shape[1]:
        raise NoAnswer(
            f"There are more coefficients ({R.shape[1]}) than examples ({n}), so many fits are "
            "equally good. Add examples or remove columns."
        )
    if _is_singular(R, n):
        first = next(q for q in range(2, len(R) + 1) if _is_singular(R[:q, :q], n))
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
    if _is_singular(R, n):
        raise NoAnswer(
            f"The x are too bunched to fix a polynomial of degree {len(R) - 1}: rounding would "
            "decide it. Lower the degree, or spread x out (by its logarithm, say)."
        )
