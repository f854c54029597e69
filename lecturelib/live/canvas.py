"""The widget that shows a lab's picture and readout, and reports the pointer and the keys."""

from pathlib import Path

import anywidget
import traitlets

HERE = Path(__file__).parent


class Canvas(anywidget.AnyWidget):
    _esm = (HERE / "canvas.js").read_text(encoding="utf-8")
    _css = (HERE / "canvas.css").read_text(encoding="utf-8")

    image = traitlets.Bytes().tag(sync=True)
    count = traitlets.Int().tag(sync=True)  # of frames, so that an equal picture is news too
    alt = traitlets.Unicode().tag(sync=True)
    shape = traitlets.Float(1).tag(sync=True)  # width over height
    readout = traitlets.Unicode().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    grips: traitlets.List = traitlets.List().tag(sync=True)  # the points that can be dragged
    interval = traitlets.Float().tag(sync=True)  # seconds between ticks; 0 when not playing
