"""A loss of two weights seen from above, and the progress of a walk down it."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturelib._inputs import Floats
from lecturelib.live import ink
from lecturelib.live.plots.marks import log_axis


def loss_contours(ax: Axes, loss: Callable[[Floats], ArrayLike]) -> None:
    """Scene: rings of equal loss. Set the limits first. `loss` takes a grid of pairs of weights."""
    grid = np.meshgrid(np.linspace(*ax.get_xlim(), 81), np.linspace(*ax.get_ylim(), 81))
    heights = np.asarray(loss(np.stack(grid, axis=-1)))
    # Squares make the rings of a parabolic bowl evenly spaced.
    rings = heights.min() + np.ptp(heights) * np.linspace(0, 1, 17) ** 2
    ax.contourf(*grid, heights, rings, cmap=ink.AMOUNT)
    ax.contour(*grid, heights, rings[1:-1], colors=ink.GUIDE.colour, linewidths=0.5)


def progress_axes(ax: Axes, steps: int) -> None:
    """Scene: the height above the least loss at each step, down to 10⁻⁶."""
    log_axis(ax, "y", [1e-6, 1e-4, 0.01, 1, 100])
    ax.set(title="Progress", xlabel="step", ylabel="loss above the least", ylim=(5e-7, 2000))
    ax.set(xlim=(-0.03 * steps, 1.03 * steps), xticks=[0, steps // 2, steps])
