"""Pictures of a network: what its hidden units answer, and its wiring."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from numpy.typing import ArrayLike

from lecturelib._inputs import Floats
from lecturelib.live import ink
from lecturelib.live.marks import boxes, level
from lecturelib.live.raster import raster

__all__ = ["input_axes", "node_values", "tile_axes", "unit_maps", "wires"]

REACH = 2.4  # every map shows the inputs from −REACH to REACH
PIXELS, GAP = 28, 4  # of one tile, and between two


def input_axes(ax: Axes, title: str) -> None:
    """Scene: the square of inputs that the maps show."""
    ax.set(title=title, xlabel="x₁", ylabel="x₂", xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), box_aspect=1)


def tile_axes(ax: Axes, title: str, rows: Sequence[str], columns: Sequence[str]) -> None:
    """Scene: a table of tiles with these headings. Tile (row, column) is centred on that place."""
    ax.set(title=title, xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    ax.set_box_aspect(len(rows) / len(columns))
    ax.set_xticks(range(len(columns)), columns)
    ax.set_yticks(range(len(rows)), rows)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def unit_maps(ax: Axes, hidden: Callable[[Floats], ArrayLike]) -> None:
    """Fill `tile_axes`, row by row, with each unit's answer and the line where that is 1/2.

    `hidden` takes one row for each point, and gives one row for each unit.
    """
    columns, rows = round(ax.get_xlim()[1] + 0.5), round(ax.get_ylim()[0] + 0.5)
    side, pitch = np.linspace(-REACH, REACH, PIXELS), PIXELS + GAP
    points = np.stack(np.meshgrid(side, side[::-1]), axis=-1).reshape(-1, 2)
    z = np.reshape(hidden(points), (-1, PIXELS, PIXELS))

    # One image for all: NaN is drawn as nothing, and stops a contour.
    tiles = np.full((rows * columns, pitch, pitch), np.nan)
    tiles[: len(z), GAP // 2 : -GAP // 2, GAP // 2 : -GAP // 2] = z
    sheet = np.block([list(row) for row in tiles.reshape(rows, columns, pitch, pitch)])
    paper = ink.AMOUNT.with_extremes(bad="white")
    raster(ax, sheet, (-0.5, columns - 0.5, -0.5, rows - 0.5), cmap=paper)
    y, x = ((np.arange(n) + 0.5) / pitch - 0.5 for n in sheet.shape)
    level(ax, x, y, sheet, 0.5, color=ink.THEORY.colour, linewidth=1.1)

    row, column = np.divmod(np.arange(len(z)), columns)
    size = np.full(len(z), PIXELS / pitch)
    frames = np.column_stack([column - size / 2, row - size / 2, size])
    boxes(ax, frames, color=ink.GUIDE.colour, linewidth=1)


def wires(ax: Axes, ends: ArrayLike, values: ArrayLike, look: ink.Ink) -> None:
    """Lines between pairs of points: about as many points wide as a value, dashed if negative."""
    widths = 0.5 + np.abs(values).clip(0, 9)
    # Matplotlib scales a dash by its line's width, so undo that.
    dashes: Any = [
        (0, (7 / width, 3 / width)) if value < 0 else "-"
        for width, value in zip(widths, np.ravel(values), strict=True)
    ]
    segments = list(np.asarray(ends))
    lines = LineCollection(segments, linewidths=widths, linestyles=dashes, colors=look.colour)
    ax.add_collection(lines, autolim=False)


def node_values(
    ax: Axes, places: ArrayLike, texts: Sequence[str], size: float, look: ink.Ink = ink.THEORY
) -> None:
    """Numbers centred on `places`, as one mark: ten `ax.text`s would take most of a move's time.

    `size` is the height of the type in the units of the axes, whose aspect must be equal.
    """
    letters = []
    for (x, y), text in zip(np.reshape(places, (-1, 2)), texts, strict=True):
        glyphs = [_glyph(letter) for letter in text.replace("-", "−")]
        lefts = np.cumsum([0, *(advance for _, advance in glyphs)])
        for (outline, _), left in zip(glyphs, lefts[:-1] - lefts[-1] / 2, strict=True):
            moved = size * np.add(outline.vertices, [left, -0.36]) + [x, y]
            letters.append(Path(moved, outline.codes))
    ax.add_artist(PathPatch(Path.make_compound_path(*letters), **look.fill(alpha=1, snap=False)))


@lru_cache(maxsize=64)
def _glyph(letter: str) -> tuple[Path, float]:
    """A letter's outline and its advance, in type of height 1."""
    if letter == " ":
        return Path(np.empty((0, 2))), 0.32
    font = FontProperties(family="DejaVu Sans", size=100)
    width, _, _ = text_to_path.get_text_width_height_descent(letter, font, ismath=False)
    return TextPath((0, 0), letter, size=1, prop=font), width / 100
