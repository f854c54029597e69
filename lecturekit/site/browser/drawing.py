"""Draw each lab's start, presets and first slider, for the page to show until Python is ready."""

import json
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lecturekit.site.browser import archive
from lecturekit.site.browser.session import Session
from lecturekit.site.browser.workbook import Workbook
from lecturelib.live import Lab, Ladder, Slider, Stepper
from lecturelib.live.engine import png
from lecturelib.live.engine.controller import Controller, Message
from lecturelib.live.engine.painter import Frame

WIDE_STOPS, STACKED_STOPS, REFIT_STOPS = 201, 41, 17  # the most that are drawn of one slider
NEAR = 3  # stops each way from the start, which are always drawn, and come first
PACK_BYTES = 400_000


def in_order(last: int, start: int, most: int) -> list[int]:
    """Stops from 0 to `last`: those near the start, and then ever more finely over the rest."""
    chosen = [i for i in range(start - NEAR, start + NEAR + 1) if 0 <= i <= last]
    chosen += [end for end in {0, last} if end not in chosen]
    if last < most:
        rest = set(range(last + 1))
    else:
        rest = {round(last * i / (most - 1)) for i in range(most)}
    while rest := rest - set(chosen):
        chosen.append(max(sorted(rest), key=lambda i: min(abs(i - j) for j in chosen)))
    return chosen


def along_first_slider(lab: Lab, opening: Message, most: int) -> Iterator[dict[str, str]]:
    sliders = {n: c for n, c in lab.controls.items() if isinstance(c, Slider | Ladder | Stepper)}
    if not sliders:
        return
    name, control = next(iter(sliders.items()))
    if isinstance(control, Stepper):
        last = opening["ends"][name]
        text = lambda i: "end" if 0 < i == last else str(i)  # noqa: E731
        start = last if control.start == "end" else min(int(control.start), last)
    elif isinstance(control, Ladder):
        last, text = len(control.values) - 1, control._texts.__getitem__
        start = control._index(control.start)
    else:
        last, text = control._last, lambda i: control._write(control._stop(i))
        start = min(range(last + 1), key=lambda i: abs(control._stop(i) - control.start))
    for i in in_order(last, start, REFIT_STOPS if lab.refits(name) else most):
        yield opening["settings"] | {name: text(i)}


class Differences:
    """Encodes the first frame whole. Later ones are transparent where they agree with it."""

    first: Any = None

    def __call__(self, frame: Frame) -> bytes:
        pixels = np.ascontiguousarray(frame.pixels)
        if self.first is None:
            self.first = pixels.copy()
        elif pixels.shape == self.first.shape:
            words = pixels.view(np.uint32)
            pixels = (words * (words != self.first.view(np.uint32))).view(np.uint8)
        return png.encode(pixels, zlib.compressobj(5))


def draw_screen(
    lab: Lab, stacked: bool, in_full: bool, folder: Path, begun: Callable[[], None]
) -> Message:
    controller = Controller(lab, Differences())
    description = controller.describe()

    def reply_to(settings: dict[str, str]) -> Message:
        move = {"kind": "set", "settings": settings}
        reply = controller.handle({"kind": "moves", "screen": [1, stacked], "moves": [move]})
        # Whatever the reader's Python says is newer, and replaces pixels that it would not draw.
        return reply | {"serial": 0} | ({} if sys.platform == "emscripten" else {"edition": -1})

    opening = reply_to(description["start"])
    if "error" in opening:
        raise RuntimeError(opening["error"].strip().splitlines()[-1])
    begun()
    picture = opening.pop("picture")
    wanted = [texts for _, texts in description["presets"] if in_full or not stacked]
    if in_full:
        wanted += along_first_slider(lab, opening, STACKED_STOPS if stacked else WIDE_STOPS)
    seen, packs, size = [description["start"]], list[list[Any]](), PACK_BYTES
    for settings in wanted:
        if settings not in seen and "picture" in (reply := reply_to(settings)):
            seen.append(settings)
            if size >= PACK_BYTES:
                packs, size = [*packs, []], 0
            size += len(content := reply.pop("picture"))
            packs[-1].append((reply, content))
    return {
        "opening": opening,
        "size": [int.from_bytes(picture[at : at + 4]) for at in (16, 20)],
        "still": archive.store(folder, f"{lab.name}.png", picture),
        "packs": [archive.store(folder, f"{lab.name}.bin", archive.packed(one)) for one in packs],
    }


def draw_lab(lab: Lab, in_full: bool, folder: Path, parts_in_use: Callable[[], Any]) -> Message:
    needs: list[list[str]] = []
    screens = [
        draw_screen(lab, stacked, in_full, folder, lambda: needs.append(list(parts_in_use())))
        for stacked in (False, True)
    ]
    description = Controller(lab).describe()
    lab.painter.forget()
    follows = {"follows": True} if lab.feeds else {}
    return {"description": description, "screens": screens, "needs": needs[0]} | follows


def draw(folder: str, parts_in_use: Callable[[], Any] = list) -> None:
    """Read job.json in the folder, and write labs.json and the frames."""
    widgets: Any = dict.fromkeys(["IPython", "ipywidgets", "anywidget", "traitlets"])
    sys.modules.update(widgets)  # the book has none, so neither has a Python that stands in for it
    cells, draft, set_up, exercises = json.loads(
        Path(folder, "job.json").read_text(encoding="utf-8")
    )
    session, frames, labs = Session(cells), Path(folder, "frames"), []
    to_check: list[str] = []
    for i in range(len(session.cells)):
        if i == set_up:
            Workbook(session, print).warm(set_up, exercises)
            to_check = list(parts_in_use())
        for name, lab in session.run_through(i).items():
            in_full = draft is None or name in draft
            try:
                labs.append(draw_lab(lab, in_full, frames, parts_in_use) | {"cell": i})
                print(name, flush=True)
            except RuntimeError as error:
                session.errors[i] = str(error)
    report = {"labs": labs, "errors": session.errors, "needs": list(parts_in_use())}
    report |= {"to_check": len(to_check), "names": [n for some in session.given for n in some]}
    Path(folder, "labs.json").write_text(json.dumps(report), encoding="utf-8")


if __name__ == "__main__":
    draw(sys.argv[1])
