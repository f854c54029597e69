"""Seeded points in many dimensions."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lecturelib._numerics import checks
from lecturelib._numerics.checks import Floats, Ints
from lecturelib._numerics.special import normal_cdf

BLOCK = 100  # coordinates drawn at a time, so that memory does not grow with d


@dataclass(frozen=True, eq=False, repr=False)
class Cloud:
    """Random points in each of several dimensions.

    Attributes:
        radii: For each number of dimensions, the points' distances from the centre.
        first_two: The first two coordinates of the Gaussian points that the cloud was made from.
    """

    radii: dict[int, Floats]
    first_two: Floats

    def shadow(self, d: int) -> Floats:
        """The Gaussian points' first two coordinates.

        Args:
            d: The number of dimensions. If it is 1, the second coordinate is 0.

        Returns:
            An array of shape (n, 2).

        Examples:
            >>> from lecturelib import data
            >>> data.gaussian_cloud([1], 2).shadow(1)[:, 1].any().item()
            False
        """
        return self.first_two * [1, d > 1]

    def flattened(self, d: int) -> Floats:
        """Points in the plane, each in its shadow's direction and at its true distance.

        Args:
            d: One of the cloud's numbers of dimensions.

        Returns:
            An array of shape (n, 2).

        Examples:
            >>> from lecturelib import data
            >>> data.gaussian_cloud([100], 50).flattened(100).shape
            (50, 2)
        """
        shadow = self.shadow(d)
        return shadow * (self.radii[d] / np.hypot(*shadow.T))[:, None]


def gaussian_cloud(dims: Iterable[int], n: int, *, seed: int = 0) -> Cloud:
    """Standard Gaussian points. Every coordinate is drawn, and a smaller d uses the first few.

    Args:
        dims: The numbers of dimensions, such as [2, 10, 100].
        n: The number of points.
        seed: Each whole number gives another random draw.

    Returns:
        A cloud. `.radii[d]` has the points' distances from the centre in d dimensions, and
        `.flattened(d)` lays them in a plane at those distances.

    Examples:
        >>> from lecturelib import data
        >>> cloud = data.gaussian_cloud([2, 100], 1000)
        >>> round(cloud.radii[100].mean())
        10
    """
    dims, n = _checked(dims, n)
    rng = np.random.default_rng(seed)
    first_two = rng.standard_normal((n, 2))
    squares, drawn = np.sum(first_two**2, axis=1), 2
    radii = {}
    for d in dims:
        while drawn < d:
            block = rng.standard_normal((min(BLOCK, d - drawn), n))
            squares, drawn = squares + np.sum(block**2, axis=0), drawn + len(block)
        radii[d] = np.sqrt(squares) if d > 1 else np.abs(first_two[:, 0])
    return Cloud(radii, first_two)


def ball_cloud(dims: Iterable[int], n: int, *, seed: int = 0) -> Cloud:
    """Points spread evenly through the unit ball.

    Each is a Gaussian point in d + 2 dimensions, scaled to length 1 and stripped of two
    coordinates. That owes nothing to the formula for the shell, so each can check the other.

    Args:
        dims: The numbers of dimensions, such as [2, 10, 100].
        n: The number of points.
        seed: Each whole number gives another random draw.

    Returns:
        A cloud. `.radii[d]` has the points' distances from the centre in d dimensions, and
        `.flattened(d)` lays them in a plane at those distances.

    Examples:
        >>> from lecturelib import data
        >>> cloud = data.ball_cloud([2, 100], 1000)
        >>> round(float(cloud.radii[100].mean()), 2)
        0.99
    """
    cloud = gaussian_cloud(dims, n, seed=seed)
    stripped = np.sum(np.random.default_rng([seed, 1]).standard_normal((2, n)) ** 2, axis=0)
    return Cloud({d: r / np.sqrt(r**2 + stripped) for d, r in cloud.radii.items()}, cloud.first_two)


@dataclass(frozen=True, eq=False, repr=False)
class Needle:
    """Two classes that differ in one column alone.

    Attributes:
        X: One row for each example. Only the first column tells the classes apart.
        y: The labels, ±1.
        bayes_error: The least error that any rule can have.
    """

    X: Floats
    y: Ints
    bayes_error: float


def needle_classes(n: int, d: int, *, striped: bool = False, seed: int = 0) -> Needle:
    """Two classes that differ in the first column. All the others are standard Gaussian noise.

    Args:
        n: The number of examples, whose labels alternate.
        d: The number of columns.
        striped: If false, the first column is Gaussian about the label. If true, each class has
            two narrow clumps, and the smaller lies on the other class's side.
        seed: Each whole number gives another random draw.

    Returns:
        `.X` of shape (n, d), the labels ±1 in `.y`, and the least possible error, `.bayes_error`.

    Examples:
        >>> from lecturelib import data
        >>> needle = data.needle_classes(200, 50)
        >>> needle.X.shape, round(needle.bayes_error, 3)
        ((200, 50), 0.159)
    """
    (d,), n = _checked([d], n)
    centres, shares, sd = ([1.5, -0.5], [0.7, 0.3], 0.3) if striped else ([1.0], [1.0], 1.0)
    rng = np.random.default_rng(seed)
    X, y = rng.standard_normal((n, d)), np.resize([1, -1], n)
    X[:, 0] = y * rng.choice(centres, n, p=shares) + sd * X[:, 0]

    cuts = np.linspace(-8, 8, 3201)[:, None]
    # Its mirror image is the other class.
    positive = np.diff(normal_cdf((cuts - centres) / sd) @ shares)
    return Needle(X, y, float(np.minimum(positive, positive[::-1]).sum() / 2))


def hidden_sheet(
    d: int, *, curved: bool = False, noise: float = 0, seed: int = 0
) -> tuple[Floats, Floats]:
    """A sheet of points, turned at random into many dimensions.

    Args:
        d: The number of dimensions, at least 3.
        curved: Whether the sheet is bent into an S.
        noise: The standard deviation of the noise on every coordinate.
        seed: Each whole number gives another random draw.

    Returns:
        (X, frame). `X` is a grid of points, of shape (41, 11, d). The sheet lies in the space of
        the three orthonormal columns of `frame`, so `X @ frame` turns it back.

    Examples:
        >>> from lecturelib import data
        >>> X, frame = data.hidden_sheet(100, curved=True)
        >>> X.shape, (X @ frame).shape
        ((41, 11, 100), (41, 11, 3))
    """
    d = checks.whole(d, "d", 3)
    checks.within(noise, "noise", 0)
    along, across = np.meshgrid(np.linspace(-1, 1, 41), np.linspace(-1, 1, 11), indexing="ij")
    turn = 1.4 * np.pi * along
    bent = [np.sign(turn) * (1 - np.cos(turn)), 1.5 * across, 0.8 * np.sin(turn)]
    sheet = np.stack(bent if curved else [2 * along, 1.5 * across, 0.4 * along], axis=-1)

    rng = np.random.default_rng(seed)
    frame, triangle = np.linalg.qr(rng.standard_normal((d, 3)))
    frame = frame * np.sign(np.diag(triangle))  # libraries differ in the signs that they choose
    return sheet @ frame.T + noise * rng.standard_normal((*along.shape, d)), frame


def _checked(dims: Iterable[int], n: int) -> tuple[list[int], int]:
    return sorted(checks.whole(d, "d", 1) for d in dims), checks.whole(n, "n", 1)
