"""Notebook 03's pictures: a fitted curve over its points, and its errors by degree."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D, ScaledTranslation
from numpy.typing import ArrayLike

from lecturelib._numerics.checks import Bools, Floats
from lecturelib.estimators import Decomposition
from lecturelib.live import ink
from lecturelib.live.plots.capped import FAR, _capped, capped_curve
from lecturelib.live.plots.lettering import outline
from lecturelib.live.plots.marks import curves
from lecturelib.live.plots.sketch import Sketch
from lecturelib.regression import PolynomialFit
from lecturelib.validation import Errors

MOST_POINTS = 2000
NAME_HEIGHT = 0.06  # of the axes


def fit_axes(ax: Axes, x: ArrayLike, y: ArrayLike, names: tuple[str, str] = ("x", "y")) -> None:
    """Set up axes that hold all the points.

    Args:
        ax: The axes to set up.
        x, y: The points.
        names: The labels of the two axes, which appear as typed.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from lecturelib.live import plots
        >>> plots.fit_axes(Figure().subplots(), [1, 2, 3], [5, 9, 8], ("age", "price in $"))
    """
    ax.set(title="The fit", xlim=_padded(x, 0.03), ylim=_padded(y, 0.1))
    ax.set_xlabel(names[0], parse_math=False)
    ax.set_ylabel(names[1], parse_math=False)
    ax.xaxis.set_major_locator(MaxNLocator(4))


def _padded(values: ArrayLike, share: float) -> tuple[float, float]:
    array = np.asarray(values, dtype=float)
    low, high = array.min(), array.max()
    margin = share * (high - low) or share * abs(low) or 1
    return low - margin, high + margin


def fit_points(ax: Axes, x: ArrayLike, y: ArrayLike, held_out: Bools | None = None) -> int:
    """Draw training points, and hollow ones that are held out. Of over 2,000, draw a sample.

    Args:
        ax: Axes from `fit_axes`.
        x, y: The points.
        held_out: An array that is true for each point held out.

    Returns:
        How many points it drew.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from lecturelib.live import plots
        >>> plots.fit_points(Figure().subplots(), [1, 2, 3], [5, 9, 8])
        3
    """
    x, y = np.asarray(x), np.asarray(y)
    shown = np.arange(len(x))
    if len(x) > MOST_POINTS:
        extremes = [x.argmin(), x.argmax(), y.argmin(), y.argmax()]  # they set the axes' limits
        sample = np.random.default_rng(0).choice(len(x), MOST_POINTS - 4, replace=False)
        shown = np.union1d(sample, extremes)
    unseen = np.zeros(len(shown), bool) if held_out is None else held_out[shown]
    small: dict[str, Any] = {"markersize": 3, "markeredgewidth": 0, "alpha": 0.6}
    crowded = small if len(shown) > 200 else {}
    hollow = {"markerfacecolor": "white", "markeredgecolor": ink.HELD_OUT.colour}
    training = ink.TRAINING.dots(zorder=1.5) | crowded
    held = ink.HELD_OUT.dots(zorder=1.5) | crowded | hollow | {"markeredgewidth": 0.8}
    for rows, style in ((shown[~unseen], training), (shown[unseen], held)):
        curves(ax, x[rows], y[rows], **style)
    return len(shown)


def fit_curve(ax: Axes, fit: PolynomialFit, **style: Any) -> None:
    """Draw a fitted polynomial from one side of the axes to the other.

    Args:
        ax: Axes from `fit_axes`.
        fit: What `regression.fit_polynomial` gives.
        **style: Keywords for a matplotlib line.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from lecturelib import regression
        >>> from lecturelib.live import plots
        >>> plots.fit_curve(Figure().subplots(), regression.fit_polynomial([0, 1, 2], [0, 1, 0], 2))
    """
    x, (bottom, top) = np.linspace(*ax.get_xlim(), 200), ax.get_ylim()
    reach = FAR * (top - bottom)
    curves(ax, x, fit.predict(x).T.clip(bottom - reach, top + reach), **ink.FIT.line() | style)


def error_axes(ax: Axes, errors: Errors) -> None:
    """Set up axes of error against degree, scaled to the error of the constant fit.

    Args:
        ax: The axes to set up.
        errors: What `validation.errors_by_degree` gives.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from lecturelib import validation
        >>> from lecturelib.live import plots
        >>> errors = validation.errors_by_degree(range(6), [1, 3, 2, 5, 4, 7], highest=2)
        >>> plots.error_axes(Figure().subplots(), errors)
    """
    top = 1.5 * max(errors.training[0], errors.validation[0]) or 1
    ax.set(title="Error by degree", xlabel="degree", ylabel="mean squared error", ylim=(0, top))
    ax.set_xlim(-0.5, errors.degrees[-1] + 0.5)
    ax.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))


def error_curves(ax: Axes, errors: Errors) -> None:
    """Draw the training and validation errors, with a star at the least validation error.

    Args:
        ax: Axes from `error_axes`.
        errors: What `validation.errors_by_degree` gives.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from lecturelib import validation
        >>> from lecturelib.live import plots
        >>> errors = validation.errors_by_degree(range(6), [1, 3, 2, 5, 4, 7], highest=2)
        >>> plots.error_curves(Figure().subplots(), errors)
    """
    capped_curve(ax, errors.degrees, errors.training, **ink.TRAINING.line())
    capped_curve(ax, errors.degrees, errors.validation, **ink.HELD_OUT.line())
    curves(ax, errors.best, errors.validation[errors.best], **ink.BEST.dots())


def chosen_degree(ax: Axes, errors: Errors, degree: int) -> None:
    """Mark one degree, and the two errors there.

    Args:
        ax: Axes from `error_axes`.
        errors: What `validation.errors_by_degree` gives.
        degree: The degree to mark.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from lecturelib import validation
        >>> from lecturelib.live import plots
        >>> errors = validation.errors_by_degree(range(6), [1, 3, 2, 5, 4, 7], highest=2)
        >>> plots.chosen_degree(Figure().subplots(), errors, 1)
    """
    curves(ax, [degree, degree], ax.get_ylim(), **ink.YOURS.line(linewidth=1.5))
    curves(ax, degree, errors.training[degree], **ink.TRAINING.dots(markersize=9))
    curves(ax, degree, errors.validation[degree], **ink.HELD_OUT.dots(markersize=7))


def error_stack(
    ax: Axes,
    x: ArrayLike,
    parts: Decomposition,
    *,
    names: tuple[str, str, str] = ("", "", ""),
    at: tuple[float, float, float] | None = None,
) -> Sketch:
    """Draw noise, bias² and variance, each piled on the last, under the curve of their sum.

    Args:
        ax: The axes to draw on. Set their limits first.
        x: The places along the horizontal axis.
        parts: The three parts of the error at each place.
        names: The layers' names, from the bottom up. "" leaves one out.
        at: Where along `x` to write each name, in its layer. Without this they go in the legend.

    Returns:
        The `Sketch` that holds them, to which more curves can be added.

    Examples:
        >>> from matplotlib.figure import Figure
        >>> from lecturelib import estimators
        >>> from lecturelib.live import plots
        >>> parts = estimators.Decomposition(bias2=[0.5, 0.1], variance=[0.1, 0.3], noise=0.2)
        >>> sketch = plots.error_stack(Figure().subplots(), [0, 1], parts)
    """
    sketch, ceiling = Sketch(ax), ax.get_ylim()[1]
    layers = np.zeros((4, np.size(x)))
    layers[1], layers[2], layers[3] = parts.noise, parts.bias2, parts.variance
    levels = np.minimum(layers.cumsum(axis=0), FAR * ceiling)
    for (low, high), look, name in zip(pairwise(levels), error_key().values(), names, strict=True):
        if name or (high > low).any():
            sketch.shade(x, high, low, **look, label="" if at else name)
    if at:
        _name_layers(ax, np.asarray(x, float), np.minimum(levels, ceiling), names, at)
    sketch.curves(x, levels[2], **ink.BIAS.line(linewidth=1.5))
    _capped(sketch.curves, ceiling, x, levels[3], ink.THEORY.line())
    return sketch


def _name_layers(
    ax: Axes, x: Floats, levels: Floats, names: Sequence[str], at: Sequence[float]
) -> None:
    """A layer too thin for its name goes without, unless there is room right above it."""
    ceiling = ax.get_ylim()[1]
    room = NAME_HEIGHT * ceiling
    for i, (name, place) in enumerate(zip(names, at, strict=True)):
        low, high, top = (np.interp(place, x, level) for level in levels[[i, i + 1, -1]])
        if name and high - low > room:
            _write(ax, place, low + min((high - low) / 2, 2 * room), name)
        elif name and low < high == top < ceiling - 2 * room:
            _write(ax, place, top + room, name)


def _write(ax: Axes, x: float, y: float, words: str) -> None:
    """As an outline, since the names move with their layers and an `ax.text` is slow."""
    to_pixels = Affine2D().scale(11 / 72) + ax.figure.dpi_scale_trans
    placed = to_pixels + ScaledTranslation(x, y, ax.transData)  # type: ignore[arg-type]
    look = ink.THEORY.fill(alpha=1, snap=False, zorder=3, transform=placed)
    ax.add_artist(PathPatch(outline(words)[0], **look))


def error_key() -> dict[str, dict[str, Any]]:
    """The styles of the layers of `error_stack`.

    Returns:
        Each layer's name with its style, from the bottom up, as `key` takes them.

    Examples:
        >>> from lecturelib.live import plots
        >>> list(plots.error_key())
        ['noise', 'bias²', 'variance']
    """
    return {  # light and dark too, since the first and last look alike to some eyes
        "noise": ink.NOISE.fill(alpha=0.3),
        "bias²": ink.BIAS.fill(alpha=0.5),
        "variance": ink.VARIANCE.fill(alpha=0.62),
    }
