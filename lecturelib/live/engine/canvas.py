"""From a figure to its pixels."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Bbox, Transform
from numpy.typing import NDArray

from lecturelib.live.engine.layout import DPI

Pixels = NDArray[np.uint8]
MARGIN, WIDEST_MARGIN, PADDING = 0.6, 20, 0.08  # inches


class Painting(NamedTuple):
    """Pixels, and for each axes its data's transform and its box, from the lower left corner."""

    pixels: Pixels
    axes: list[tuple[Transform, Bbox]]


class Renderer(RendererAgg):
    lost_text = False  # whether any began outside the canvas

    def draw_text(self, gc: Any, x: float, y: float, *arguments: Any, **options: Any) -> None:
        self.lost_text |= not (0 <= x <= self.width and 0 <= y <= self.height)
        super().draw_text(gc, x, y, *arguments, **options)

    def pixels(self) -> Pixels:
        """The canvas itself, which the next drawing overwrites."""
        return np.asarray(self.buffer_rgba())

    def words(self) -> NDArray[np.uint32]:
        """The same, with one number for each pixel."""
        return self.pixels().view(np.uint32)[..., 0]

    def start(self, figure: Figure) -> None:
        """Fill the canvas with the figure's colour, as it looks on white."""
        *colour, alpha = to_rgba(figure.get_facecolor() if figure.get_frameon() else "white")
        paper = [round(255 * (alpha * part + 1 - alpha)) for part in [*colour, 1]]
        self.words().fill(np.array(paper, np.uint8).view(np.uint32)[0])
        self.lost_text = False


# Figures share them, as matplotlib remembers the sizes of texts and formulas by their renderer.
renderer_of_size = lru_cache(maxsize=3)(Renderer)


def renderer_of(figure: Figure) -> Renderer:
    return renderer_of_size(*figure.canvas.get_width_height(physical=True), figure.dpi)


class Canvas(FigureCanvasAgg):
    def get_renderer(self) -> Any:
        return renderer_of(self.figure)


def axes_of(figure: Figure, left: int = 0, bottom: int = 0) -> list[tuple[Transform, Bbox]]:
    shift = Affine2D().translate(-left, -bottom)
    axes: list[Any] = figure.axes
    return [(ax.transData.frozen() + shift, ax.bbox.transformed(shift)) for ax in axes]


def paint(figure: Figure, renderer: Renderer | None = None) -> Painting:
    """A figure that is laid out, in the pixels of this renderer, or else of one of its own."""
    renderer = renderer or Renderer(*figure.canvas.get_width_height(physical=True), figure.dpi)
    renderer.start(figure)
    figure.draw(renderer)
    return Painting(renderer.pixels(), axes_of(figure))


def paint_all_of(figure: Figure, scale: float) -> Painting:
    """Any figure, enlarged to hold what sticks out of it, as a notebook would show it."""
    dpi, corners = figure.dpi, figure.bbox_inches.get_points().copy()
    try:
        figure.dpi = DPI * scale
        # A margin holds most labels. Measuring them first would take as long as drawing.
        renderer = _draw_inside(figure, figure.bbox_inches.padded(MARGIN))
        words = renderer.words()
        edges = np.r_[words[0], words[-1], words[:, 0], words[:, -1]]
        if renderer.lost_text or (edges != words[0, 0]).any():
            box = figure.bbox_inches
            whole = Bbox.union([box, figure.get_tightbbox(renderer)]).padded(2 * PADDING)
            renderer = _draw_inside(figure, Bbox.intersection(whole, box.padded(WIDEST_MARGIN)))
        return _cropped(figure, renderer)
    finally:
        figure.dpi = dpi
        figure.bbox_inches.set_points(corners)


def column(paintings: list[Painting], least_width: int) -> Painting:
    """Paintings one beneath another, each in the middle of a white sheet."""
    width = max([least_width, *(one.pixels.shape[1] for one in paintings)])
    height = sum(len(one.pixels) for one in paintings)
    sheet, axes, top = np.full((max(height, 1), width, 4), 255, np.uint8), [], 0
    for one in paintings:
        rows, columns, _ = one.pixels.shape
        left = (width - columns) // 2
        sheet[top : top + rows, left : left + columns] = one.pixels
        top += rows
        shift = Affine2D().translate(left, height - top)
        axes += [(place + shift, box.transformed(shift)) for place, box in one.axes]
    return Painting(sheet, axes)


def _draw_inside(figure: Figure, box: Any) -> Renderer:
    dpi = figure.dpi
    shift = np.round(box.p0 * dpi) / dpi  # by whole pixels, so that lines stay sharp
    figure.bbox_inches.set_points(figure.bbox_inches.get_points() - shift)
    renderer = renderer_of_size(round(box.width * dpi), round(box.height * dpi), dpi)
    renderer.start(figure)
    figure.draw(renderer)
    return renderer


def _cropped(figure: Figure, renderer: Renderer) -> Painting:
    words, pad = renderer.words()[::-1], round(PADDING * figure.dpi)
    ink, spans = words != words[0, 0], []
    for along, (low, high) in enumerate(figure.bbox.get_points().round().astype(int).T):
        inked = np.flatnonzero(ink.any(axis=along))
        if inked.size and inked[0] < low:
            low = max(inked[0] - pad, 0)
        if inked.size and inked[-1] >= high:
            high = inked[-1] + 1 + pad
        spans.append(slice(low, high))
    across, up = spans
    pixels = renderer.pixels()[::-1][up, across][::-1].copy()
    return Painting(pixels, axes_of(figure, across.start, up.start))
