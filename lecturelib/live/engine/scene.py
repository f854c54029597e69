"""A figure whose fixed part is drawn once, and whose marks are drawn on every move."""

import pickle
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, Tick
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.text import Text
from numpy.typing import NDArray

from lecturelib.live.engine import layout

Pixels = NDArray[np.uint8]


class Scene:
    """What a lab's function drew, and the `draw` function that it returned."""

    def __init__(self, build: Callable[[Figure], Any], height: float, stacked: bool) -> None:
        size = layout.WIDTH, height + layout.SLACK
        self.figure = layout.Picture(size, dpi=layout.DPI, layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        made = build(self.figure)
        # A function that simply draws has no marks to add, and returns its readout itself.
        self.finished = not callable(made)
        self.draw = (lambda: made if isinstance(made, str) else None) if self.finished else made
        self.key = layout.stack(self.figure) if stacked else {}  # a legend too wide to stay
        self.scale: float | None = None  # of the cached pixels
        self._laid_out = False

    def settle(self, scale: float) -> None:
        """Lay the scene out, and cache its pixels at `scale` times the usual density."""
        self.paint_everything(scale)
        self._background = self.canvas.copy_from_bbox(self.figure.bbox)
        self.scale = scale
        self.watch()
        for ax in self.figure.axes:
            if ax.name == "rectilinear":  # or each mark rebuilds the transform that clips it
                vars(ax.patch)["get_transform"] = cache(partial(Patch.get_transform, ax.patch))

    def drop_pixels(self) -> None:
        """Free them until the scene is next settled."""
        self.scale = self._background = None
        self.canvas = FigureCanvasAgg(self.figure)
        for text in self.figure.findobj(Text):  # each remembers the renderer, and so its buffer
            vars(text)["_renderer"] = None

    def watch(self) -> None:
        """Remember the scene as it stands, so that marks and edits can be told from it."""
        self._panels = [_Panel(ax) for ax in self.figure.findobj(Axes)]
        self._children = self.figure.get_children()
        # Every mark makes its axes stale, so containers are compared and not watched.
        self._watched = self.figure.findobj(
            lambda a: not isinstance(a, Figure | Axes | Axis | Tick)
        )
        for artist in self._watched:
            artist.stale = False

    def edited(self) -> bool:
        """Whether `draw` changed the scene, beyond adding marks to it."""
        return (
            any(panel.edited() for panel in self._panels)
            or self.figure.get_children() != self._children
            or any(artist.stale for artist in self._watched)
        )

    def paint_marks(self) -> Pixels:
        """The quick way: the cached pixels with the marks on top."""
        self.canvas.restore_region(self._background)
        for panel in self._panels:
            for mark in sorted(panel.marks(), key=Artist.get_zorder):
                mark.draw(self.canvas.get_renderer())
        return np.array(self.canvas.buffer_rgba())

    def paint_everything(self, scale: float) -> Pixels:
        """The slow way, for a scene that `draw` edited."""
        if not self._laid_out:  # one layout, at one density, serves all screens
            layout.fix(self.figure)
            self._laid_out = True
        self.figure.set_dpi(layout.DPI * scale)
        self.canvas.draw()
        return np.array(self.canvas.buffer_rgba())

    def raise_marks(self) -> None:
        """Make marks cover the scene in a full drawing too, as they do on the screen."""
        for panel in self._panels:
            for mark in panel.marks():
                mark.set_zorder(mark.get_zorder() + 100)

    def wipe(self) -> None:
        """Remove the marks and every trace of them."""
        for panel in self._panels:
            panel.wipe()


class _Panel:
    """One axes of the scene, as it was before any marks."""

    def __init__(self, ax: Any) -> None:
        self.ax = ax
        self.frame = self._frame()
        self.artists = set(ax.get_children())
        self.containers = list(ax.containers)
        self.data_limits = ax.dataLim.frozen(), ax.ignore_existing_data_limits
        # matplotlib has no public way to read its place in the colour cycles.
        self.cycles = pickle.dumps((ax._get_lines, ax._get_patches_for_fill))

    def marks(self) -> list[Artist]:
        return [artist for artist in self.ax.get_children() if artist not in self.artists]

    def edited(self) -> bool:
        return (
            self._frame() != self.frame
            or not self.artists.issubset(self.ax.get_children())
            or (self.ax.name == "3d" and bool(self.marks()))  # only a full drawing projects them
        )

    def wipe(self) -> None:
        ax = self.ax
        for mark in self.marks():
            mark.remove()
        ax.containers[:] = self.containers
        limits, ax.ignore_existing_data_limits = self.data_limits
        ax.dataLim = limits.frozen()
        ax._get_lines, ax._get_patches_for_fill = pickle.loads(self.cycles)

    def _frame(self) -> list[Any]:
        ax = self.ax
        frame = [ax.viewLim.bounds, ax.get_position(original=True).bounds, ax.get_aspect()]
        frame += [ax.axison, ax.get_visible(), ax.get_frame_on(), *ax.child_axes]
        for axis in (ax.xaxis, ax.yaxis):
            frame += [axis.get_scale(), axis.get_visible(), axis.get_label_position()]
            frame += [axis.major.locator, axis.major.formatter]
            frame += [axis.minor.locator, axis.minor.formatter]
        return frame
