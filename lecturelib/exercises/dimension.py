"""The exercises of notebook 02."""

from collections.abc import Callable
from itertools import count

import numpy as np

from lecturelib import dimension
from lecturelib.exercises._kinds import Exercise, Function, Number, Setting

__all__: list[str] = []


def _gaussian_parameters(d: int) -> int:
    return dimension.parameter_counts(d, 1)["Gaussian"]


def _budget_fault(d: float) -> str | None:
    N, k, B = 100_000, 5, 4

    def largest(bill: Callable[[int], int]) -> int:
        return next(d for d in count(1) if bill(d + 1) > N)

    best = largest(lambda d: k * B**d)
    if d == best:
        return None
    if d < 1 or d != int(d):
        return "A dimension is a whole number, 1 or more. Round down to one that you can afford."
    for diagnosis, bill in {
        "That allows one example per cell. You want k = 5 in each.": lambda d: B**d,
        "That is for the lab's starting B = 10. Set B to 4.": lambda d: k * 10**d,
        "That counts d to the power B cells. There are B to the power d.": lambda d: k * d**B,
        "That counts B × d cells. Each new axis multiplies them by B.": lambda d: k * B * d,
        "That is what a Gaussian could afford. A histogram costs far more.": (
            lambda d: k * _gaussian_parameters(d)
        ),
    }.items():
        if d == largest(bill):
            return diagnosis
    if d < best:
        return f"That needs only {k * B ** int(d):,} examples, so you can afford more dimensions."
    return f"That needs more than your {N:,} examples. Try fewer dimensions."


EXERCISES: dict[str, Exercise] = {
    "half_peel": Number(
        1 - 0.5 ** (1 / 100),
        {
            "That uses dε, which holds only while it is far below 1. Use the exact share.": (
                0.5 / 100
            ),
            "That is the radius of what is left. The peel is 1 minus that.": 0.5 ** (1 / 100),
            "That is right for d = 1 only. Volume grows as the radius to the power d.": 0.5,
            "That is 1/d, a rough guide: such a peel holds 63%. Solve for exactly half.": 0.01,
        },
        "Half of the volume lies in the outer 0.7% of the radius.",
        tolerance=0.02,  # so that 0.007 is right
    ),
    "two_points": Number(
        np.sqrt(2 * 5000),
        {
            "That is each point's distance from the centre. Both points vary.": np.sqrt(5000),
            "That puts them on opposite sides. Variances add, and standard deviations do not.": (
                2 * np.sqrt(5000)
            ),
            "That is the squared distance. Take its root.": 2 * 5000,
            "Their difference averages 0 in each coordinate, but its square does not.": 0,
            "That is the typical gap in one coordinate. All 5,000 of them add to it.": np.sqrt(2),
        },
        "Nearly every pair is that far apart, so even a point's nearest neighbour is not near.",
    ),
    "parameters": Function(
        _gaussian_parameters,
        [(1,), (2,), (3,), (10,), (100,)],
        {
            "You are d short. Count the means, and the variances on the diagonal too.": (
                lambda d: d * (d + 1) // 2
            ),
            "You count each covariance twice. The matrix is symmetric.": lambda d: d + d**2,
            "That is every entry of the matrix. It is symmetric, and the means count too.": (
                lambda d: d**2
            ),
            "You have the means and the variances. Each pair of axes also has a covariance.": (
                lambda d: 2 * d
            ),
            "That is a round Gaussian, with one σ. Any shape needs a whole matrix.": lambda d: (
                d + 1
            ),
            "You count only the pairs of axes. Add the means and the variances.": (
                lambda d: d * (d - 1) // 2
            ),
        },
        "Doubling a large d makes the bill four times as large.",
    ),
    "budget": Setting(
        ["d"],
        _budget_fault,
        "On the same budget a Gaussian could have 198 dimensions, and a hyperplane 19,999.",
    ),
}
