"""ROC and precision–recall curves of the rules "say +1 if and only if score > T".

Examples:
    >>> from lecturelib import roc
    >>> curve = roc.curve([1, 1, -1, 1, -1], [0.9, 0.8, 0.6, 0.4, 0.1])
    >>> curve
    <Curve: AUC 0.833, average precision 0.917>
    >>> curve.at(0.5)
    Counts(tp=2, fp=1, fn=1, tn=1)
"""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import Floats, Ints, NoAnswer
from lecturelib._numerics.special import normal_cdf

if TYPE_CHECKING:
    from lecturelib._numerics.delong import Comparison, compare

__all__ = ["Binormal", "Comparison", "Counts", "Curve", "compare", "curve", "precision"]


@dataclass(frozen=True)
class Counts:
    """What one rule does: its true and false positives, and false and true negatives.

    Attributes:
        tp: The targets that it detects.
        fp: The backgrounds that it detects.
        fn: The targets that it misses.
        tn: The backgrounds that it rejects.

    Examples:
        >>> from lecturelib import roc
        >>> counts = roc.Counts(tp=8, fp=12, fn=2, tn=88)
        >>> counts.recall, counts.fpr, counts.precision
        (0.8, 0.12, 0.4)
        >>> round(counts.f1, 3)
        0.533
    """

    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def detections(self) -> int:
        """The number of examples to which the rule says +1."""
        return self.tp + self.fp

    @property
    def tpr(self) -> float:
        """The true positive rate, which is the fraction of targets that are detected."""
        return self.tp / (self.tp + self.fn)

    @property
    def fpr(self) -> float:
        """The false positive rate, which is the fraction of backgrounds that are detected."""
        return self.fp / (self.fp + self.tn)

    @property
    def recall(self) -> float:
        """Another name for `tpr`."""
        return self.tpr

    @property
    def precision(self) -> float:
        """The fraction of detections that are targets. NaN with no detections."""
        return self.tp / self.detections if self.detections else np.nan

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall. It is 0 if no target is detected."""
        return 2 * self.tp / (2 * self.tp + self.fp + self.fn)


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """Every rule that the scores allow, from the strictest, (0, 0), to the loosest, (1, 1).

    `curve` makes one. Each array has an entry for each rule.

    Attributes:
        thresholds: Each distinct score, from the highest down, and then −∞.
        tp: The number of targets above each threshold.
        fp: The number of backgrounds above it.
        tpr: The fraction of the targets that are above it.
        fpr: The fraction of the backgrounds that are above it.
        precision: The fraction of detections that are targets. NaN at first, where there are none.

    Examples:
        >>> from lecturelib import roc
        >>> curve = roc.curve([1, -1, 1], [0.9, 0.6, 0.4])
        >>> curve.thresholds.tolist()
        [0.9, 0.6, 0.4, -inf]
        >>> curve.tp.tolist(), curve.fp.tolist()
        ([0, 1, 1, 2], [0, 0, 1, 1])
    """

    thresholds: Floats
    tp: Ints
    fp: Ints
    tpr: Floats
    fpr: Floats
    precision: Floats

    def __repr__(self) -> str:
        return f"<Curve: AUC {self.auc:.3f}, average precision {self.average_precision:.3f}>"

    @property
    def recall(self) -> Floats:
        """Another name for `tpr`."""
        return self.tpr

    @property
    def auc(self) -> float:
        """The area under the ROC curve, or how often a target outscores a background, ties half."""
        return float(np.trapezoid(self.tpr, self.fpr))

    def auc_interval(self, level: float = 0.95) -> tuple[float, float]:
        """A confidence interval for the AUC, by DeLong's method.

        It is too narrow when few pairs are in the wrong order, and has no width when none is.

        Args:
            level: The confidence, between 0 and 1.

        Returns:
            (low, high), the AUC give or take z standard errors, kept within [0, 1].

        Examples:
            >>> from lecturelib import roc
            >>> curve = roc.curve([0, 0, 1, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6, 7, 8])
            >>> low, high = curve.auc_interval()
            >>> round(low, 2), curve.auc, high
            (0.48, 0.8125, 1.0)
        """
        from lecturelib._numerics import delong

        # A row's placement is the fraction of its pairs with the other class that are in order.
        of_targets = 1 - (self.fpr[1:] + self.fpr[:-1]) / 2  # at each distinct score
        of_backgrounds = (self.tpr[1:] + self.tpr[:-1]) / 2
        error = delong.standard_error(
            np.repeat(of_targets, np.diff(self.tp)), np.repeat(of_backgrounds, np.diff(self.fp))
        )
        return delong.interval(self.auc, error, level, least=0.0)

    @property
    def average_precision(self) -> float:
        """The precision at each gain in recall, weighted by that gain."""
        return float(np.diff(self.recall) @ self.precision[1:])

    def at(self, T: float) -> Counts:
        """The counts of the rule with threshold `T`.

        Args:
            T: The threshold. A score equal to it is not detected.

        Returns:
            The rule's `Counts`.

        Examples:
            >>> from lecturelib import roc
            >>> roc.curve([1, -1, 1], [0.9, 0.6, 0.4]).at(0.6)
            Counts(tp=1, fp=0, fn=1, tn=1)
        """
        if np.ndim(T) or np.asarray(T).dtype.kind not in "biuf" or np.isnan(T):
            raise NoAnswer(f"The threshold is {T!r}. Give one number.")
        i = np.count_nonzero(self.thresholds > T)
        tp, fp = int(self.tp[i]), int(self.fp[i])
        return Counts(tp, fp, fn=int(self.tp[-1]) - tp, tn=int(self.fp[-1]) - fp)


def curve(labels: ArrayLike, scores: ArrayLike, *, positive: object = None) -> Curve:
    """Lower the threshold past each distinct score in turn, and count what lies above it.

    Args:
        labels: A label for each example, of exactly two classes.
        scores: A number for each example. The higher it is, the likelier +1.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        A `Curve`, with the rates of every rule and the areas under them.

    Examples:
        >>> from lecturelib import roc
        >>> curve = roc.curve(["ill", "well", "ill", "well"], [9, 6, 4, 1], positive="ill")
        >>> curve.tpr.tolist()
        [0.0, 0.5, 0.5, 1.0, 1.0]
        >>> curve.auc
        0.75
    """
    y, scores = checks.signs(labels, positive), checks.vector(scores, "scores")
    checks.same_length(labels=y, scores=scores)

    order = np.argsort(-scores)  # the one sort makes this O(N log N)
    y, scores = y[order], scores[order]
    last_of_tie = np.append(scores[1:] != scores[:-1], True)  # tied scores move together
    tp = np.append(0, np.cumsum(y == 1)[last_of_tie])
    fp = np.append(0, np.cumsum(y == -1)[last_of_tie])

    thresholds = np.append(scores[last_of_tie], -np.inf)
    precision = np.append(np.nan, tp[1:] / (tp[1:] + fp[1:]))
    return Curve(thresholds, tp, fp, tpr=tp / tp[-1], fpr=fp / fp[-1], precision=precision)


def precision(tpr: ArrayLike, fpr: ArrayLike, prevalence: ArrayLike) -> Floats:
    """The fraction of detections that are targets, by Bayes' theorem.

    Args:
        tpr: The fraction of targets that are detected.
        fpr: The fraction of backgrounds that are detected.
        prevalence: The fraction of all examples that are targets.

    Returns:
        A share, or an array of them if an argument is an array. NaN with no detections.

    Examples:
        >>> from lecturelib import roc
        >>> print(roc.precision(tpr=0.9, fpr=0.05, prevalence=0.01).round(3))
        0.154
    """
    tpr, fpr = checks.within(tpr, "tpr", 0, 1), checks.within(fpr, "fpr", 0, 1)
    prevalence = checks.within(prevalence, "prevalence", 0, 1)
    hits, false_alarms = prevalence * tpr, (1 - prevalence) * fpr
    with np.errstate(invalid="ignore"):
        return hits / (hits + false_alarms)


@dataclass(frozen=True)
class Binormal:
    """Scores that are N(0, 1) for backgrounds, and N(d, spread²) for targets.

    Args:
        d: The targets' mean score.
        spread: The standard deviation of the targets' scores, above 0.

    Examples:
        >>> from lecturelib import roc
        >>> round(roc.Binormal(d=2).auc, 3)
        0.921
    """

    d: float
    spread: float = 1.0

    def __post_init__(self) -> None:
        checks.numbers(self.d, "d")
        checks.above_zero(self.spread, "spread")

    def log_density(self, x: ArrayLike, y: int) -> Floats:
        """log p(x | y), which stays finite far into the tails.

        Args:
            x: A score, or an array of them.
            y: +1 for the targets, or −1 for the backgrounds.

        Returns:
            The natural logarithm of the density at each score.

        Examples:
            >>> from lecturelib import roc
            >>> print(roc.Binormal(2).log_density(100, y=-1).round(1))
            -5000.9
        """
        mean, sd = (self.d, self.spread) if y == 1 else (0, 1)
        return -(((np.asarray(x, float) - mean) / sd) ** 2) / 2 - np.log(sd * np.sqrt(2 * np.pi))

    def density(self, x: ArrayLike, y: int) -> Floats:
        """p(x | y), the bell curve of one class's scores.

        Args:
            x: A score, or an array of them.
            y: +1 for the targets, or −1 for the backgrounds.

        Returns:
            The density at each score.

        Examples:
            >>> from lecturelib import roc
            >>> roc.Binormal(2).density([0, 2], y=1).round(3).tolist()
            [0.054, 0.399]
        """
        return np.exp(self.log_density(x, y))

    def log_ratio(self, x: ArrayLike) -> Floats:
        """The log-likelihood ratio, log p(x | +1) − log p(x | −1).

        Args:
            x: A score, or an array of them.

        Returns:
            The log ratio at each score. It is above 0 where the targets' density is the higher.

        Examples:
            >>> from lecturelib import roc
            >>> roc.Binormal(2).log_ratio([0, 3]).round(3).tolist()
            [-2.0, 4.0]
        """
        return self.log_density(x, 1) - self.log_density(x, -1)

    def tpr(self, T: ArrayLike) -> Floats:
        """The true positive rate, P(score > T | +1).

        Args:
            T: A threshold, or an array of them.

        Returns:
            The fraction of targets above each threshold.

        Examples:
            >>> from lecturelib import roc
            >>> roc.Binormal(2).tpr([1, 2]).round(3).tolist()
            [0.841, 0.5]
        """
        return normal_cdf((self.d - np.asarray(T, float)) / self.spread)

    def fpr(self, T: ArrayLike) -> Floats:
        """The false positive rate, P(score > T | −1).

        Args:
            T: A threshold, or an array of them.

        Returns:
            The fraction of backgrounds above each threshold.

        Examples:
            >>> from lecturelib import roc
            >>> roc.Binormal(2).fpr([1, 2]).round(3).tolist()
            [0.159, 0.023]
        """
        return normal_cdf(-np.asarray(T, float))  # 1 − Φ(T) would round to 0 in the far tail

    def curve(self) -> tuple[Floats, Floats]:
        """(fpr, tpr) from (0, 0) to (1, 1), with points wherever either rate is changing."""
        z = np.linspace(-7, 7, 141)
        T = np.r_[np.inf, np.sort(np.r_[z, self.d + self.spread * z])[::-1], -np.inf]
        return self.fpr(T), self.tpr(T)

    @property
    def auc(self) -> float:
        """The area under the ROC curve, Φ(d / √(1 + spread²))."""
        return float(normal_cdf(self.d / np.hypot(1, self.spread)))

    def ratio_curve(self) -> tuple[Floats, Floats]:
        """(fpr, tpr) of the rules that threshold the likelihood ratio in place of the score."""
        if self.spread == 1:
            return Binormal(abs(self.d)).curve()
        # The log ratio is a parabola, so its rules are intervals about the vertex.
        vertex, z = self.d / (1 - self.spread**2), np.linspace(-7, 7, 561)
        radii = np.sort(np.abs(np.r_[z, self.d + self.spread * z, vertex, np.inf] - vertex))
        fpr, tpr = (rate(vertex - radii) - rate(vertex + radii) for rate in (self.fpr, self.tpr))
        return (fpr, tpr) if self.spread < 1 else (1 - fpr[::-1], 1 - tpr[::-1])

    @property
    def ratio_auc(self) -> float:
        """The area under `ratio_curve`, to four decimals, or the best two-alternative accuracy."""
        fpr, tpr = self.ratio_curve()
        return float(np.trapezoid(tpr, fpr))


def __getattr__(name: str) -> Any:
    if name in ("Comparison", "compare"):  # only a comparison of models needs them
        return getattr(import_module("lecturelib._numerics.delong"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
