"""Ways of going downhill. Each returns its whole path, so that it can be replayed."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lecturelib import _inputs
from lecturelib._inputs import Floats, NoAnswer

__all__ = ["steepest"]

FAR = 1e100  # beyond this, a square is about to overflow


def steepest(
    gradient: Callable[[Floats], ArrayLike], start: ArrayLike, zeta: float, steps: int
) -> Floats:
    """The path of w ← w − ζ ∇E(w): `steps` + 1 rows, with `start` first."""
    _inputs.above_zero(zeta, "The learning rate ζ")
    _inputs.within(steps, "steps", 0)
    w = _inputs.numbers(start, "start")
    path = [w]
    for _ in range(steps):
        w = w - zeta * np.asarray(gradient(w))
        path.append(_in_reach(w))
    return np.array(path)


def _in_reach(w: Floats) -> Floats:
    if not np.abs(w).max() < FAR:
        raise NoAnswer("The descent diverged: its steps grew without limit. Lower the rate ζ.")
    return w
