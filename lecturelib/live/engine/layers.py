"""A scene's pixels, cut into what lies beneath the marks and what lies between and above them."""

from collections.abc import Hashable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from lecturelib.live.engine import canvas
from lecturelib.live.engine.canvas import Painting, Renderer

FAINTEST = 1 << 24  # as one number, the least pixel that is not quite transparent


class Gap(NamedTuple):
    """A place for marks in the order of drawing."""

    after: Hashable  # the scene's artist that is drawn just before them
    reach: tuple[int, int, int, int]  # the top, bottom, left and right of what they may touch


Gaps = dict[Gap, list[Artist]]


class Layers:
    """matplotlib draws the figure once, and at each gap we lift off the pixels within its reach."""

    def __init__(self, figure: Figure, renderer: Renderer, gaps: Gaps) -> None:
        words = renderer.words()
        self._background = np.empty_like(words)
        self._gaps: list[Gap] = []
        self._overlays: list[_Overlay] = []  # one follows each gap
        reached = np.zeros(words.shape, bool)

        def lift_overlay() -> None:
            if self._gaps:
                places = np.flatnonzero(reached & (words >= FAINTEST))
                self._overlays.append(_Overlay(places, words.take(places)))
                words.put(places, 0)

        def cut(gap: Gap, _: Renderer) -> None:
            lift_overlay()
            self._gaps.append(gap)
            box = slice(*gap.reach[:2]), slice(*gap.reach[2:])
            np.copyto(self._background[box], words[box], where=~reached[box])
            words[box], reached[box] = 0, True

        for gap, (first, *others) in gaps.items():
            vars(first)["draw"] = partial(cut, gap)
            for mark in others:
                vars(mark)["draw"] = lambda _: None
        try:
            renderer.start(figure)
            figure.draw(renderer)
        finally:
            for marks in gaps.values():
                for mark in marks:
                    del vars(mark)["draw"]
        lift_overlay()
        np.copyto(self._background, words, where=~reached)
        self._axes = canvas.axes_of(figure)

    def paint(self, renderer: Renderer, gaps: Gaps) -> Painting:
        """Its pixels are the renderer's own, until that next draws."""
        words = renderer.words()
        words[:] = self._background
        for gap, overlay in zip(self._gaps, self._overlays, strict=True):
            for mark in gaps[gap]:
                mark.draw(renderer)
            overlay.lay_on(words)
        return Painting(renderer.pixels(), self._axes)


class _Overlay:
    """The few pixels of a layer that are not transparent."""

    def __init__(self, places: Any, words: Any) -> None:
        is_opaque = words >= 255 * FAINTEST
        self._opaque = places[is_opaque].astype(np.int32), words[is_opaque]
        self._places = places[~is_opaque]
        colours = words[~is_opaque].view(np.uint8).reshape(-1, 4).astype(np.uint16)
        alpha = colours[:, [3, 3, 3, 3]].ravel()
        colours[:, 3] = 255
        self._added, self._kept = colours.ravel() * alpha + 127, 255 - alpha

    def lay_on(self, words: Any) -> None:
        words.put(*self._opaque)
        if self._places.size:
            mixed = (words.take(self._places).view(np.uint8) * self._kept + self._added) // 255
            words.put(self._places, mixed.astype(np.uint8).view(np.uint32))
