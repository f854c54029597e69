"""Rosenblatt's perceptron: the rule "say +1 if and only if w·x + w0 > 0", learned from mistakes.

Examples:
    >>> from lecturelib import perceptron
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]  # AND
    >>> learned = perceptron.train(X, y)
    >>> learned.predict(X).tolist()
    [-1, -1, -1, 1]
    >>> learned.updates, round(perceptron.margin(X, y).bound)
    (18, 51)
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import BY_POSITION, Bools, Floats, Ints, NoAnswer, Schema
from lecturelib._numerics.searches import non_negative

__all__ = [
    "History",
    "Margin",
    "Perceptron",
    "corrections",
    "fewest_wrong",
    "history",
    "margin",
    "train",
]


@dataclass(frozen=True, eq=False, repr=False)
class Perceptron:
    """The last weights of a run, as `train` returns them.

    Attributes:
        w: A weight for each column.
        w0: The intercept.
        updates: The number of mistakes that were corrected.
        converged: Whether the weights separate the training examples.

    Examples:
        >>> from lecturelib import perceptron
        >>> learned = perceptron.train([-1, 2], [-1, 1])
        >>> learned.w.tolist(), learned.w0, learned.converged
        ([1.0], -1.0, True)
    """

    w: Floats
    w0: float
    updates: int
    converged: bool
    _schema: Schema = BY_POSITION

    def __repr__(self) -> str:
        count = _count_of_updates(self.updates)
        if self.converged:
            return f"<Perceptron: converged after {count}>"
        return (
            f"<Perceptron: not converged after {count}. "
            "Either no hyperplane separates the classes, or it needs more epochs>"
        )

    def predict(self, X: ArrayLike) -> Ints:
        """The side of the hyperplane that each row is on.

        Args:
            X: A row for each example, with the columns of the fit.

        Returns:
            ±1 for each row. A point on the hyperplane gets −1.

        Examples:
            >>> from lecturelib import perceptron
            >>> perceptron.train([-1, 2], [-1, 1]).predict([0, 1, 2]).tolist()
            [-1, -1, 1]
        """
        X = self._schema.rows(X, len(self.w))
        return np.where(X @ self.w + self.w0 > 0, 1, -1)


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """A whole run. Row k of `weights`, `averaged` and `pocket` is (w, w0) after k updates.

    Attributes:
        weights: The perceptron's own weights.
        averaged: Their mean over every example visited before the next update.
        pocket: The first of the weights so far to make the fewest mistakes.
        rows: For each k, the example that takes `weights[k]` to `weights[k + 1]`.
        converged: Whether the last weights separate the examples.

    Examples:
        >>> from lecturelib import perceptron
        >>> run = perceptron.history([-1, 1], [-1, 1])
        >>> run.rows.tolist(), run.outcome
        ([0, 1], 'It converged after 2 updates.')
    """

    weights: Floats
    averaged: Floats
    pocket: Floats
    rows: Ints
    converged: bool
    _signed: Floats

    def __repr__(self) -> str:
        state = "converged" if self.converged else "not converged"
        return f"<History: {_count_of_updates(self.updates)}, {state}>"

    @property
    def updates(self) -> int:
        """The number of mistakes that were corrected."""
        return len(self.rows)

    @property
    def outcome(self) -> str:
        """A sentence that says why the run ended."""
        if self.converged:
            return f"It converged after {_count_of_updates(self.updates)}."
        y = self._signed[:, -1]
        if margin(y[:, None] * self._signed[:, :-1], y).separable:
            return "The classes are separable, but the epochs ran out first."
        return "The classes are not separable, so the run was stopped."

    def wrong(self, weights: ArrayLike) -> Bools:
        """Which training examples have y(w·x + w0) ≤ 0.

        Args:
            weights: One row (w, w0), or several.

        Returns:
            True for each example that is wrong, with a row for each row of `weights`.

        Examples:
            >>> from lecturelib import perceptron
            >>> run = perceptron.history([-1, 1], [-1, 1])
            >>> run.wrong(run.weights).tolist()
            [[True, True], [False, True], [False, False]]
        """
        weights = checks.numbers(weights, "weights")
        checks.width(weights, "weights", self._signed.shape[1], "w, then w0")
        return _wrong(self._signed, weights)


@dataclass(frozen=True, eq=False)
class Margin:
    """The unit vector (w, w0) whose least y(w·x + w0) is greatest, and that least value, γ.

    If the classes cannot be separated, γ, w and w0 are 0.

    Attributes:
        w: A weight for each column.
        w0: The intercept.
        gamma: The margin γ.
        R: The length of the longest (x, 1), which notebook 06 calls r_max.

    Examples:
        >>> from lecturelib import perceptron
        >>> widest = perceptron.margin([-1, 1], [-1, 1])
        >>> round(widest.gamma, 3), round(widest.R, 3), round(widest.bound, 3)
        (1.0, 1.414, 2.0)
    """

    w: Floats
    w0: float
    gamma: float
    R: float

    @property
    def separable(self) -> bool:
        """Whether some hyperplane separates the classes."""
        return self.gamma > 0

    @property
    def bound(self) -> float:
        """The perceptron makes at most (R/γ)² updates, in any order of the rows."""
        ratio = self.R / self.gamma if self.separable else np.inf
        return ratio * ratio  # a power would raise on overflow


def corrections(signed: Floats, max_epochs: int) -> Iterator[tuple[int, Floats]]:
    """Rosenblatt's algorithm. Row n of `signed` is y(x, 1) for example n.

    Args:
        signed: An array of the examples, each with a 1 appended and multiplied by its label.
        max_epochs: The most passes to make over the examples.

    Yields:
        At each update, the number of examples visited before it, and the new (w, w0).

    Examples:
        >>> import numpy as np
        >>> from lecturelib import perceptron
        >>> signed = np.array([[1, -1], [1, 1]])  # x = −1 has y = −1, and x = 1 has y = +1
        >>> for visited, weights in perceptron.corrections(signed, max_epochs=10):
        ...     print(visited, weights.tolist())
        0 [1.0, -1.0]
        1 [2.0, 0.0]
    """
    weights, zero = np.zeros(signed.shape[1]), _rounding(signed)
    for epoch in range(max_epochs):
        mistakes = 0
        for n, example in enumerate(signed):
            if example.dot(weights) <= zero[n]:  # y(w·x + w0) ≤ 0, to within rounding
                weights = weights + example  # w ← w + y x, and w0 ← w0 + y
                mistakes += 1
                yield epoch * len(signed) + n, weights
        if mistakes == 0:
            return


def train(
    X: ArrayLike, y: ArrayLike, *, positive: object = None, max_epochs: int = 1000
) -> Perceptron:
    """Start from zero, and visit the rows in order until none is wrong or the epochs run out.

    Args:
        X: A row for each example, and a column for each input.
        y: A label for each example, of exactly two classes.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.
        max_epochs: The most passes to make over the examples.

    Returns:
        A `Perceptron` with the last weights, whether or not they separate the classes.

    Examples:
        >>> from lecturelib import perceptron
        >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
        >>> perceptron.train(X, [-1, -1, -1, 1])  # AND
        <Perceptron: converged after 18 updates>
        >>> perceptron.train(X, [-1, 1, 1, -1]).converged  # XOR
        False
    """
    signed, schema = _signed(X, y, positive)
    weights, updates = np.zeros(signed.shape[1]), 0
    for _, corrected in corrections(signed, checks.whole(max_epochs, "max_epochs", 1)):
        weights, updates = corrected, updates + 1
    converged = not _wrong(signed, weights).any()
    return Perceptron(weights[:-1], float(weights[-1]), updates, converged, schema)


def history(
    X: ArrayLike, y: ArrayLike, *, positive: object = None, max_epochs: int = 1000
) -> History:
    """Like `train`, but keep every update and score it on every example: for small data sets.

    Args:
        X: A row for each example, and a column for each input.
        y: A label for each example, of exactly two classes.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.
        max_epochs: The most passes to make over the examples.

    Returns:
        The `History` of the run.

    Examples:
        >>> from lecturelib import perceptron
        >>> perceptron.history([-1, 1], [-1, 1]).weights.tolist()
        [[0.0, 0.0], [1.0, -1.0], [2.0, 0.0]]
    """
    signed, _ = _signed(X, y, positive)
    max_epochs = checks.whole(max_epochs, "max_epochs", 1)
    visits, corrected = zip(*corrections(signed, max_epochs), strict=True)
    weights = np.array([np.zeros(signed.shape[1]), *corrected])
    mistakes = _wrong(signed, weights).sum(axis=1)
    converged = bool(mistakes[-1] == 0)

    epochs = min(visits[-1] // len(signed) + 2, max_epochs) if converged else max_epochs
    ends = np.array([*visits, epochs * len(signed)])[:, None]
    lifetimes = np.diff(ends, axis=0, prepend=0)
    averaged = np.cumsum(lifetimes * weights, axis=0) / np.maximum(ends, 1)

    record = np.append(True, mistakes[1:] < np.minimum.accumulate(mistakes)[:-1])
    pocket = weights[record][np.cumsum(record) - 1]
    return History(weights, averaged, pocket, np.array(visits) % len(signed), converged, signed)


def margin(X: ArrayLike, y: ArrayLike, *, positive: object = None) -> Margin:
    """The widest margin of the examples (x, 1).

    Below a millionth of R, rounding hides the widest. γ is then that of some separating hyperplane.

    Args:
        X: A row for each example, and a column for each input.
        y: A label for each example, of exactly two classes.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        The `Margin`, with its bound on the number of updates.

    Examples:
        >>> from lecturelib import perceptron
        >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
        >>> round(perceptron.margin(X, [-1, -1, -1, 1]).gamma, 3)  # AND
        0.243
        >>> perceptron.margin(X, [-1, 1, 1, -1]).separable  # XOR
        False
    """
    signed, _ = _signed(X, y, positive)
    best = _widest(signed)
    if not best.any():  # perhaps for want of centring and scaling, as with a column of years
        labels = signed[:, -1:]
        inputs = labels * signed[:, :-1]
        centre, spread = inputs.mean(axis=0), np.ptp(inputs, axis=0)
        spread[spread == 0] = 1
        best = _widest(np.hstack([labels * (inputs - centre) / spread, labels]))
        best[:-1] /= spread
        best[-1] -= best[:-1] @ centre
        best /= np.hypot.reduce(best) or 1
    gamma, R = max(0.0, (signed @ best).min()), np.linalg.norm(signed, axis=1).max()
    return Margin(best[:-1], float(best[-1]), float(gamma), float(R))


def fewest_wrong(X: ArrayLike, y: ArrayLike, *, positive: object = None) -> int:
    """The fewest examples that any line gets wrong, for a few hundred points in the plane.

    Args:
        X: A row of two coordinates for each example.
        y: A label for each example, of exactly two classes.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        The number of mistakes that the best line makes.

    Examples:
        >>> from lecturelib import perceptron
        >>> perceptron.fewest_wrong([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1])  # XOR
        1
    """
    X, y, _ = checks.labelled(X, y, positive)
    checks.width(X, "X", 2, "a point in the plane")
    spread = np.ptp(X, axis=0)
    X = (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1)
    points, which = np.unique(X, axis=0, return_inverse=True)  # no line parts equal points
    votes = np.bincount(which.ravel(), y)

    # The points' order along a direction changes only where two of them tie.
    steps = points[:, None] - points
    ties = np.sort(np.arctan2(steps[..., 0], -steps[..., 1]), axis=None)
    gaps = np.diff(ties, append=ties[0] + 2 * np.pi)
    gain = 0
    for angle in (ties + gaps / 2)[gaps > 1e-9]:
        order = np.argsort(points @ [np.cos(angle), np.sin(angle)])
        gain = max(gain, int(votes[order].cumsum().max()))  # from saying +1 up to the best cut
    return int(np.sum(y == 1)) - gain


def _count_of_updates(updates: int) -> str:
    return "1 update" if updates == 1 else f"{updates:,} updates"


def _widest(signed: Floats) -> Floats:
    """The unit vector towards the nearest point of the rows' convex hull, or 0 if that is 0."""
    scaled = signed / np.linalg.norm(signed, axis=1).max()
    system = np.vstack([scaled.T, np.ones(len(signed))])
    shares = non_negative(system, np.append(np.zeros(signed.shape[1]), 1))
    nearest = shares @ scaled / shares.sum()
    length = np.linalg.norm(nearest)
    return np.asarray(nearest / length if length > 1e-6 else np.zeros(len(nearest)))


def _signed(X: ArrayLike, y: ArrayLike, positive: object) -> tuple[Floats, Schema]:
    X, y, schema = checks.labelled(X, y, positive)
    if max(X.max(), -X.min()) > 1e100:
        raise NoAnswer("X has values beyond 1e100, whose products overflow. Rescale its columns.")
    signed = np.ones((len(X), X.shape[1] + 1))
    signed[:, :-1] = X
    signed *= y[:, None]
    return signed, schema


def _rounding(signed: Floats) -> Floats:
    """Each example's allowance for rounding, so that 0.1 + 0.2 − 0.3 lies on the hyperplane."""
    sizes = np.abs(signed)
    return 1e-12 * (sizes @ sizes.max(axis=0))


def _wrong(signed: Floats, weights: Floats) -> Bools:
    return weights @ signed.T <= _rounding(signed)
