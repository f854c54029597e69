"""DeLong's standard error of an AUC, and the paired test of two, which `roc` offers."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import Bools, Floats, NoAnswer
from lecturelib._numerics.special import normal_cdf


@dataclass(frozen=True)
class Comparison:
    """One AUC minus another on the same rows, and how much of that may be luck.

    Attributes:
        difference: The first AUC minus the second.
        standard_error: The standard error of that difference.

    Examples:
        >>> from lecturelib import roc
        >>> round(roc.Comparison(difference=0.04, standard_error=0.02).p_value, 3)
        0.046
    """

    difference: float
    standard_error: float

    @property
    def p_value(self) -> float:
        """The chance of so large a difference, of either sign, if the true AUCs are equal."""
        if self.standard_error == 0:
            return float(self.difference == 0)
        return float(2 * normal_cdf(-abs(self.difference) / self.standard_error))

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """A confidence interval for the difference.

        Args:
            level: The confidence, between 0 and 1.

        Returns:
            (low, high), which leaves out 0 if `p_value` is below 1 − `level`.

        Examples:
            >>> from lecturelib import roc
            >>> low, high = roc.Comparison(0.04, 0.02).interval()
            >>> round(low, 3), round(high, 3)
            (0.001, 0.079)
        """
        return interval(self.difference, self.standard_error, level, least=-1.0)

    def verdict(self, a: str, b: str, level: float = 0.95) -> str:
        """The result in words.

        Args:
            a: The name of the first score.
            b: The name of the second.
            level: The confidence that it takes to call one better, between 0 and 1.

        Returns:
            One sentence, with the p-value.

        Examples:
            >>> from lecturelib import roc
            >>> print(roc.Comparison(0.04, 0.02).verdict("radius", "texture"))
            “radius” beats “texture”, by 0.040 in AUC (p = 0.046).
        """
        low, high = self.interval(level)
        p = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        if low <= 0 <= high:
            return f"These rows cannot tell “{a}” from “{b}” ({p})."
        better, worse = (a, b) if self.difference > 0 else (b, a)
        gap = abs(self.difference)
        size = f"{gap:.3f}" if gap >= 0.001 else "under 0.001"
        return f"“{better}” beats “{worse}”, by {size} in AUC ({p})."


def compare(
    labels: ArrayLike, a: ArrayLike, b: ArrayLike, *, positive: object = None
) -> Comparison:
    """DeLong's paired test of the AUC of the scores `a` minus that of `b`, for the same rows.

    Args:
        labels: A label for each example, of two classes with at least two examples each.
        a: A score for each example.
        b: Another score for each of the same examples.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        A `Comparison`, with the difference and its p-value.

    Examples:
        >>> from lecturelib import roc
        >>> result = roc.compare([0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6], [1, 4, 5, 2, 3, 6])
        >>> round(result.difference, 2), round(result.p_value, 2)
        (0.44, 0.16)
    """
    y, a, b = checks.signs(labels, positive), checks.vector(a, "a"), checks.vector(b, "b")
    checks.same_length(labels=y, a=a, b=b)
    target = y == 1
    # Subtracting row by row cancels the luck that the two scores share.
    gains = _pairs_won(target, a) - _pairs_won(target, b)
    targets, backgrounds = np.count_nonzero(target), np.count_nonzero(~target)
    error = standard_error(gains[target] / backgrounds, gains[~target] / targets)
    return Comparison(float(gains[target].sum() / (targets * backgrounds)), error)


def _pairs_won(target: Bools, scores: Floats) -> Floats:
    """For each row, how many of its pairs with the other class are in order, ties counting half."""
    distinct, rank = np.unique(scores, return_inverse=True)
    targets = np.bincount(rank[target], minlength=len(distinct))
    backgrounds = np.bincount(rank[~target], minlength=len(distinct))
    backgrounds_below = backgrounds.cumsum() - backgrounds / 2
    targets_above = targets.sum() - targets.cumsum() + targets / 2
    return np.where(target, backgrounds_below[rank], targets_above[rank])


def standard_error(of_targets: Floats, of_backgrounds: Floats) -> float:
    """DeLong's: each class adds the variance of the mean of its rows' placements."""
    if min(len(of_targets), len(of_backgrounds)) < 2:
        raise NoAnswer(
            "One class has a single example, which shows nothing of how its scores vary. "
            "Give at least two of each class."
        )
    return float(np.sqrt(sum(v.var(ddof=1) / len(v) for v in (of_targets, of_backgrounds))))


def interval(centre: float, error: float, level: float, least: float) -> tuple[float, float]:
    if np.ndim(level) or not 0 < checks.numbers(level, "level") < 1:
        raise NoAnswer(f"level is {level!r}. Give one number between 0 and 1, such as 0.95.")
    reach = float(-NormalDist().inv_cdf((1 - float(level)) / 2)) * error
    return max(centre - reach, least), min(centre + reach, 1.0)
