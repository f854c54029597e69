"""The `lab` decorator, which joins the engine to whatever host is there."""

import inspect
import sys
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

from lecturelib.live.engine import labs
from lecturelib.live.engine.pinning import pinned
from lecturelib.live.engine.shorthands import control_for
from lecturelib.live.engine.signatures import from_the_authors_line
from lecturelib.live.engine.sliders import Stepper

_keeping_frames = False


class Lab(labs.Lab):
    """What `@lab` makes of a function. It works without a notebook or a browser too."""

    _host: Any = None

    def close(self) -> None:
        super().close()
        if self._host:
            self._host.close()
        self._host = None

    def _ipython_display_(self) -> None:
        from lecturelib.live.jupyter import cells

        if cells.is_being_marked():  # drawing would take time, and may call the student's code
            print(f"The lab {self.name} is not drawn during marking.")
            return
        from lecturelib.live.jupyter.widget import LabWidget

        self._host = self._host or LabWidget(self)
        self._host.show()


def keep_frames(keep: bool = True) -> None:
    """Let the labs made from here on draw frames ahead, and keep them in the browser.

    That is right for labs whose picture depends on their controls alone. Such a lab sees other
    names as they were when it was made.
    """
    global _keeping_frames
    _keeping_frames = keep


def lab(
    alt: str,
    /,
    *,
    presets: labs.Presets | None = None,
    height: float = 3.8,
    keep_frames: bool | None = None,
    **controls: Any,
) -> Callable[[Callable[..., Any]], Lab]:
    """Make a lab of a function, and show it.

    The function gets a figure, 10 inches wide and `height` tall, and by name the controls that it
    takes. It may simply draw, and return the readout. To be quick, it draws only the scene and
    returns `draw`, which takes the other controls, adds the marks for one move, and returns the
    readout. Either may raise `NoAnswer`, whose message then replaces the picture.

    A control is one of ours, a shorthand of `interact`'s, or an ipywidget. `alt` describes the
    picture for those who cannot see it. `presets` maps a button's text to settings.
    """
    if not isinstance(alt, str) or not alt.strip():
        raise TypeError('Begin with a description of the picture: @lab("What it shows", …).')
    if not isinstance(height, Real) or not height > 0:
        raise TypeError("`height` is the picture's, in inches. Give a control another name.")
    if not isinstance(presets or {}, Mapping):
        raise TypeError("`presets` maps a button's text to settings. Give a control another name.")

    def decorate(build: Callable[..., Any]) -> Lab:
        __tracebackhide__ = True  # IPython reads this
        parameters = inspect.signature(build).parameters.values()
        starts = {p.name: p.default for p in parameters if p.default is not p.empty}
        widgets = {name: given for name, given in controls.items() if hasattr(given, "observe")}
        if widgets:
            from lecturelib.live.jupyter import stock
        ours = {
            name: stock.twin(name, given)
            if name in widgets
            else control_for(name, given, starts.get(name))
            for name, given in controls.items()
        }
        keep = _keeping_frames if keep_frames is None else keep_frames
        if keep:  # a kept frame must stay true
            build = pinned(build)
            for control in ours.values():
                if isinstance(control, Stepper) and callable(control.last):
                    control.last = pinned(control.last)
        made = Lab(build, alt, ours, presets or {}, height, keep)
        for name, widget in widgets.items():
            stock.link(made, name, widget)
        if sys.modules.get("IPython"):
            from lecturelib.live.jupyter import cells

            if cells.in_notebook():
                cells.adopt(made.name, made.close)
                try:
                    made._ipython_display_()
                except Exception as error:
                    raise from_the_authors_line(error) from None
        return made

    return decorate
