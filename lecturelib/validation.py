"""Judge a fit by its error on examples that it has not seen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular

from lecturelib import _inputs
from lecturelib._inputs import Bools, Floats, Ints, NoAnswer
from lecturelib.regression import (
    PolynomialFit,
    _ends,
    _is_singular,
    _legendre,
    _outputs,
    _triangle,
    _whole,
)

__all__ = [
    "METHODS",
    "Errors",
    "cross_validate",
    "errors_by_degree",
    "folds",
    "leave_one_out",
]

METHODS = ("one split", "K folds", "leave-one-out")

Fit = Callable[[Floats, Floats], Any]


def folds(n: int, K: int, *, seed: int = 0) -> list[Ints]:
    """Deal rows 0 … n − 1 into K folds. They are shuffled first, since tables are often sorted."""
    n, K = _whole(n, "n"), _whole(K, "K", 2)
    if n < K:
        raise NoAnswer(f"{K} folds need at least {K} examples, not {n}. Add some, or lower K.")
    return np.array_split(np.random.default_rng(seed).permutation(n), K)


def cross_validate(fit: Fit, X: ArrayLike, y: ArrayLike, parts: Iterable[ArrayLike]) -> float:
    """Hold out each part's rows in turn, fit the rest, and average the held-out squared errors."""
    X, y = _examples(X, y)
    errors = []
    for rows in parts:
        held_out = _mask(rows, len(y))
        model = fit(X[~held_out], y[~held_out])
        predictions = np.reshape(model.predict(X[held_out]), y[held_out].shape)
        errors.append((y[held_out] - predictions) ** 2)
    if not errors:
        raise NoAnswer("Nothing is held out. Give the parts, such as folds(len(y), 5).")
    return float(np.concatenate(errors).mean())


def leave_one_out(fit: Fit, X: ArrayLike, y: ArrayLike) -> float:
    """Cross-validation with a fold for each example. `fit(X, y)` gives something with .predict."""
    X, y = _examples(X, y)
    return cross_validate(fit, X, y, np.arange(len(y))[:, None])


@dataclass(frozen=True, eq=False, repr=False)
class Errors:
    """Mean squared errors of polynomials, indexed by degree. Each column of y gets a column.

    `fits` and `training` use all the rows but those in `held_out`, which only one split has.
    """

    training: Floats
    validation: Floats
    fits: tuple[PolynomialFit, ...]
    held_out: Bools

    def __repr__(self) -> str:
        return f"<Errors: degrees 0 to {self.degrees[-1]}, least in validation at {self.best}>"

    @property
    def degrees(self) -> Ints:
        return np.arange(len(self.fits))

    @property
    def best(self) -> Any:
        """The degree of least validation error. Of those tied within rounding, the lowest."""
        rounding = 1e-20 * self.validation[0] + 1e-26 * self.fits[0].w[0] ** 2
        return np.argmax(self.validation <= self.validation.min(axis=0) + rounding, axis=0)


def errors_by_degree(
    x: ArrayLike, y: ArrayLike, highest: int, *, method: str = "K folds", K: int = 5, seed: int = 0
) -> Errors:
    """What `cross_validate` gives for each degree, in about the time of two fits.

    "one split" holds out `folds(N, 2, seed=seed)[1]`. The degrees stop short of `highest` if the
    rows left in some training set cannot fix a polynomial of that degree.
    """
    if method not in METHODS:
        raise NoAnswer(f"There is no method {method!r}. Choose from {list(METHODS)}.")
    x, y = _examples(_inputs.vector(x, "x"), y)
    n, span = len(x), _ends(x)
    q = min(_whole(highest, "highest") + 1, len(np.unique(x)))
    A, Y = _legendre(x, span, q - 1), y.reshape(n, -1)

    def squeezed(rows: Any) -> Floats:
        """A few rows on which every polynomial has the same sum of squared errors as on these."""
        return _triangle(np.hstack([A[rows], Y[rows]]))

    held_out, unseen = np.zeros(n, bool), n
    if method == "leave-one-out":
        training, sums = squeezed(slice(None)), _left_out_sums(A, Y)
    else:
        parts = folds(n, K if method == "K folds" else 2, seed=seed)
        blocks = [squeezed(rows) for rows in parts]
        training, turns = np.vstack(blocks), range(len(parts))
        if method == "one split":
            held_out[parts[1]] = True
            training, turns, unseen = blocks[0], range(1, 2), len(parts[1])
        rests = (np.vstack(blocks[:i] + blocks[i + 1 :]) for i in turns)
        each = [
            _sums(blocks[i], _nested(rest, q, n), q) for i, rest in zip(turns, rests, strict=True)
        ]
        sums = np.sum([part[: min(map(len, each))] for part in each], axis=0)

    W = _nested(training, q, n)[: len(sums)]
    shape = (len(W), *y.shape[1:])
    seen = (_sums(training, W, q) / np.sum(~held_out)).reshape(shape)
    fits = tuple(
        PolynomialFit(w[: d + 1].reshape(d + 1, *y.shape[1:]), span, np.sqrt(seen[d]))
        for d, w in enumerate(W)
    )
    return Errors(seen, (sums[: len(W)] / unseen).reshape(shape), fits, held_out)


def _nested(table: Floats, q: int, n: int) -> Floats:
    """Coefficients (degree, q, output) from rows of [A, Y], for each degree that they can fix."""
    R = _triangle(table)
    count = _usable(R, min(q, len(R)), n)
    # A lower degree uses the first columns of A, whose R is the corner of this one.
    inverse = solve_triangular(R[:count, :count], np.eye(count))
    W = np.zeros((count, q, table.shape[1] - q))
    W[:, :count] = np.cumsum(inverse.T[:, :, None] * R[:count, None, q:], axis=0)
    return W


def _usable(R: Floats, count: int, n: int) -> int:
    while _is_singular(R[:count, :count], n):
        count -= 1
    return count


def _sums(table: Floats, W: Floats, q: int) -> Floats:
    return np.sum((table[:, q:] - table[:, :q] @ W) ** 2, axis=1)


def _left_out_sums(A: Floats, Y: Floats) -> Floats:
    """Leaving an example out divides its residual by 1 − h, where h is its pull on its own fit."""
    n, q = A.shape
    Q, R = np.linalg.qr(A)
    Q = Q[:, : _usable(R, q, n)]
    lonely = np.einsum("ij,ij->i", Q, Q) > 1 - 1e-6  # 1 − h has few digits left: refit for these
    sums, residuals, room = [], Y.copy(), np.ones(n)
    for column in Q.T:
        residuals -= np.outer(column, column @ residuals)
        room -= column**2
        sums.append(np.sum((residuals[~lonely] / room[~lonely, None]) ** 2, axis=0))
    total = np.array(sums)
    if lonely.any():
        rest = _triangle(np.hstack([A[~lonely], Y[~lonely]]))
        rows = np.hstack([A[lonely], Y[lonely]])
        for i in range(len(rows)):
            W = _nested(np.vstack([rest, np.delete(rows, i, axis=0)]), q, n)[: len(total)]
            total = total[: len(W)] + _sums(rows[i : i + 1], W, q)
    return total


def _examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    X, y = _inputs.numbers(X, "X"), _outputs(y)
    _inputs.same_length(X=_inputs.matrix(X), y=y)
    if len(y) < 2:
        raise NoAnswer("With one example held out, none is left to fit. Give at least two.")
    return X, y


def _mask(rows: ArrayLike, n: int) -> Bools:
    mask = np.zeros(n, bool)
    try:
        mask[np.asarray(rows)] = True
    except IndexError:
        raise NoAnswer(f"A part must list row numbers from 0 to {n - 1}. Use folds.") from None
    if mask.all() or not mask.any():
        raise NoAnswer("A part must hold some of the rows, and leave some to fit. Use folds.")
    return mask
