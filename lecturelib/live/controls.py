"""What every control is: a start, the settings that it allows, and a widget that shows one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets
import numpy as np

if TYPE_CHECKING:
    from lecturelib.live.panel import Panel

Refresh = Callable[[], None]


class Control:
    """A control holds no state: its lab does. Settings are hashable and never change."""

    label: str
    start: Any
    refits = True  # a change may be slow, so the lab says that it is working

    def _clean(self, setting: Any) -> Any:
        """The nearest allowed setting, or a ValueError."""
        raise NotImplementedError

    def _extremes(self) -> Sequence[Any]:
        """The settings most likely to break a lab."""
        raise NotImplementedError

    def _random(self, rng: np.random.Generator) -> Any:
        extremes = self._extremes()
        return extremes[int(rng.integers(len(extremes)))]

    def _mount(self, panel: Panel, name: str) -> tuple[ipywidgets.Widget | None, Refresh]:
        """A widget that reports to `panel`, and a function that makes it show the lab's value."""
        raise NotImplementedError


def one_of(allowed: list[Any], setting: Any, label: str) -> Any:
    """The list's own copy of `setting`, so that 10.0 becomes 10."""
    if setting not in allowed:
        raise ValueError(f"“{label}” takes one of {allowed}, not {setting!r}.")
    return allowed[allowed.index(setting)]


def bind(widget: ipywidgets.Widget, panel: Panel, name: str) -> tuple[ipywidgets.Widget, Refresh]:
    """Tie a widget's `value` to a lab's setting, in both directions."""
    widget.observe(lambda change: panel.moved(name, change.new), "value")
    return widget, lambda: setattr(widget, "value", panel.lab.values[name])


class Feed(Control):
    """A hashable value from outside a lab. Every lab that takes it follows `publish`."""

    label = "feed"

    def __init__(self, value: Any) -> None:
        self.start = value
        self._followers: list[Callable[[], None]] = []

    @property
    def value(self) -> Any:
        return self.start

    def publish(self, value: Any) -> None:
        self.start = value
        for follower in list(self._followers):
            follower()

    def _clean(self, setting: Any) -> Any:
        return setting

    def _extremes(self) -> Sequence[Any]:
        return [self.start]

    def _mount(self, panel: Panel, name: str) -> tuple[None, Refresh]:
        return None, lambda: None
