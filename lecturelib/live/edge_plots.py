"""A photograph, and the edges found in it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike
from PIL import Image

from lecturelib.live import ink
from lecturelib.live.raster import raster

__all__ = ["edge_map", "photograph"]


def photograph(ax: Axes, picture: ArrayLike, *, pale: bool = False) -> None:
    """Scene: a grey or RGB picture, from 0 to 1, of any size. `pale` suits it to an `edge_map`."""
    pixels = np.atleast_3d(picture)
    rows, columns = pixels.shape[:2]
    if pale:
        pixels = 0.6 + 0.4 * pixels.mean(axis=2, keepdims=True)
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
