"""Least squares, over and over. Importing `scipy.optimize` would cost a page of the site 100 MB."""

from collections.abc import Callable

import numpy as np

from lecturelib._numerics.checks import Floats
from lecturelib._numerics.least_squares import qr_triangle

NUDGE = 1e-7  # of a parameter, to see how the residuals follow it


def gauss_newton(residuals: Callable[[Floats], Floats], start: Floats) -> Floats | None:
    """The parameters with the least squared residuals near `start`. None if it does not settle."""
    here, misses = start, residuals(start)
    for _ in range(200):
        nudges = NUDGE * np.maximum(np.abs(here), 1)
        slopes = np.transpose([residuals(here + one) - misses for one in np.diag(nudges)]) / nudges
        step = np.linalg.lstsq(slopes, -misses)[0]
        if np.sum((slopes @ step) ** 2) <= 1e-10 * (misses @ misses):  # it has nothing to gain
            return here
        for share in 0.5 ** np.arange(30):
            there = residuals(here + share * step)
            if there @ there < misses @ misses:
                break
        else:
            return here  # as near as rounding allows
        here, misses = here + share * step, there
    return None


def non_negative(A: Floats, b: Floats) -> Floats:
    """The x ≥ 0 with the least |Ax − b|, by Lawson and Hanson's method. Entries are about 1."""
    x, misses = np.zeros(A.shape[1]), b
    while True:
        gains = np.where(x > 0, 0, misses @ A)
        if gains.max() <= 1e-15 or np.count_nonzero(x) == len(b):
            return x
        better = _with_column(A, b, x, int(gains.argmax()))
        fewer = b - A[:, better > 0] @ better[better > 0]
        if fewer @ fewer >= misses @ misses:  # the gain was only rounding
            return x
        x, misses = better, fewer


def _with_column(A: Floats, b: Floats, x: Floats, new: int) -> Floats:
    """Move towards the best mix of x's columns and a new one, dropping each that reaches 0."""
    x, used = x.copy(), np.append(np.flatnonzero(x), new)
    while True:
        R = qr_triangle(np.column_stack([A[:, used], b]))[: len(used)]
        if not R.diagonal().all():  # the new column is a mix of the others
            return x
        best, now = np.linalg.solve(R[:, :-1], R[:, -1]), x[used]
        if not (falling := np.flatnonzero(best < 0)).size:
            x[used] = best
            return x
        shares = now[falling] / (now - best)[falling]
        x[used] = (now + shares.min() * (best - now)).clip(0)
        x[used[falling[shares.argmin()]]] = 0
        used = used[x[used] > 0]
