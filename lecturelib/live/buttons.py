"""Controls that are pressed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets
import numpy as np

from lecturelib.live.controls import Control, Refresh, bind, one_of

if TYPE_CHECKING:
    from lecturelib.live.panel import Panel


class Choice(Control):
    """One of a few strings or numbers: buttons if they fit on a line, or else a menu."""

    def __init__(self, label: str, options: Sequence[Any], *, start: Any = None) -> None:
        self.label, self.options = label, list(options)
        if not self.options:
            raise ValueError(f"“{label}” has no options. List at least one.")
        self.start = self._clean(self.options[0] if start is None else start)

    def _clean(self, setting: Any) -> Any:
        return one_of(self.options, setting, self.label)

    def _extremes(self) -> Sequence[Any]:
        return self.options

    def _mount(self, panel: Panel, name: str) -> tuple[ipywidgets.Widget, Refresh]:
        short = sum(len(str(option)) + 3 for option in self.options) <= 56
        kind = ipywidgets.ToggleButtons if short else ipywidgets.Dropdown
        widget = kind(options=[(str(o), o) for o in self.options], description=self.label)
        return bind(widget.add_class("lecturelib-choice"), panel, name)


class Toggle(Control):
    """True or False."""

    def __init__(self, label: str, *, start: bool = False) -> None:
        self.label = label
        self.start = self._clean(start)

    def _clean(self, setting: Any) -> bool:
        if setting not in (False, True):
            raise ValueError(f"“{self.label}” takes True or False, not {setting!r}.")
        return bool(setting)

    def _extremes(self) -> Sequence[bool]:
        return [False, True]

    def _mount(self, panel: Panel, name: str) -> tuple[ipywidgets.Widget, Refresh]:
        return bind(ipywidgets.Checkbox(description=self.label, indent=False), panel, name)


class Seed(Control):
    """A seed for `np.random.default_rng`, which its button raises by one."""

    def __init__(self, label: str = "New sample", *, start: int = 0) -> None:
        self.label = label
        self.start = self._clean(start)

    def _clean(self, setting: Any) -> int:
        if not isinstance(setting, int | np.integer) or setting < 0:
            raise ValueError(f"“{self.label}” takes 0, 1, 2, …, not {setting!r}.")
        return int(setting)

    def _extremes(self) -> Sequence[int]:
        return [self.start + 1]

    def _random(self, rng: np.random.Generator) -> int:
        return int(rng.integers(1000))

    def _mount(self, panel: Panel, name: str) -> tuple[ipywidgets.Widget, Refresh]:
        lab = panel.lab
        return panel.button(
            self.label, lambda: lab.set(**{name: lab.values[name] + 1})
        ), lambda: None


class Answers(Control):
    """A button for each option. The value is the tuple of answers so far, `limit` at most.

    `about` names the controls that set the questions. Moving one of them clears the answers.
    """

    refits = False

    def __init__(
        self, label: str, options: Sequence[str], *, limit: int = 50, about: Sequence[str] = ()
    ) -> None:
        self.label, self.options, self.limit, self.about = label, list(options), limit, set(about)
        self.start = ()

    def _clean(self, setting: Any) -> tuple[str, ...]:
        if len(setting) > self.limit or not set(setting) <= set(self.options):
            raise ValueError(
                f"“{self.label}” takes up to {self.limit} of {self.options}, not {setting!r}."
            )
        return tuple(setting)

    def _extremes(self) -> Sequence[tuple[str, ...]]:
        return [(option,) * count for option in self.options for count in (1, self.limit)]

    def _random(self, rng: np.random.Generator) -> tuple[str, ...]:
        return tuple(rng.choice(self.options, rng.integers(self.limit)).tolist())

    def _mount(self, panel: Panel, name: str) -> tuple[ipywidgets.Widget, Refresh]:
        def answer(option: str) -> None:
            panel.lab.set(**{name: (*panel.lab.values[name], option)[: self.limit]})

        def refresh() -> None:
            for button in buttons:
                button.disabled = len(panel.lab.values[name]) == self.limit

        # No slider can undo an answer, so these spare the round trip of `panel.button`.
        buttons = [ipywidgets.Button(description=option) for option in self.options]
        for button in buttons:
            button.on_click(lambda pressed: answer(pressed.description))
        row = ipywidgets.HBox([ipywidgets.Label(self.label), *buttons])
        return row.add_class("lecturelib-answers"), refresh
