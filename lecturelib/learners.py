"""Ways to learn two classes from (X, y). Each scores the rows of `new`: above 0 says +1.

Examples:
    >>> from lecturelib import data, learners
    >>> X, y = data.two_classes("rings", 200)
    >>> new, truth = data.two_classes("rings", 200, seed=1)
    >>> says_plus = learners.gaussian(X, y, new) > 0
    >>> print((says_plus == (truth == 1)).mean())
    0.995
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import Floats, Ints, NoAnswer
from lecturelib._numerics.least_squares import qr_triangle

__all__ = ["gaussian", "histogram", "hyperplane", "learning_curve", "naive_bayes"]

FLAT = 1e-10  # a direction with less than this fraction of the spread is taken to have none


def histogram(
    X: ArrayLike,
    y: ArrayLike,
    new: ArrayLike,
    edges: ArrayLike = (-1, 0, 1),
    *,
    positive: object = None,
) -> Floats:
    """Cut every axis at `edges`. The training labels in a cell vote, so an empty cell scores 0.

    Args:
        X: A row for each example, and a column for each input.
        y: A label for each example, of exactly two classes.
        new: The rows to score, with the columns of `X`.
        edges: The values at which every axis is cut. A value on an edge is in the cell below it.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        For each row of `new`, its cell's number of +1 labels less its number of −1 labels.

    Examples:
        >>> from lecturelib import learners
        >>> learners.histogram([1, 2, 3, 7], [1, 1, -1, -1], [4, 6, 12], edges=[5, 10]).tolist()
        [1.0, -1.0, 0.0]
    """
    X, y, new = _checked(X, y, new, positive)
    cell = _cell_numbers(np.vstack([X, new]), edges)
    votes = np.bincount(cell[: len(X)], weights=y, minlength=len(cell))
    return votes[cell[len(X) :]].astype(float)


def gaussian(X: ArrayLike, y: ArrayLike, new: ArrayLike, *, positive: object = None) -> Floats:
    """Fit a Gaussian to each class. The score is the log of the odds that they give to +1.

    Args:
        X: A row for each example. Each class needs more rows than there are columns.
        y: A label for each example, of exactly two classes.
        new: The rows to score, with the columns of `X`.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        The log odds for each row of `new`. The prior is each class's fraction of the examples.

    Examples:
        >>> from lecturelib import learners
        >>> learners.gaussian([0, 2, 4, 6], [-1, -1, 1, 1], new=[1, 4]).round(3).tolist()
        [-8.0, 4.0]
    """
    X, y, new = _checked(X, y, new, positive)
    log_prior_odds = np.log(np.sum(y == 1) / np.sum(y == -1))
    return _log_gaussian(X[y == 1], new) - _log_gaussian(X[y == -1], new) + log_prior_odds


def naive_bayes(X: ArrayLike, y: ArrayLike, new: ArrayLike, *, positive: object = None) -> Floats:
    """As `gaussian`, but with independent columns, each of one variance in both classes.

    Args:
        X: A row for each example, and a column for each input.
        y: A label for each example, of exactly two classes.
        new: The rows to score, with the columns of `X`.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        The log odds of +1 for each row of `new`.

    Examples:
        >>> from lecturelib import learners
        >>> X = [[0, 0], [2, 2], [4, 2], [6, 0]]
        >>> learners.naive_bayes(X, [-1, -1, 1, 1], new=[[1, 9], [4, 9]]).round(3).tolist()
        [-8.0, 4.0]
    """
    X, y, new = _checked(X, y, new, positive)
    plus, minus = X[y == 1].mean(axis=0), X[y == -1].mean(axis=0)
    sd = np.std(X - np.where(y[:, None] == 1, plus, minus), axis=0)
    if np.any(sd <= FLAT * _spreads(X)):
        raise NoAnswer("Naive Bayes needs columns that vary within a class. Remove the others.")
    log_prior_odds = np.log(np.sum(y == 1) / np.sum(y == -1))
    return (new - (plus + minus) / 2) @ ((plus - minus) / sd**2) + log_prior_odds


def hyperplane(X: ArrayLike, y: ArrayLike, new: ArrayLike, *, positive: object = None) -> Floats:
    """The score is w·x + w0, with the weights that bring it closest to y in squared error.

    Args:
        X: A row for each example. There must be more rows than columns.
        y: A label for each example, of exactly two classes.
        new: The rows to score, with the columns of `X`.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        w·x + w0 for each row of `new`.

    Examples:
        >>> from lecturelib import learners
        >>> learners.hyperplane([0, 2, 4, 6], [-1, -1, 1, 1], new=[1, 4]).round(3).tolist()
        [-0.8, 0.4]
    """
    X, y, new = _checked(X, y, new, positive)
    centre, unit = X.mean(axis=0), _spreads(X)
    (N, d), R = X.shape, qr_triangle(np.column_stack([(X - centre) / unit, y]))
    if d >= N or np.any(np.abs(R.diagonal()[:d]) <= FLAT * np.sqrt(N)):
        raise NoAnswer(_too_flat("A hyperplane needs", N, d))
    w = np.linalg.solve(R[:d, :d], R[:d, d])
    return (new - centre) / unit @ w + y.mean()


def learning_curve(
    learner: Callable[[Floats, Ints, Floats], ArrayLike],
    samples: Sequence[tuple[ArrayLike, ArrayLike]],
    amounts: Sequence[int],
) -> dict[int, float]:
    """The held-out error after learning from the first N rows, for several N.

    Args:
        learner: A function of (X, y, new) that scores `new`, such as `gaussian`.
        samples: A list of datasets (X, y), with labels of ±1, 0/1 or booleans.
        amounts: The values of N. The rows beyond the largest are held out.

    Returns:
        For each N, the fraction of held-out rows that are wrong, as a mean over the samples. An N
        that is too few for the learner has no entry.

    Examples:
        >>> from lecturelib import learners
        >>> sample = [0, 6, 2, 4, 1, 5], [-1, 1, -1, 1, -1, -1]
        >>> learners.learning_curve(learners.gaussian, [sample], amounts=[2, 4])
        {4: 0.5}
    """
    checked = [checks.labelled(X, y, None)[:2] for X, y in samples]
    most = max((checks.whole(N, "Each amount", 1) for N in amounts), default=0)
    if min((len(y) for _, y in checked), default=0) <= most:
        raise NoAnswer(f"No rows are left to hold out. Give samples of over {most:,} rows.")

    def held_out_error(X: Floats, y: Ints, N: int) -> float:
        says_plus = np.greater(learner(X[:N], y[:N], X[most:]), 0)
        return float(np.mean(says_plus != (y[most:] == 1)))

    errors = {}
    for N in map(int, amounts):
        with suppress(NoAnswer):
            errors[N] = float(np.mean([held_out_error(X, y, N) for X, y in checked]))
    return errors


def _log_gaussian(X: Floats, new: Floats) -> Floats:
    """The log density at `new` of the maximum-likelihood Gaussian of `X`."""
    (N, d), centre = X.shape, X.mean(axis=0)
    root = qr_triangle((X - centre) / np.sqrt(N))  # rootᵀ root is the covariance
    widths = np.abs(np.diag(root))
    if d >= N or np.any(widths <= FLAT * _spreads(X)):
        raise NoAnswer(_too_flat("For its covariance, each class needs", N, d))
    z = np.linalg.solve(root.T, (new - centre).T)
    return -np.sum(z**2, axis=0) / 2 - np.log(widths).sum() - d / 2 * np.log(2 * np.pi)


def _cell_numbers(X: Floats, edges: ArrayLike) -> Ints:
    """Number the occupied cells from 0. There are far too many cells to store them all."""
    edges = checks.vector(edges, "edges")
    bins = np.zeros(X.shape, np.min_scalar_type(len(edges)))
    for edge in edges:
        bins += edge < X
    rows = bins.view(f"V{bins[0].nbytes}").ravel()  # one item per row sorts far quicker than axis=0
    return np.unique(rows, return_inverse=True)[1]


def _spreads(X: Floats) -> Floats:
    """Each column's range. That of a constant column is infinite, so that it counts as flat."""
    spreads = np.ptp(X, axis=0)
    return np.where(spreads > 0, spreads, np.inf)


def _too_flat(who_needs: str, N: int, d: int) -> str:
    if d >= N:
        return f"{who_needs} more examples than dimensions ({d}), and has {N}. Raise N or lower d."
    return f"{who_needs} columns that vary, none of them a mix of the others. Remove such columns."


def _checked(
    X: ArrayLike, y: ArrayLike, new: ArrayLike, positive: object
) -> tuple[Floats, Ints, Floats]:
    X, y, schema = checks.labelled(X, y, positive)
    return X, y, schema.rows(new, X.shape[1], "new")
