"""A notebook's code, run without Jupyter as far as each lab that is asked for."""

import contextlib
import gc
import io
import json
import linecache
import sys
from collections.abc import Callable, Iterator
from typing import Any

from lecturelib.live import Lab, hosts
from lecturelib.live.engine.controller import Controller, Message
from lecturelib.live.engine.host import Host

Names = dict[str, Any]

RESTING = 2  # labs that keep their figures once out of sight
# Of any notebook, with the newest last.
_awake: list[Lab] = []  # those that have their pixels
_resting: list[Lab] = []


def _wake(lab: Lab, in_sight: int) -> None:
    """WebAssembly never gives memory back, so labs take turns with what it has."""
    if lab in _resting:
        _resting.remove(lab)
    if lab in _awake:
        _awake.remove(lab)
    elif _awake:
        while _awake and len(_awake) >= in_sight:
            (tired := _awake.pop(0)).painter.rest()
            if tired.keeps_frames:  # any other's function might draw new data if it ran again
                _resting.append(tired)
        while len(_resting) > RESTING:
            _resting.pop(0).painter.forget()
        gc.collect()  # a figure's parts refer to each other, so nothing else frees them
    _awake.append(lab)


def changes(before: Names, after: Names) -> Names:
    return {n: value for n, value in after.items() if n not in before or before[n] is not value}


class Session(Host):
    """The host of one notebook's labs. The page already has all else that its cells showed."""

    def __init__(self, cells: list[str]) -> None:
        self.cells = cells
        self.labs: list[dict[str, Lab]] = []  # of each cell that has run
        self.errors: list[str] = []
        self.given: list[Names] = []  # what each has set
        self._names: Names = {"__name__": "__main__", "display": self.display}
        self._made: dict[str, Lab] = {}
        self._controllers: dict[tuple[int, str], Controller] = {}
        self._diversion: Callable[[Any], None] | None = None
        sys.path.insert(0, "")

    def show(self, lab: Lab) -> None:
        made = self._made
        if lab.name in made:  # `interact` may be given one function twice
            lab.name += f"_{len(made) + 1}"
        made[lab.name] = lab

    @contextlib.contextmanager
    def making(self) -> Iterator[dict[str, Lab]]:
        """Collect the labs that are made meanwhile."""
        hosts.install(self)  # another notebook may have run
        self._made = {}
        try:
            yield self._made
        finally:
            self._made = {}

    @contextlib.contextmanager
    def diverting(self, show: Callable[[Any], None]) -> Iterator[None]:
        usual, self._diversion = self._diversion, show
        try:
            yield
        finally:
            self._diversion = usual

    def display(self, *things: Any, **_: Any) -> None:
        if self._diversion:
            for thing in things:
                self._diversion(thing)

    def run_through(self, last: int) -> dict[str, Lab]:
        """The labs that this cell makes. One that fails leaves the others to try."""
        for i in range(len(self.labs), last + 1):
            source, file, error = self.cells[i], f"<cell {i + 1}>", ""
            linecache.cache[file] = len(source), None, source.splitlines(True), file
            before = dict(self._names)
            with self.making() as made, contextlib.redirect_stdout(io.StringIO()):
                try:
                    exec(compile(source, file, "exec", optimize=0), self._names)
                except (Exception, SystemExit) as failure:
                    error = f"{type(failure).__name__}: {failure}"
            self.labs.append(made)
            self.errors.append(error)
            self.given.append(changes(before, self._names))
        return self.labs[last] if last >= 0 else {}

    def _controller(self, cell: int, name: str) -> Controller:
        if (cell, name) not in self._controllers:
            if name not in self.run_through(cell):
                raise RuntimeError(next(filter(None, reversed(self.errors)), f"{name} is missing."))
            self._controllers[cell, name] = Controller(self.labs[cell][name])
        return self._controllers[cell, name]

    def replace(self, cell: int, name: str, lab: Lab) -> Message:
        """Let the reader's lab answer for one of ours. Returns its description."""
        controller = self._controller(cell, name)
        controller.lab.close()
        lab.name, lab.edition = name, controller.lab.edition + 1  # so no kept frame is its own
        controller.lab = lab
        return controller.describe()

    def answer(self, request: str) -> Message | None:
        """To worker.js. Without an event, this only makes the lab."""
        cell, name, in_sight, event = json.loads(request)
        controller = self._controller(cell, name)
        _wake(controller.lab, in_sight)
        try:
            return event and controller.handle(event)
        except (KeyError, ValueError):
            if event["kind"] != "ahead":
                raise
            return {"id": event["id"], "kind": "ahead"}  # it was for controls since replaced
        finally:
            controller.lab.painter.tidy()
