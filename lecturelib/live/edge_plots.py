"""A photograph, and the edges found in it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike
from PIL import Image

from lecturelib.edges import Detector
from lecturelib.live import ink
from lecturelib.live.marks import key
from lecturelib.live.raster import raster

__all__ = ["edge_histograms", "edge_map", "photograph"]


def photograph(ax: Axes, picture: ArrayLike, *, pale: bool = False) -> None:
    """Scene: a grey or RGB picture, from 0 to 1, of any size. `pale` suits it to an `edge_map`."""
    pixels = np.atleast_3d(picture)
    rows, columns = pixels.shape[:2]
    if pale:
        pixels = 0.68 + 0.32 * pixels.mean(axis=2, keepdims=True)
    ax.set(xlim=(0, columns), ylim=(rows, 0), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    raster(ax, np.broadcast_to(pixels, (rows, columns, 3)), (0, columns, 0, rows))


def edge_map(ax: Axes, is_edge: ArrayLike, look: ink.Ink = ink.YOURS) -> None:
    """Paint the true pixels of `is_edge`, stretched over the whole of a `photograph`."""
    mask = Image.fromarray(np.asarray(is_edge, dtype=bool).view(np.uint8) * np.uint8(255))
    # Shrinking one channel to the screen's size is several times quicker than shrinking four.
    size = max(1, round(ax.bbox.width)), max(1, round(ax.bbox.height))
    red, green, blue = (round(255 * part) for part in to_rgb(look.colour))
    paint = Image.new("RGBA", size, (red, green, blue))
    paint.putalpha(mask.resize(size, Image.Resampling.BOX))
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    raster(ax, np.asarray(paint), (left, right, top, bottom), smooth=False)


def edge_histograms(shares: Axes, ratios: Axes, detector: Detector) -> None:
    """Scene: what a detector of one filter learned. Its two histograms, and their log ratio."""
    (ends,) = detector.cuts
    heights = np.zeros((3, len(ends) - 1))
    heights[:, detector.cells] = detector.p_non_edge, detector.p_edge, detector.ratios
    for p, look in zip(heights, (ink.NEGATIVE, ink.POSITIVE), strict=False):
        shares.stairs(p, ends, fill=True, **look.fill(alpha=0.25))
        shares.stairs(p, ends, baseline=None, **look.line(linewidth=1.6))
    shares.set(title="Histograms", ylabel="P(x | y)", ylim=(0, 1.5 * heights[:2].max()))
    classes = {"non-edge": ink.NEGATIVE.line(), "edge": ink.POSITIVE.line()}
    key(shares, classes, loc="upper center", ncols=2, borderpad=0, borderaxespad=0)
    ratios.axhline(0, **ink.GUIDE.line())
    ratios.stairs(heights[2], ends, baseline=None, **ink.FIT.line())
    ratios.set(title="Log-likelihood ratio", ylabel="Λ(x)", ylim=(-4.2, 4.2), yticks=[-3, 0, 3])
    for ax in (shares, ratios):
        ax.set(xlabel="response x", xlim=(ends[0], ends[-1]))
