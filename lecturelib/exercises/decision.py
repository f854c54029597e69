"""The exercises of notebook 04."""

import numpy as np
from scipy.special import expit, logit

from lecturelib import decision, roc
from lecturelib.exercises._kinds import Exercise, Function, Number, Setting

__all__: list[str] = []


def _costs(prior: float = 0.2, loss_fp: float = 1, loss_fn: float = 5) -> np.ndarray:
    p_edge, p_non_edge = [0.1, 0.3, 0.6], [0.7, 0.2, 0.1]
    return np.array(decision.verdict_costs(p_edge, p_non_edge, prior, loss_fp, loss_fn))


def _least(**changes: float) -> float:
    return float(_costs(**changes).min(axis=0).sum())


def _posterior(log_ratio: float, prior: float) -> float:
    return float(expit(log_ratio + logit(prior)))


def _decide(p: float, loss_fp: float, loss_fn: float) -> int:
    return 1 if (1 - p) * loss_fp < p * loss_fn else -1


def _assumed_prior_fault(assumed: float) -> str | None:
    model, loss_fn = roc.Binormal(1.5), 3
    T = decision.minimax_threshold(model, 1, loss_fn)
    hardest = float(expit(-model.log_ratio(T) - np.log(loss_fn)))
    if not 0 < assumed < 1:
        return "A prior is a probability. Give a number between 0 and 1."
    if abs(assumed - hardest) <= 0.015:
        return None
    for diagnosis, wrong in {
        "One half is the hardest prior only when the two losses are equal.": 0.5,
        "That makes T* = 0, so both error rates are equal. But a miss costs more.": 0.25,
        "That is the minimax rule's threshold on x. Which prior leads to it?": T,
    }.items():
        if abs(assumed - wrong) <= 0.01:
            return diagnosis
    if assumed < hardest:
        return "Your line rises to the right: its worst case is all edges. Assume more edges."
    return "Your line falls to the right: its worst case is no edges. Assume fewer edges."


EXERCISES: dict[str, Exercise] = {
    "bayes_risk": Number(
        _least(),
        {
            "That is the Bayes risk for equal losses. Here a miss costs 5.": _least(loss_fn=1),
            "The two losses are swapped. Saying −1 risks a miss.": _least(loss_fp=5, loss_fn=1),
            "That is for a prior of one half. Here edges are rarer.": _least(prior=0.5),
            "The prior is missing. Weigh each likelihood by it.": 2 * _least(prior=0.5),
            "That is the worst rule's risk. Take the cheaper verdict at each x.": (
                float(_costs().max(axis=0).sum())
            ),
        },
        "Three comparisons were enough to beat all eight rules.",
    ),
    "posterior": Function(
        _posterior,
        [(0, 0.5), (0, 0.2), (1, 0.5), (1.6, 0.06), (-2, 0.9)],
        {
            "The prior is missing: yours is right only when it is one half.": (
                lambda log_ratio, prior: _posterior(log_ratio, 0.5)
            ),
            "That is P(y = −1 | x). Check the sign in the exponential.": (
                lambda log_ratio, prior: 1 - _posterior(log_ratio, prior)
            ),
            "The prior is the wrong way up: it is P(y = +1).": (
                lambda log_ratio, prior: _posterior(log_ratio, 1 - prior)
            ),
            "Those are the odds. A probability is odds / (1 + odds).": (
                lambda log_ratio, prior: np.exp(log_ratio) * prior / (1 - prior)
            ),
            "Those are the log odds. Turn them into odds, and then into a probability.": (
                lambda log_ratio, prior: log_ratio + logit(prior)
            ),
            "The prior enters as odds, π / (1 − π). Yours has π alone.": (
                lambda log_ratio, prior: expit(log_ratio + np.log(prior))
            ),
            "Yours can pass 1. Divide it by its sum with the same term for y = −1, 1 − π.": (
                lambda log_ratio, prior: np.exp(log_ratio) * prior
            ),
            "Λ is the logarithm of the ratio. Take its exponential first.": (
                lambda log_ratio, prior: log_ratio * prior / (log_ratio * prior + 1 - prior)
            ),
        },
        "Try posterior(1.6, 0.06): even a very strong gradient is probably not a depth edge.",
    ),
    "decide": Function(
        _decide,
        [(0.7, 1, 1), (0.3, 1, 1), (0.5, 1, 1), (0.2, 1, 9), (0.8, 9, 1), (0.4, 1, 2), (0.6, 1, 2)],
        {
            "Yours picks the more probable label, and ignores the losses.": (
                lambda p, loss_fp, loss_fn: _decide(p, 1, 1)
            ),
            "The two losses are swapped. Saying +1 risks a false alarm.": (
                lambda p, loss_fp, loss_fn: _decide(p, loss_fn, loss_fp)
            ),
            "A tie goes to +1 in yours. It should go to −1.": (
                lambda p, loss_fp, loss_fn: -_decide(1 - p, loss_fn, loss_fp)
            ),
            "A tie gives 0 in yours, which is no verdict. It should go to −1.": (
                lambda p, loss_fp, loss_fn: np.sign(p * loss_fn - (1 - p) * loss_fp)
            ),
            "Yours takes the dearer verdict. Saying +1 is wrong with probability 1 − p.": (
                lambda p, loss_fp, loss_fn: _decide(1 - p, loss_fn, loss_fp)
            ),
            "Your two verdicts are the wrong way round. Say +1 when that is cheaper.": (
                lambda p, loss_fp, loss_fn: -_decide(p, loss_fp, loss_fn)
            ),
            "The ratio of the losses is a threshold on the odds p / (1 − p), not on p.": (
                lambda p, loss_fp, loss_fn: 1 if p > loss_fp / loss_fn else -1
            ),
            "Yours gives True and False, or 1 and 0. The verdicts are +1 and −1.": (
                lambda p, loss_fp, loss_fn: _decide(p, loss_fp, loss_fn) == 1
            ),
        },
        "It needed neither a likelihood nor a prior: P(y | x) and the losses are enough.",
    ),
    "hardest_prior": Setting(
        ["the assumed prior"],
        _assumed_prior_fault,
        "Your line is level, and touches the arch at its top: no prior has a higher Bayes risk.",
    ),
}
