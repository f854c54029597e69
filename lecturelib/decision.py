"""Bayes decision theory for two classes. Right answers cost nothing.

Examples:
    >>> from lecturelib import decision
    >>> round(decision.bayes_threshold(prior=0.2, loss_fp=1, loss_fn=10), 3)
    -0.916
    >>> print(decision.risk(fpr=0.3, tpr=0.9, prior=0.2, loss_fp=1, loss_fn=10).round(2))
    0.44
"""

import numpy as np
from numpy.typing import ArrayLike

from lecturelib import roc
from lecturelib._numerics import checks
from lecturelib._numerics.checks import Floats, NoAnswer

__all__ = [
    "bayes_threshold",
    "learn_threshold",
    "learn_thresholds",
    "minimax_threshold",
    "risk",
    "verdict_costs",
]


def risk(
    fpr: ArrayLike, tpr: ArrayLike, prior: ArrayLike, loss_fp: float = 1, loss_fn: float = 1
) -> Floats:
    """The expected loss of a rule: (1 − prior) × loss_fp × fpr + prior × loss_fn × (1 − tpr).

    Args:
        fpr: The rule's false positive rate.
        tpr: Its true positive rate.
        prior: P(y = +1).
        loss_fp: The cost of a false positive.
        loss_fn: The cost of a false negative.

    Returns:
        The risk, or an array of risks if a rate or the prior is an array.

    Examples:
        >>> from lecturelib import decision
        >>> decision.risk(fpr=[0, 0.1, 1], tpr=[0, 0.8, 1], prior=0.25).round(3).tolist()
        [0.25, 0.125, 0.75]
    """
    fpr, tpr = checks.within(fpr, "fpr", 0, 1), checks.within(tpr, "tpr", 0, 1)
    prior = checks.within(prior, "prior", 0, 1)
    checks.within(loss_fp, "loss_fp", 0)
    checks.within(loss_fn, "loss_fn", 0)
    return (1 - prior) * loss_fp * fpr + prior * loss_fn * (1 - tpr)


def bayes_threshold(prior: float, loss_fp: float = 1, loss_fn: float = 1) -> float:
    """T*: the rule of least risk says +1 where the log-likelihood ratio is above it.

    Args:
        prior: P(y = +1), strictly between 0 and 1.
        loss_fp: The cost of a false positive, above 0.
        loss_fn: The cost of a false negative, above 0.

    Returns:
        log((1 − prior) × loss_fp / (prior × loss_fn)).

    Examples:
        >>> from lecturelib import decision
        >>> round(decision.bayes_threshold(prior=0.1, loss_fn=5), 3)
        0.588
    """
    if not 0 < prior < 1:
        raise NoAnswer(f"A prior of {prior} leaves no choice. Give one strictly between 0 and 1.")
    checks.above_zero(loss_fp, "loss_fp")
    checks.above_zero(loss_fn, "loss_fn")
    return float(np.log((1 - prior) * loss_fp / (prior * loss_fn)))


def verdict_costs(
    p_target: ArrayLike,
    p_background: ArrayLike,
    prior: float,
    loss_fp: float = 1,
    loss_fn: float = 1,
) -> tuple[Floats, Floats]:
    """What saying +1, and what saying −1, adds to the risk at each value of x.

    The Bayes rule takes the decision that costs less at each value.

    Args:
        p_target: P(x | +1) for each value of x. They sum to 1.
        p_background: P(x | −1) for the same values.
        prior: P(y = +1).
        loss_fp: The cost of a false positive.
        loss_fn: The cost of a false negative.

    Returns:
        Two arrays, the costs of saying +1 and the costs of saying −1.

    Examples:
        >>> from lecturelib import decision
        >>> say_plus, say_minus = decision.verdict_costs([0.2, 0.8], [0.9, 0.1], prior=0.5)
        >>> say_plus.tolist(), say_minus.tolist()
        ([0.45, 0.05], [0.1, 0.4])
        >>> (say_plus < say_minus).tolist()  # where the Bayes rule says +1
        [False, True]
    """
    p_target = _distribution(p_target, "p_target")
    p_background = _distribution(p_background, "p_background")
    checks.same_length(p_target=p_target, p_background=p_background)
    checks.within(prior, "prior", 0, 1)
    checks.within(loss_fp, "loss_fp", 0)
    checks.within(loss_fn, "loss_fn", 0)
    return (1 - prior) * p_background * loss_fp, prior * p_target * loss_fn


def minimax_threshold(model: roc.Binormal, loss_fp: float = 1, loss_fn: float = 1) -> float:
    """The threshold on the score whose worst risk, over all priors, is least.

    It loses as much on a background as on a target, so its risk is the same at every prior.

    Args:
        model: The scores of the two classes.
        loss_fp: The cost of a false positive, above 0.
        loss_fn: The cost of a false negative, above 0.

    Returns:
        The threshold T at which loss_fp × fpr equals loss_fn × (1 − tpr).

    Examples:
        >>> from lecturelib import decision, roc
        >>> round(decision.minimax_threshold(roc.Binormal(d=3)), 3)
        1.5
    """
    from scipy.special import log_ndtr  # here, so that lesson 01's page need not fetch SciPy

    checks.above_zero(loss_fp, "loss_fp")
    checks.above_zero(loss_fn, "loss_fn")

    def imbalance(T: float) -> float:  # in logarithms, since both rates may be tiny
        log_fpr, log_miss = log_ndtr(-T), log_ndtr((T - model.d) / model.spread)
        return float(np.log(loss_fp) + log_fpr - np.log(loss_fn) - log_miss)

    T, step = 0.0, abs(model.d) + 60 * max(1, model.spread)
    while step > 1e-13:  # bisection
        step /= 2
        T += step * np.sign(imbalance(T))
    return float(T)


def learn_threshold(labels: ArrayLike, scores: ArrayLike, *, positive: object = None) -> float:
    """The threshold that makes the fewest mistakes on these examples.

    Args:
        labels: A label for each example, of exactly two classes.
        scores: A number for each example. The higher it is, the likelier +1.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        A threshold midway between two scores. It is +∞ if the best rule never says +1, and −∞ if it
        always does.

    Examples:
        >>> from lecturelib import decision
        >>> decision.learn_threshold([-1, -1, 1], [1, 2, 4])
        3.0
    """
    column = checks.vector(scores, "scores")[:, None]
    return float(learn_thresholds(labels, column, positive=positive)[0])


def learn_thresholds(labels: ArrayLike, scores: ArrayLike, *, positive: object = None) -> Floats:
    """`learn_threshold` for many training sets at once, which all have the same labels.

    Args:
        labels: A label for each example, of exactly two classes.
        scores: A row for each example, and a column for each training set.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        A threshold for each column.

    Examples:
        >>> from lecturelib import decision
        >>> decision.learn_thresholds([-1, -1, 1], [[1, 5], [2, 6], [4, 9]]).tolist()
        [3.0, 7.5]
    """
    y, scores = checks.signs(labels, positive), checks.matrix(scores, "scores")
    checks.same_length(labels=y, scores=scores)
    order, ends = np.argsort(-scores.T), [(0, 0), (1, 1)]
    ranked = np.pad(np.take_along_axis(scores.T, order, 1), ends, constant_values=(np.inf, -np.inf))
    above, below = ranked[:, :-1], ranked[:, 1:]  # each gap between these holds one rule
    gains = np.pad(y[order].cumsum(axis=1), [(0, 0), (1, 0)])  # over never saying +1
    gains[above == below] = -1  # no threshold parts tied scores
    best = (gains == gains.max(axis=1, keepdims=True)).cumsum(axis=1)
    i = (best > best[:, -1:] // 2).argmax(axis=1)  # of several equally good rules, the middle one
    above, below = above[range(len(i)), i], below[range(len(i)), i]
    middle = above / 2 + below / 2
    return np.where((middle < above) | (i == 0), middle, below)  # adjacent floats have no middle


def _distribution(values: ArrayLike, name: str) -> Floats:
    p = checks.vector(values, name)
    checks.within(p, name, 0, 1)
    if not np.isclose(p.sum(), 1):
        raise NoAnswer(f"{name} sums to {p.sum():g}, not 1. Divide it by its sum.")
    return p
