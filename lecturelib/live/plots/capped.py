"""Curves that may leave by the top of their axes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecturelib._numerics.checks import Floats
from lecturelib.live import ink
from lecturelib.live.plots.marks import Style, curves

MOST_ARROWHEADS = 16
FAR = 30  # heights of the axes: further out than this, a curve need not be followed


def capped_curve(ax: Axes, x: ArrayLike, y: Floats, **style: Any) -> None:
    """Draw a curve that may leave by the top of the axes, with arrowheads where it is up there.

    Args:
        ax: The axes to draw on. Set their limits first.
        x: The places along the curve.
        y: An array of its heights.
        **style: Keywords for a matplotlib line, with a `color` among them.

    Examples:
        >>> import numpy as np
        >>> from matplotlib.figure import Figure
        >>> from lecturelib.live import plots
        >>> plots.capped_curve(Figure().subplots(), [0, 1], np.array([0.5, 1e9]), color="black")
    """
    _capped(partial(curves, ax), ax.get_ylim()[1], x, y, style)


def _capped(plot: Callable[..., None], top: float, x: ArrayLike, y: Floats, style: Style) -> None:
    plot(x, np.minimum(y, FAR * top), **style)
    every = 1 + (len(y) - 1) // MOST_ARROWHEADS
    if (places := np.asarray(x)[y > top][::every]).size:
        arrowheads = ink.Ink(style["color"], edge=style["color"]).dots(marker=6)
        plot(places, np.full(len(places), top), **arrowheads)
