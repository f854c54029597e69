"""Bayes decision theory for two classes. Right answers cost nothing."""

import numpy as np
from numpy.typing import ArrayLike

from lecturelib import _inputs
from lecturelib._inputs import Floats, NoAnswer

__all__ = ["bayes_threshold", "risk"]


def risk(
    fpr: ArrayLike, tpr: ArrayLike, prior: float, loss_fp: float = 1, loss_fn: float = 1
) -> Floats:
    """The expected loss of a rule with these rates, where `prior` is P(y = +1)."""
    for name, rate in (("fpr", fpr), ("tpr", tpr), ("prior", prior)):
        _inputs.within(rate, name, 0, 1)
    _inputs.within(loss_fp, "loss_fp", 0)
    _inputs.within(loss_fn, "loss_fn", 0)
    return (1 - prior) * loss_fp * np.asarray(fpr) + prior * loss_fn * (1 - np.asarray(tpr))


def bayes_threshold(prior: float, loss_fp: float = 1, loss_fn: float = 1) -> float:
    """T*: the rule of least risk says +1 where the log-likelihood ratio is above it."""
    if not 0 < prior < 1:
        raise NoAnswer(f"A prior of {prior} leaves no choice. Give one strictly between 0 and 1.")
    _inputs.above_zero(loss_fp, "loss_fp")
    _inputs.above_zero(loss_fn, "loss_fn")
    return float(np.log((1 - prior) * loss_fp / (prior * loss_fn)))
