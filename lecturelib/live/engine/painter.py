"""From the values of a lab's controls to a frame, by the quickest way that is exact."""

import textwrap
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Transform

from lecturelib._numerics.checks import NoAnswer
from lecturelib.live.engine import canvas, layout, png, style
from lecturelib.live.engine.canvas import Painting, Pixels
from lecturelib.live.engine.host import Host
from lecturelib.live.engine.output import Output
from lecturelib.live.engine.scene import Scene
from lecturelib.live.engine.signatures import pick

SCENES_KEPT, LEGENDS_KEPT = 4, 8
PRINT_SCALE = 3
LOOKS = "alpha color facecolor edgecolor hatch linestyle linewidth marker markersize mfc mec"
Values = Mapping[str, Any]


class Screen(NamedTuple):
    scale: float = 1  # times the usual density
    stacked: bool = False

    @property
    def dpi(self) -> float:
        return layout.DPI * self.scale


@dataclass(frozen=True)
class Frame:
    """One picture and its readout.

    Attributes:
        pixels: Red, green, blue and alpha, of shape (height, width, 4).
        readout: What the lab's function printed and returned.
        answered: False if it raised `NoAnswer`. The picture and the readout then give the reason.
        printed: Whether any of the readout was printed, so that its columns should line up.
        placements: For each axes, the transform from its data to fractions of the picture.
        boxes: For each axes, its left, bottom, right and top, in those fractions.
    """

    pixels: Pixels
    readout: str
    answered: bool = True
    printed: bool = False
    placements: list[Transform] = field(default_factory=list)
    boxes: list[list[float]] = field(default_factory=list)

    def png(self) -> bytes:
        """The picture as a PNG file."""
        return png.encode(self.pixels)


class Painter:
    """Keeps a few scenes: one for each setting of the controls that the lab's function takes.

    Without a `height` there is no figure of ours and no house style, as suits `interact`.
    """

    def __init__(self, function: Callable[..., Any], height: float | None, host: Host) -> None:
        self.function, self.height, self._host = function, height, host
        self.edits_scene = False  # whether the last `draw` did
        self._scenes: dict[Hashable, Scene] = {}
        self._legends: dict[str, Painting] = {}

    def paint(self, values: Values, screen: Screen) -> Frame:
        with style.using(self._style()):
            try:
                painting, output = self._paint(values, screen)
            except NoAnswer as reason:
                return Frame(self._explain(str(reason), screen), str(reason), answered=False)
        height, width, _ = painting.pixels.shape
        shares = Affine2D().scale(1 / width, 1 / height)
        return Frame(
            painting.pixels,
            output.text,
            printed=bool(output.printed.getvalue()),
            placements=[place + shares for place, _ in painting.axes],
            boxes=[shares.transform(box.get_points()).ravel().tolist() for _, box in painting.axes],
        )

    def figure(self, values: Values, join: Any = None) -> tuple[Figure, style.Settings]:
        """A new figure that looks like the frame, and the settings to draw it with."""
        with style.using(self._style()):
            scene = self._new_scene(values, Screen())
            output, gaps = scene.try_marks(values, 1) if scene.draw_function else (None, None)
            if gaps is None:  # the layout must wait for all that is drawn
                scene = self._new_scene(values, Screen()) if output else scene
                output = scene.draw(values)
            assert output
            if not output.figures:
                raise NoAnswer("This lab only prints, so it has no figure.")
            if len(output.figures) > 1 and join:  # it makes one figure of several
                return join(output.figures), style.house()
            if len(output.figures) > 1:
                pixels = self._paint_whole(scene, output, Screen(PRINT_SCALE)).pixels
                return layout.figure_of(pixels, PRINT_SCALE), style.house()
            ((figure, settings),) = output.figures.items()
            if figure is scene.figure:
                scene.lay_out(1)
                FigureCanvasAgg(figure)  # with pixels of its own, which no later frame overwrites
                if entries := layout.labelled(figure):
                    layout.add_legend(figure, entries)
            return figure, settings

    def forget(self) -> None:
        self._scenes.clear()

    def tidy(self) -> None:
        """Free the pixels of every scene but the one in use."""
        for scene in list(self._scenes.values())[:-1]:
            if scene.has_pixels:
                scene.drop_pixels()

    def rest(self) -> None:
        """Keep only the scene in use, without its pixels. The lab's function need not run again."""
        self._scenes = dict(list(self._scenes.items())[-1:])
        self._legends.clear()
        for scene in self._scenes.values():
            scene.drop_pixels()
        canvas.renderer_of_size.cache_clear()

    def _style(self) -> style.Settings:
        return style.house() if self.height else style.current()

    def _new_scene(self, values: Values, screen: Screen) -> Scene:
        return Scene(self.function, values, self.height, screen.stacked, self._host)

    def _paint(self, values: Values, screen: Screen) -> tuple[Painting, Output]:
        taken = pick(self.function, values).values()
        key = (screen.stacked, *(v if isinstance(v, Hashable) else id(v) for v in taken))
        scene = self._scenes.pop(key, None)
        # A function that simply draws runs for every frame, unless only the density is new.
        if not scene or (not scene.draw_function and scene.scale == screen.scale):
            scene = self._new_scene(values, screen)
        if not scene.draw_function:
            self._scenes = {key: scene}
            output = scene.draw(values)
            return self._paint_whole(scene, output, screen), output
        # An edit cannot be undone in general, so an edited scene is never used twice.
        if scene.scale is not None:  # it was kept
            try:
                if quick := self._paint_marks(key, scene, values, screen):
                    return quick
            except NoAnswer:
                raise
            except Exception:  # `draw` may count on marks that we wiped. A new scene will tell
                pass
            scene = self._new_scene(values, screen)
        if self.edits_scene:  # as it did last time, so do not lay this one out in vain
            scene.watch()
            output = scene.draw(values)
            if scene.is_edited(output):
                return self._paint_whole(scene, output, screen), output
            scene = self._new_scene(values, screen)
        if quick := self._paint_marks(key, scene, values, screen):
            return quick
        scene = self._new_scene(values, screen)
        output = scene.draw(values)
        return self._paint_whole(scene, output, screen), output

    def _paint_marks(
        self, key: Hashable, scene: Scene, values: Values, screen: Screen
    ) -> tuple[Painting, Output] | None:
        """The quick way, or None when in doubt."""
        try:
            output, gaps = scene.try_marks(values, screen.scale)
            if gaps is None:
                return None
            return self._with_legend(scene, scene.paint_marks(gaps)), output
        finally:
            self.edits_scene = scene.is_spoilt
            if not scene.is_spoilt:
                scene.wipe()
                _keep(self._scenes, key, scene, SCENES_KEPT)

    def _paint_whole(self, scene: Scene, output: Output, screen: Screen) -> Painting:
        """The plain way: matplotlib draws every figure that was shown."""
        paintings = []
        for figure, settings in output.figures.items():
            with style.using(settings):
                if figure is scene.figure:
                    scene.lay_out(screen.scale)
                    painting = canvas.paint(figure, canvas.renderer_of(figure))
                    paintings.append(self._with_legend(scene, painting))
                else:
                    paintings.append(canvas.paint_all_of(figure, screen.scale))
        scene.scale = screen.scale
        if list(output.figures) == [scene.figure]:
            return paintings[0]
        return canvas.column(paintings, round(layout.width(screen.stacked) * screen.dpi))

    def _with_legend(self, scene: Scene, painting: Painting) -> Painting:
        """A copy, with the legend as a strip beneath. Making one takes longer than a whole move."""
        figure = scene.figure
        if not (entries := scene.legend or layout.labelled(figure)):
            return painting._replace(pixels=painting.pixels.copy())
        marks = [mark[0] if isinstance(mark, tuple) else mark for mark in entries.values()]
        looks = [getattr(m, f"get_{look}", str)() for m in marks for look in LOOKS.split()]
        key = repr([figure.bbox.width, *entries, *looks])
        if key not in self._legends:
            strip = Figure((figure.get_figwidth(), 0), dpi=layout.DPI)
            layout.add_legend(strip, entries)
            strip.set_dpi(figure.dpi)
            _keep(self._legends, key, canvas.paint(strip), LEGENDS_KEPT)
        return canvas.column([painting, self._legends[key]], 0)

    def _explain(self, reason: str, screen: Screen) -> Pixels:
        size = layout.width(screen.stacked), (self.height or layout.HEIGHT) + layout.SLACK
        letters, lines = (34, 12) if screen.stacked else (70, 8)
        text = textwrap.fill(style.drawable(reason), letters, max_lines=lines)
        with style.using(style.house()):
            figure = Figure(size, dpi=screen.dpi, facecolor="#F3F3F3")
            figure.text(0.5, 0.5, text, ha="center", va="center", size=15, parse_math=False)
            return canvas.paint(figure).pixels


def _keep(kept: dict[Any, Any], key: Hashable, value: Any, most: int) -> None:
    kept[key] = value
    if len(kept) > most:
        del kept[next(iter(kept))]
