"""The view as one widget: a pipe between it and the lab's controller."""

import base64
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from lecturelib.live import view
from lecturelib.live.engine.controller import Controller
from lecturelib.live.engine.labs import Lab
from lecturelib.live.jupyter import cells
from lecturelib.live.jupyter.still import Still

HERE = Path(__file__).parent


class LabWidget(anywidget.AnyWidget):
    _esm = view.bundled(HERE / "widget.js")
    _css = view.styles() + view.bundled(HERE / "widget.css")

    # What a program did is state, since it may come before any view is there to hear of it.
    description: traitlets.Dict = traitlets.Dict().tag(sync=True)
    latest: traitlets.Dict = traitlets.Dict().tag(sync=True)

    def __init__(self, lab: Lab) -> None:
        self._controller = Controller(lab)
        self._picture, self._readout = Still(), Still()  # an output can show one thing when saved
        super().__init__(description=self._controller.describe())
        self.on_msg(self._answer)
        lab._watchers.append(self._follow)

    def show(self) -> None:
        try:
            self._follow()
        finally:
            picture, readout = self._stills()
            cells.show(self, {})
            self._picture.show(picture, **{"image/png": {"alt": picture["text/plain"]}})
            self._readout.show(readout)

    def close(self) -> None:
        self._picture.close()
        self._readout.close()
        self.layout.close()
        super().close()

    def _stills(self) -> tuple[dict[str, str], dict[str, str]]:
        picture = {"text/plain": self._controller.lab.alt}
        if "picture" in self.latest:
            picture["image/png"] = base64.b64encode(self.latest["picture"]).decode()
        return picture, cells.text_still(self.latest.get("readout", ""))

    def _answer(self, _: Any, event: dict[str, Any], __: Any) -> None:
        reply = self._controller.handle(event)
        names = [name for name in reply if isinstance(reply[name], bytes)]
        buffers = [reply.pop(name) for name in names]
        self.send({"reply": reply, "buffers": names}, buffers)

    def _follow(self) -> None:
        if not self._controller.handling:
            self.send({"working": True})
            is_new = self.latest.get("edition") != self._controller.lab._edition
            with self.hold_sync():
                if is_new:
                    self.description = self._controller.describe()
                self.latest = self._controller.handle({"kind": "moves"})
            if is_new:  # new data, which a saved notebook must show
                picture, readout = self._stills()
                self._picture.update(picture)
                self._readout.update(readout)
            if self._controller.failure:
                raise self._controller.failure
