"""Pictures of linear models: a fit with its equations, and a perceptron's plane and updates."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturelib.live import ink
from lecturelib.live.plots.marks import arrow, bars, curves


def residuals(ax: Axes, x: ArrayLike, y: ArrayLike, predicted: ArrayLike, **style: Any) -> None:
    """Examples, each on a stalk from its prediction. The `style` is for the dots."""
    curves(ax, np.c_[x], np.c_[y, predicted], **ink.DATA.line(linewidth=1))
    curves(ax, x, y, **ink.DATA.dots() | style)


def equations(ax: Axes, matrix: ArrayLike, w: ArrayLike, right: ArrayLike, used: ArrayLike) -> None:
    """matrix × w = right, as tiles of numbers. Rows and columns that are not `used` stay empty.

    With d rows, the matrix lies at x = 0 … d − 1, w at d + 1, and the right side at d + 3.
    """
    table, rows = np.column_stack([matrix, w, right]), np.flatnonzero(used)
    d = len(table)
    places = np.r_[:d, d + 1, d + 3]
    x, y = np.meshgrid(places, np.arange(d))
    bars(ax, x.ravel(), 0.92, 0.92, y.ravel() - 0.46, **ink.NOISE.fill(alpha=0.15))
    centred: dict[str, Any] = {"ha": "center", "va": "center"}
    for column in [*rows, d, d + 1]:
        look = ink.FIT if column == d else ink.DATA
        bars(ax, places[column], 0.92, 0.92, rows - 0.46, **look.fill(alpha=0.25))
        for row in rows.tolist():
            number = f"{table[row, column]:z.{2 if column < d else 1}f}".replace("-", "−")
            ax.text(places[column], row, number, size=10, **centred)
    for place, sign in ((d, "×"), (d + 2, "=")):
        ax.text(place, (d - 1) / 2, sign, size=16, **centred)


def plane_axes(ax: Axes, title: str, reach: float = 2.2) -> None:
    """Scene: a square of two inputs, on which right angles and distances look true."""
    ax.set(title=title, xlabel="x₁", ylabel="x₂", aspect="equal")
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
    ax.locator_params(nbins=5, integer=True)


def rings(ax: Axes, points: ArrayLike, **style: Any) -> None:
    """A ring round each row of (x, y), to single it out."""
    ring = ink.THEORY.dots(marker="o", markersize=16, markeredgewidth=1.4, fillstyle="none")
    x, y = np.reshape(points, (-1, 2)).T
    curves(ax, x, y, **ring | {"markeredgecolor": ink.THEORY.colour} | style)


def arrow_sum(ax: Axes, path: ArrayLike, k: int, look: ink.Ink) -> None:
    """Row k of a path from the origin, as row k − 1 plus a step, on a grid of unit squares.

    The whole path is scaled to fit axes that run from −1 to 1, so they hold still along it.
    """
    points = np.asarray(path, dtype=float)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    half = np.ptp(points, axis=0).max() / 2 + 0.4
    lines = (np.arange(-2 * np.ceil(half), 2 * half)[:, None] - middle) / half
    thread = ink.GUIDE.line(linestyle="-", linewidth=0.5, zorder=1)
    curves(ax, lines[:, :1], [-1, 1], **thread)
    curves(ax, [-1, 1], lines[:, 1:], **thread)
    origin, before, after = (points[[0, max(k - 1, 0), k]] - middle) / half
    curves(ax, *np.c_[origin, before], **ink.DATA.line(linestyle=":"))
    curves(ax, *origin, **ink.THEORY.dots(marker="o", zorder=4))
    arrow(ax, origin, after, ink.FIT)
    arrow(ax, before, after, look)
