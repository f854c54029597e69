"""Judge a fit by its error on examples that it has not seen.

Examples:
    >>> from lecturelib import data, regression, validation
    >>> patients = data.diabetes()
    >>> round(validation.cross_validate(regression.fit_linear, patients.X, patients.y, 5))
    2984
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import Bools, Floats, Ints, NoAnswer, Schema
from lecturelib._numerics.least_squares import is_singular, legendre, qr_triangle, span_of
from lecturelib.regression import PolynomialFit

__all__ = [
    "METHODS",
    "Errors",
    "LearningCurve",
    "cross_validate",
    "errors_by_dataset",
    "errors_by_degree",
    "folds",
    "learning_curve",
    "leave_one_out",
    "vc_margin",
]

METHODS = ("one split", "K folds", "leave-one-out")

Fit = Callable[[Floats, Floats], Any]


def folds(n: int, K: int, *, seed: int = 0) -> list[Ints]:
    """Deal rows 0 … n − 1 into K folds. They are shuffled first, since tables are often sorted.

    Args:
        n: The number of examples.
        K: The number of folds, from 2 to `n`.
        seed: The same seed gives the same folds.

    Returns:
        K arrays of row numbers, whose sizes differ by 1 at most.

    Examples:
        >>> from lecturelib import validation
        >>> [len(fold) for fold in validation.folds(10, K=3)]
        [4, 3, 3]
    """
    n, K = checks.whole(n, "n"), checks.whole(K, "K", 2)
    if n < K:
        raise NoAnswer(f"{K} folds need at least {K} examples, not {n}. Add some, or lower K.")
    return np.array_split(np.random.default_rng(seed).permutation(n), K)


def cross_validate(fit: Fit, X: ArrayLike, y: ArrayLike, parts: Any) -> float:
    """Hold out each part's rows in turn, fit the rest, and average the held-out squared errors.

    Args:
        fit: A function of (X, y) that returns something with `predict`, such as
            `regression.fit_linear` or a scikit-learn model's `fit`.
        X: A row for each example, and a column for each input.
        y: A number for each example, or a row of numbers. If the fit answers ±1, the labels are
            read as ±1 too, so a mistake costs 4.
        parts: A number of folds, lists of rows, or scikit-learn's splitter or its splits.

    Returns:
        The mean squared error over all the rows that were held out.

    Examples:
        >>> from lecturelib import regression, validation
        >>> x, y = [0, 1, 2, 3], [0, 1, 4, 9]
        >>> round(validation.cross_validate(regression.fit_linear, x, y, [[0, 2], [1, 3]]), 6)
        5.0
    """
    X, y = _examples(X, y)
    truths, predictions = [], []
    for training, held_out in _splits(parts, X, y):
        model = _fitted(fit, X[training], y[training])
        truths.append(y[held_out])
        predictions.append(_predicted(model, X[held_out], y[held_out].shape))
    errors = _errors(model, np.concatenate(truths), np.concatenate(predictions))
    return float(np.mean(errors**2))


def leave_one_out(fit: Fit, X: ArrayLike, y: ArrayLike) -> float:
    """Cross-validation with a fold for each example.

    Args:
        fit: A function of (X, y) that returns something with `predict`.
        X: A row for each example, and a column for each input.
        y: A number for each example, or a row of numbers.

    Returns:
        The mean squared error of predicting each example from all the others.

    Examples:
        >>> from lecturelib import regression, validation
        >>> round(validation.leave_one_out(regression.fit_linear, [0, 1, 2], [0, 1, 4]), 6)
        3.0
    """
    X, y = _examples(X, y)
    return cross_validate(fit, X, y, np.arange(len(y))[:, None])


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """Mean squared errors, with an entry for each number of training examples.

    Attributes:
        training: The fits' error on the rows that they were fitted to.
        validation: Their error on held-out rows.
        predictions: A row for each size. It has what was predicted for each example while it was
            held out, in the last deal of the folds.

    Examples:
        >>> from lecturelib import regression, validation
        >>> curve = validation.learning_curve(regression.fit_linear, range(10), range(10), [2, 8])
        >>> curve.predictions.shape
        (2, 10)
    """

    training: Floats
    validation: Floats
    predictions: Floats


def learning_curve(
    fit: Fit,
    X: ArrayLike,
    y: ArrayLike,
    sizes: Iterable[int],
    *,
    K: int = 5,
    deals: int = 1,
    seed: int = 0,
) -> LearningCurve:
    """K-fold cross-validation, in which each fit gets only some of the rows that are not held out.

    Args:
        fit: A function of (X, y) that returns something with `predict`.
        X: A row for each example, and a column for each input.
        y: A number for each example.
        sizes: The numbers of training examples to try.
        K: The number of folds.
        deals: How many times to deal the folds afresh. The errors are averaged over them.
        seed: The same seed gives the same folds.

    Returns:
        The `LearningCurve`.

    Examples:
        >>> from lecturelib import data, regression, validation
        >>> X, y = data.diabetes().X, data.diabetes().y
        >>> curve = validation.learning_curve(regression.fit_linear, X, y, [40, 350])
        >>> curve.training.round(-2).tolist(), curve.validation.round(-2).tolist()
        ([2100.0, 2800.0], [3500.0, 3000.0])
    """
    X, y = _examples(X, checks.vector(y, "y"))
    sizes, deals = [checks.whole(N, "Each size", 1) for N in sizes], checks.whole(deals, "deals", 1)
    training, held_out = np.zeros((2, len(sizes)))
    predictions = np.zeros((len(sizes), len(y)))
    for deal in range(deals):
        parts = folds(len(y), K, seed=seed * deals + deal)
        for turn, held in enumerate(parts):
            rest = np.concatenate(parts[turn + 1 :] + parts[:turn])
            for i, N in enumerate(sizes):
                if len(rest) < N:
                    raise NoAnswer(f"{K} folds leave {len(rest)} rows to fit, not {N}. Try fewer.")
                model = _fitted(fit, X[rest[:N]], y[rest[:N]])
                predicted = _predicted(model, X, y.shape)
                squares = _errors(model, y, predicted) ** 2
                training[i] += squares[rest[:N]].mean() / K
                held_out[i] += squares[held].sum() / len(y)
                predictions[i, held] = predicted[held]
    return LearningCurve(training / deals, held_out / deals, predictions)


def vc_margin(h: ArrayLike, N: int, delta: float = 0.05) -> Floats:
    """Vapnik's bound on how far a classifier's true error exceeds its error on `N` examples.

    It holds with probability 1 − `delta` or more, for every rule of a model of VC dimension `h`.

    Args:
        h: The VC dimension, from 1 to `N`, or an array of them.
        N: The number of training examples.
        delta: The chance that the bound may fail, above 0.

    Returns:
        √((h (log(2N/h) + 1) + log(4/delta)) / N), for each h.

    Examples:
        >>> from lecturelib import validation
        >>> validation.vc_margin([3, 100], N=1000).round(2).tolist()
        [0.16, 0.64]
    """
    N = checks.whole(N, "N", 1)
    h = checks.within(h, "h", 1, N)
    checks.above_zero(delta, "delta")
    checks.within(delta, "delta", 0, 1)
    return np.sqrt((h * (np.log(2 * N / h) + 1) + np.log(4 / delta)) / N)


@dataclass(frozen=True, eq=False, repr=False)
class Errors:
    """Mean squared errors of polynomials, indexed by degree. Each column of y gets a column.

    Attributes:
        training: Each fit's error on the rows that it was fitted to.
        validation: Each degree's error on held-out rows.
        fits: A `PolynomialFit` of each degree, to all the rows that are not in `held_out`.
        held_out: True for each row that "one split" holds out. With other methods, all are false.

    Examples:
        >>> from lecturelib import validation
        >>> errors = validation.errors_by_degree([0, 1, 2], [0, 1, 4], 1, method="leave-one-out")
        >>> errors.training.round(2).tolist(), errors.validation.round(2).tolist()
        ([2.89, 0.22], [6.5, 3.0])
    """

    training: Floats
    validation: Floats
    fits: tuple[PolynomialFit, ...]
    held_out: Bools

    def __repr__(self) -> str:
        return f"<Errors: degrees 0 to {self.degrees[-1]}, least in validation at {self.best}>"

    @property
    def degrees(self) -> Ints:
        """The degrees that were fitted, from 0 up."""
        return np.arange(len(self.fits))

    @property
    def best(self) -> Any:
        """The degree of least validation error. Of those tied within rounding, the lowest."""
        rounding = 1e-20 * self.validation[0] + 1e-26 * self.fits[0].w[0] ** 2
        return np.argmax(self.validation <= self.validation.min(axis=0) + rounding, axis=0)


def errors_by_degree(
    x: ArrayLike, y: ArrayLike, highest: int, *, method: str = "K folds", K: int = 5, seed: int = 0
) -> Errors:
    """What `cross_validate` gives for polynomials of each degree, in about the time of two fits.

    Args:
        x: A number for each example.
        y: A number for each example, or a row of numbers.
        highest: The highest degree to try. The degrees stop short of it if the rows left in some
            training set cannot fix such a polynomial.
        method: "K folds", "leave-one-out", or "one split", which holds out `folds(N, 2,
            seed=seed)[1]`.
        K: The number of folds, for "K folds".
        seed: The same seed gives the same folds.

    Returns:
        The `Errors` in training and in validation, and the `best` degree.

    Examples:
        >>> import numpy as np
        >>> from lecturelib import validation
        >>> x = np.arange(20)
        >>> validation.errors_by_degree(x, x**2 - 9 * x, highest=6)
        <Errors: degrees 0 to 6, least in validation at 2>
    """
    checks.one_of(method, "method", METHODS)
    x, schema = checks.column(x, "x")
    x, y = _examples(x, y)
    n, span = len(x), span_of(x)
    q = min(checks.whole(highest, "highest") + 1, len(np.unique(x)))
    A, Y = legendre(x, span, q - 1), y.reshape(n, -1)

    def compressed(rows: Any) -> Floats:
        """A few rows on which every polynomial has the same sum of squared errors as on these."""
        return qr_triangle(np.hstack([A[rows], Y[rows]]))

    held_out, unseen = np.zeros(n, bool), n
    if method == "leave-one-out":
        training, sums = compressed(slice(None)), _left_out_errors(A, Y)
    else:
        parts = folds(n, K if method == "K folds" else 2, seed=seed)
        blocks = [compressed(rows) for rows in parts]
        training, turns = np.vstack(blocks), range(len(parts))
        if method == "one split":
            held_out[parts[1]] = True
            training, turns, unseen = blocks[0], range(1, 2), len(parts[1])
        by_fold = []
        for i in turns:
            others = np.vstack(blocks[:i] + blocks[i + 1 :])
            by_fold.append(_squared_errors(blocks[i], _fits_by_degree(others, q, n), q))
        count = min(map(len, by_fold))  # of the degrees that every fold could fit
        sums = np.sum([errors[:count] for errors in by_fold], axis=0)

    W = _fits_by_degree(training, q, n)[: len(sums)]
    shape = (len(W), *y.shape[1:])
    seen = (_squared_errors(training, W, q) / np.sum(~held_out)).reshape(shape)
    fits = tuple(
        PolynomialFit(w[: d + 1].reshape(d + 1, *y.shape[1:]), span, np.sqrt(seen[d]), schema)
        for d, w in enumerate(W)
    )
    return Errors(seen, (sums[: len(W)] / unseen).reshape(shape), fits, held_out)


def errors_by_dataset(
    x: ArrayLike, Y: ArrayLike, highest: int, *, method: str = "K folds", K: int = 5, seed: int = 0
) -> tuple[Floats, Floats]:
    """The errors of `errors_by_degree` for many datasets, each with its own deal of the folds.

    Datasets that share one deal share its luck, which no number of them can average away.

    Args:
        x: The inputs, which the datasets share.
        Y: A column of outputs for each dataset.
        highest: The highest degree to try.
        method: "K folds", "leave-one-out" or "one split".
        K: The number of folds, for "K folds".
        seed: Of M datasets, number i is dealt with the seed `seed * M + i`.

    Returns:
        The training errors and the validation errors. Each has a row for each degree, and a column
        for each dataset.

    Examples:
        >>> import numpy as np
        >>> from lecturelib import validation
        >>> Y = np.random.default_rng(0).standard_normal((20, 50))
        >>> training, held_out = validation.errors_by_dataset(range(20), Y, highest=3)
        >>> held_out.shape
        (4, 50)
    """
    checks.one_of(method, "method", METHODS)
    x, Y = _examples(checks.vector(x, "x"), checks.matrix(Y, "Y"))
    (n, M), q = Y.shape, checks.whole(highest, "highest") + 1
    K = {"one split": 2, "leave-one-out": n}.get(method, checks.whole(K, "K", 1))
    if q > len(np.unique(x)) - len(folds(n, K)[0]):
        raise NoAnswer(f"Too few different x are left to fit degree {highest}. Lower it.")
    if method == "leave-one-out":  # there is nothing to deal
        errors = errors_by_degree(x, Y, highest, method=method)
        return errors.training, errors.validation

    A = np.broadcast_to(legendre(x, span_of(x), q - 1), (M, n, q))
    tables = np.concatenate([A, Y.T[:, :, None]], axis=2)  # [A, y] for each dataset
    deals = [folds(n, K, seed=seed * M + i) for i in range(M)]
    blocks = [tables[np.arange(M)[:, None], np.array(rows)] for rows in zip(*deals, strict=True)]
    if method == "one split":
        first, second = blocks
        return _misses(first, first).mean(axis=1).T, _misses(first, second).mean(axis=1).T
    others = (np.hstack(blocks[:i] + blocks[i + 1 :]) for i in range(K))
    held_out = np.hstack([_misses(rest, held) for rest, held in zip(others, blocks, strict=True)])
    return _misses(tables, tables).mean(axis=1).T, held_out.mean(axis=1).T


def _misses(fitted: Floats, judged: Floats) -> Floats:
    """Squared errors (dataset, row, degree) on rows of [A, y], of the fits to other such rows."""
    q = fitted.shape[2] - 1
    R = qr_triangle(fitted)[:, :q]
    # Each column of R⁻¹ is the polynomial that the next degree adds to the fit.
    added = judged[:, :, :q] @ np.linalg.inv(R[:, :, :q]) * R[:, None, :, q]
    return (judged[:, :, q:] - added.cumsum(axis=2)) ** 2


def _fits_by_degree(table: Floats, q: int, n: int) -> Floats:
    """Coefficients (degree, q, output) from rows of [A, Y], for each degree that they can fix."""
    R = qr_triangle(table)
    count = _usable_columns(R, min(q, len(R)), n)
    # A lower degree uses the first columns of A, whose R is the corner of this one.
    inverse = np.linalg.inv(R[:count, :count])
    W = np.zeros((count, q, table.shape[1] - q))
    W[:, :count] = np.cumsum(inverse.T[:, :, None] * R[:count, None, q:], axis=0)
    return W


def _usable_columns(R: Floats, count: int, n: int) -> int:
    """How many of the first `count` columns are independent, beyond rounding."""
    while is_singular(R[:count, :count], n):
        count -= 1
    return count


def _squared_errors(table: Floats, W: Floats, q: int) -> Floats:
    """Each degree's sum of squared errors on rows of [A, Y], where A has `q` columns."""
    return np.sum((table[:, q:] - table[:, :q] @ W) ** 2, axis=1)


def _left_out_errors(A: Floats, Y: Floats) -> Floats:
    """Leaving an example out divides its residual by 1 − h, where h is its leverage."""
    n, q = A.shape
    Q, R = np.linalg.qr(A)
    Q = Q[:, : _usable_columns(R, q, n)]
    # Where h is nearly 1, 1 − h has few digits left, so those examples are refitted below.
    extreme = np.einsum("ij,ij->i", Q, Q) > 1 - 1e-6
    sums, residuals, one_less_h = [], Y.copy(), np.ones(n)
    for column in Q.T:
        residuals -= np.outer(column, column @ residuals)
        one_less_h -= column**2
        sums.append(np.sum((residuals[~extreme] / one_less_h[~extreme, None]) ** 2, axis=0))
    total = np.array(sums)
    if extreme.any():
        rest = qr_triangle(np.hstack([A[~extreme], Y[~extreme]]))
        rows = np.hstack([A[extreme], Y[extreme]])
        for i in range(len(rows)):
            others = np.vstack([rest, np.delete(rows, i, axis=0)])
            W = _fits_by_degree(others, q, n)[: len(total)]
            total = total[: len(W)] + _squared_errors(rows[i : i + 1], W, q)
    return total


def _examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    X, y = checks.numbers(X, "X"), checks.outputs(y)
    checks.same_length(X=checks.matrix(X), y=y)
    if len(y) < 2:
        raise NoAnswer("With one example held out, none is left to fit. Give at least two.")
    return X, y


def _splits(parts: Any, X: Floats, y: Floats) -> Iterator[tuple[Ints, Ints]]:
    """The rows to fit and the rows to hold out, for each turn."""
    n = len(y)
    if hasattr(parts, "get_n_splits"):
        parts = parts.split(X, y)
    elif isinstance(parts, str) or not np.iterable(parts):
        parts = folds(n, checks.whole(parts, "The number of parts", 2))
    turns, singles = 0, set()
    for part in parts:
        if isinstance(part, tuple | list) and len(part) == 2 and all(map(np.iterable, part)):
            training, held_out = _rows(part[0], n), _rows(part[1], n)
            if np.isin(held_out, training).any():
                raise NoAnswer("A split fits a row that it also holds out. Keep the two apart.")
        else:
            held_out = np.unique(_rows(part, n))
            training = np.delete(np.arange(n), held_out)
        if not (len(training) and len(held_out)):
            raise NoAnswer("A part must hold some of the rows, and leave some to fit. Use folds.")
        if not np.iterable(part):
            if held_out[0] in singles:
                raise NoAnswer("parts looks like each row's group. List each group's rows instead.")
            singles.add(held_out[0])
        turns += 1
        yield training, held_out
    if not turns:
        raise NoAnswer(
            "Nothing is held out. Give the parts, such as 5 or folds(len(y), 5). "
            "What a splitter's .split returns can be used only once."
        )


def _rows(part: Any, n: int) -> Ints:
    try:
        return np.arange(n)[np.asarray(part)].ravel()
    except (IndexError, ValueError):
        raise NoAnswer(f"A part must list row numbers from 0 to {n - 1}. Use folds.") from None


def _fitted(fit: Fit, X: Floats, y: Floats) -> Any:
    model = fit(X, y) if callable(fit) else None
    if not hasattr(model, "predict"):
        raise NoAnswer(
            "fit(X, y) must return something with .predict. Give a function such as "
            "regression.fit_linear, or a scikit-learn model's .fit."
        )
    return model


def _predicted(model: Any, X: Floats, shape: tuple[int, ...]) -> Floats:
    predictions = checks.numbers(model.predict(X), "the predictions")
    if predictions.size != np.prod(shape):
        raise NoAnswer(
            f"The predictions have shape {predictions.shape}, and the held-out y has {shape}. "
            "Give a fit that predicts each y once."
        )
    return predictions.reshape(shape)


def _errors(model: Any, y: Floats, predictions: Floats) -> Floats:
    """y − prediction, where y becomes ±1 for a classifier that answers ±1 whatever its labels."""
    schema = getattr(model, "_schema", None)
    positive = schema.positive if isinstance(schema, Schema) else None
    if positive is None and np.isin(y, (0, 1)).all() and np.isin(predictions, (-1, 1)).all():
        positive = 1 if predictions.min() < 0 else None  # the reader's own, or else it answers 0/1
    return (y if positive is None else np.where(y == positive, 1, -1)) - predictions
