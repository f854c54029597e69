"""Volumes, Gaussians and counts in d dimensions, in forms that stay right when d is huge.

Examples:
    >>> from lecturelib import dimension
    >>> print(dimension.shell_fraction(d=100, eps=0.05).round(3))
    0.994
    >>> dimension.parameter_counts(d=10, B=5)
    {'hyperplane': 11, 'Gaussian': 65, 'histogram': 9765625}
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import Floats, NoAnswer
from lecturelib._numerics.special import log_gamma, log_power

__all__ = [
    "LADDER",
    "Components",
    "distances_by_dimension",
    "log_ball_volume",
    "occupied_cells",
    "parameter_counts",
    "principal_components",
    "radius_density",
    "shell_fraction",
]

# Round dimensions, about evenly spread in the logarithm.
LADDER: tuple[int, ...] = (*range(1, 11), 12, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700)
LADDER += (1000, 1500, 2000, 3000, 5000, 7000, 10_000)


def shell_fraction(d: ArrayLike, eps: ArrayLike) -> Floats:
    """The fraction of the unit ball's volume within `eps` of its surface: 1 − (1 − eps)^d.

    Args:
        d: The number of dimensions, or an array of them.
        eps: The shell's thickness, from 0 to 1, or an array of them.

    Returns:
        Each fraction, from 0 to 1.

    Examples:
        >>> from lecturelib import dimension
        >>> dimension.shell_fraction([1, 3, 100], eps=0.05).round(3).tolist()
        [0.05, 0.143, 0.994]
    """
    d, eps = checks.within(d, "d", 1), checks.within(eps, "eps", 0, 1)
    with np.errstate(divide="ignore"):  # eps = 1 is the whole ball
        return -np.expm1(d * np.log1p(-eps))  # the direct form loses its digits for tiny eps


def log_ball_volume(d: ArrayLike) -> Floats:
    """The log of the unit ball's volume, π^(d/2) / Γ(d/2 + 1), which itself underflows.

    Args:
        d: The number of dimensions, or an array of them.

    Returns:
        The natural logarithm of each volume.

    Examples:
        >>> import numpy as np
        >>> from lecturelib import dimension
        >>> np.exp(dimension.log_ball_volume([2, 5, 20])).round(3).tolist()
        [3.142, 5.264, 0.026]
    """
    d = checks.within(d, "d", 0)
    return d / 2 * np.log(np.pi) - log_gamma(d / 2 + 1)


def radius_density(r: ArrayLike, d: ArrayLike, sigma: float = 1) -> Floats:
    """The chi law: the density of the distance r of a round Gaussian's points from its centre.

    Args:
        r: A distance from the centre, or an array of them.
        d: The number of dimensions, or an array of them.
        sigma: The Gaussian's standard deviation along each axis.

    Returns:
        The density at each distance. It peaks at sigma × √(d − 1).

    Examples:
        >>> from lecturelib import dimension
        >>> dimension.radius_density([1, 9, 10], d=100).round(3).tolist()
        [0.0, 0.222, 0.563]
    """
    checks.above_zero(sigma, "sigma")
    z, d = checks.within(r, "r", 0) / sigma, checks.within(d, "d", 1)
    log_constant = (1 - d / 2) * np.log(2) - log_gamma(d / 2)
    # Each factor overflows alone.
    return np.exp(log_constant + log_power(z, d - 1) - z**2 / 2) / sigma


def distances_by_dimension(X: ArrayLike, point: ArrayLike) -> Floats:
    """How far each row of `X` is from `point`, in the first 1, 2, 3, … coordinates.

    Args:
        X: A row for each example.
        point: One number for each column of `X`.

    Returns:
        An array in the shape of `X`. Column d − 1 has the distances in the first d coordinates.

    Examples:
        >>> from lecturelib import dimension
        >>> dimension.distances_by_dimension([[3, 4, 12], [0, 0, 1]], point=[0, 0, 0]).tolist()
        [[3.0, 5.0, 13.0], [0.0, 0.0, 1.0]]
    """
    point = checks.vector(point, "point")
    X = checks.matrix(X)
    checks.width(X, "X", len(point), "the coordinates that the point has")
    squares = X - point
    squares **= 2  # in place, here and below, since a table of pictures is large
    np.cumsum(squares, axis=1, out=squares)
    return np.sqrt(squares, out=squares)


def parameter_counts(d: int, B: int) -> dict[str, int]:
    """How many numbers each of three models must learn.

    Args:
        d: The number of dimensions.
        B: The histogram's number of bins along each axis.

    Returns:
        The exact counts for a hyperplane, for one Gaussian's mean and covariance, and for a
        histogram's cells.

    Examples:
        >>> from lecturelib import dimension
        >>> dimension.parameter_counts(d=3, B=10)
        {'hyperplane': 4, 'Gaussian': 9, 'histogram': 1000}
    """
    d, B = checks.whole(d, "d", 1), checks.whole(B, "B", 1)
    return {"hyperplane": d + 1, "Gaussian": d + d * (d + 1) // 2, "histogram": B**d}


def occupied_cells(cells: int, N: int) -> float:
    """The expected number of equally likely cells that `N` examples reach.

    Args:
        cells: The number of cells, which may be far beyond the range of a float.
        N: The number of examples.

    Returns:
        cells × (1 − (1 − 1/cells)^N). The other cells are empty.

    Examples:
        >>> from lecturelib import dimension
        >>> round(dimension.occupied_cells(cells=100, N=100), 1)
        63.4
    """
    cells, N = checks.whole(cells, "cells", 1), checks.whole(N, "N", 0)
    if N == 0 or cells > N * 2**53:  # to a float's precision, no two examples share a cell
        return float(N)
    return float(cells * shell_fraction(N, 1 / cells))  # 1 − (1 − 1/cells)^N, with its digits


class Components(NamedTuple):
    """The principal components of some examples, as `principal_components` finds them.

    Attributes:
        mean: The mean example.
        directions: A unit row for each component, from the widest spread to the narrowest. The sign
            of a row is arbitrary.
        variances: The examples' variance along each direction.

    Examples:
        >>> from lecturelib import dimension
        >>> components = dimension.principal_components([[-2, 0], [2, 0], [0, -1], [0, 1]])
        >>> components.lost.round(2).tolist()
        [1.0, 0.2, 0.0]
    """

    mean: Floats
    directions: Floats
    variances: Floats

    @property
    def lost(self) -> Floats:
        """The fraction of the variance that is lost by keeping 0, 1, 2, … components."""
        tails = np.append(np.cumsum(self.variances[::-1])[::-1], 0)
        return tails / (tails[0] or 1)

    def reduced(self, X: ArrayLike, q: int) -> Floats:
        """Each row of `X` as `q` numbers: how far it lies from the mean along each component.

        Args:
            X: A row for each example, with the columns that the components were found from.
            q: The number of components to keep, from 0 to the number of columns.

        Returns:
            A row of `q` numbers for each example.

        Examples:
            >>> from lecturelib import dimension
            >>> components = dimension.principal_components([[-2, 0], [2, 0], [0, -1], [0, 1]])
            >>> abs(components.reduced([[3, 5]], q=1)).tolist()
            [[3.0]]
        """
        X, d = checks.matrix(X), len(self.mean)
        checks.width(X, "X", d, "the columns that the components have")
        return (X - self.mean) @ self.directions[: checks.whole(q, "q", 0, d)].T

    def rebuilt(self, X: ArrayLike, q: int) -> Floats:
        """Each row of `X`, as near as the mean and the first `q` components can come to it.

        Args:
            X: A row for each example, with the columns that the components were found from.
            q: The number of components to keep, from 0 to the number of columns.

        Returns:
            The rebuilt rows, in the shape of `X`.

        Examples:
            >>> from lecturelib import dimension
            >>> components = dimension.principal_components([[0, 0], [1, 1], [2, 2]])
            >>> components.rebuilt([[4, 2]], q=1).round(6).tolist()
            [[3.0, 3.0]]
        """
        reduced = self.reduced(X, q)
        return self.mean + reduced @ self.directions[: reduced.shape[1]]


def principal_components(X: ArrayLike) -> Components:
    """The eigenvectors and eigenvalues of the examples' covariance, with N − 1 as its divisor.

    Args:
        X: A row for each of two or more examples.

    Returns:
        The `Components`, from the widest spread to the narrowest.

    Examples:
        >>> from lecturelib import data, dimension
        >>> variances = dimension.principal_components(data.digits().X).variances
        >>> print((variances[:20].sum() / variances.sum()).round(2))
        0.89
    """
    X = checks.matrix(X)
    if len(X) < 2:
        raise NoAnswer("One example has no spread. Give two or more.")
    variances, directions = np.linalg.eigh(np.atleast_2d(np.cov(X, rowvar=False)))
    return Components(X.mean(axis=0), directions.T[::-1], variances[::-1].clip(0))
