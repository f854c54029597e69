"""Controls that slide along a range."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal

import ipywidgets
import numpy as np

from lecturelib.live.controls import Control, Refresh, bind, one_of
from lecturelib.live.ink import Ink
from lecturelib.live.painter import pick

if TYPE_CHECKING:
    from lecturelib.live.panel import Panel

RUNGS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)  # round numbers, about evenly spread in a decade


def round_step(span: float) -> float:
    """A round step that cuts `span` into 40 to 100 pieces."""
    power = math.floor(math.log10(span / 40))
    return max(step for m in (1, 2, 5) if (step := float(f"{m}e{power}")) <= span / 40 * 1.001)


def decimals(*numbers: float) -> int:
    return max(max(0, -int(Decimal(str(n)).normalize().as_tuple().exponent)) for n in numbers)


def _dress(slider: ipywidgets.Widget, label: str, ink: Ink | None) -> ipywidgets.Widget:
    slider.description = label
    # The kernel would echo each move to the page that made it, ahead of the picture.
    slider._value_metadata = slider._index_metadata = {"echo_update": False}
    slider.style.handle_color = ink.colour if ink else None
    return slider.add_class("lecturelib-slider")


def _require_range(label: str, setting: Any, low: float, high: float) -> None:
    slack = 1e-9 * max(abs(low), abs(high)) if low <= 0 else 1e-9 * low
    if not isinstance(setting, Real) or not low - slack <= float(setting) <= high + slack:
        raise ValueError(f"“{label}” takes a number from {low:g} to {high:g}, not {setting!r}.")


class Slider(Control):
    """A number from `low` to `high`, rounded to its step.

    An `int` step gives whole numbers. `log=True` slides over round numbers, evenly in the
    logarithm, and whole ones with `step=1`. `ink` colours the handle like the thing that it moves.
    `refits=True` declares that a move trains or fits something, and may take up to a second.
    """

    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        *,
        start: float | None = None,
        step: float | None = None,
        log: bool = False,
        ink: Ink | None = None,
        refits: bool = False,
    ) -> None:
        if not -math.inf < low < high < math.inf:
            raise ValueError(f"“{label}” runs from {low} to {high}. Give finite ends, low first.")
        if step is not None and not 0 < step <= high - low:
            raise ValueError(f"“{label}” has step {step}. Give one from above 0 to {high - low:g}.")
        if log and low <= 0:
            raise ValueError(f"“{label}” is logarithmic, so its low end must be above 0.")
        start = low if start is None else start
        _require_range(label, start, low, high)
        self.label, self.low, self.high, self.ink, self.refits = label, low, high, ink, refits
        self.log = log
        self._kind = int if isinstance(step, int) and low == int(low) else float
        self.step = step or self._step_through(start)
        self._stops = self._log_stops(start) if log else []
        self.start = self._clean(start)

    def _step_through(self, start: float) -> float:
        """A round step that lands on the start and the high end."""
        step = round_step(self.high - self.low)
        for finer in (step, step / 2, 10.0 ** math.floor(math.log10(step))):
            counts = [(value - self.low) / finer for value in (start, self.high)]
            if all(math.isclose(count, round(count), abs_tol=1e-6) for count in counts):
                return finer
        return 10.0 ** math.floor(math.log10(step) - 1)

    def _log_stops(self, start: float) -> list[float]:
        powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
        rungs = {float(f"{rung}e{power}") for power in powers for rung in RUNGS}
        stops = {self._kind(v) for v in rungs | {self.low, self.high, start}}
        return sorted(v for v in stops if self.low <= v <= self.high)

    @property
    def _steps(self) -> int:
        return math.floor((self.high - self.low) / self.step + 1e-9)

    def _clean(self, setting: Any) -> float:
        _require_range(self.label, setting, self.low, self.high)
        if self.log:
            return min(self._stops, key=lambda stop: abs(math.log(stop / setting)))
        steps = min(round((setting - self.low) / self.step), self._steps)
        # Adding 0 turns −0.0 into 0.0, which would otherwise print with its sign.
        return self._kind(round(self.low + steps * self.step, decimals(self.step, self.low))) + 0

    def _extremes(self) -> Sequence[float]:
        return [self._clean(self.low), self._clean(self.high)]

    def _random(self, rng: np.random.Generator) -> float:
        if self.log:
            return self._stops[rng.integers(len(self._stops))]
        return self._clean(rng.uniform(self.low, self.high))

    def _mount(self, panel: Panel, name: str) -> tuple[ipywidgets.Widget, Refresh]:
        low, high = self._extremes()
        if self.log:
            slider = ipywidgets.SelectionSlider(options=[(_plain(v), v) for v in self._stops])
        elif self._kind is int:
            slider = ipywidgets.IntSlider(min=low, max=high, step=self.step)
        else:
            digits = f".{decimals(self.step, self.low)}f"
            slider = ipywidgets.FloatSlider(
                min=low, max=high, step=self.step, readout_format=digits
            )
        return bind(_dress(slider, self.label, self.ink), panel, name)


def _plain(value: Any) -> str:
    if not isinstance(value, Real):
        return str(value)
    return f"{value:,}" if isinstance(value, int) else f"{value:,.8g}"


class Ladder(Control):
    """A slider over the listed values only. `show` turns a value into its text."""

    def __init__(
        self,
        label: str,
        values: Sequence[Any],
        *,
        start: Any = None,
        show: Callable[[Any], str] = _plain,
        ink: Ink | None = None,
        refits: bool = False,
    ) -> None:
        self.label, self.ink, self.refits, self._show = label, ink, refits, show
        self.values = [v.item() if isinstance(v, np.generic) else v for v in values]
        if len(self.values) < 2:
            raise ValueError(f"“{label}” has nothing to slide over. Give two values or more.")
        self.start = self._clean(self.values[0] if start is None else start)

    def _clean(self, setting: Any) -> Any:
        return one_of(self.values, setting, self.label)

    def _extremes(self) -> Sequence[Any]:
        return [self.values[0], self.values[-1]]

    def _random(self, rng: np.random.Generator) -> Any:
        return self.values[rng.integers(len(self.values))]

    def _mount(self, panel: Panel, name: str) -> tuple[ipywidgets.Widget, Refresh]:
        slider = ipywidgets.SelectionSlider(options=[(self._show(v), v) for v in self.values])
        return bind(_dress(slider, self.label, self.ink), panel, name)


class Stepper(Control):
    """A place in a history, from 0 to `last`, with buttons to step and to play.

    `last` is a number, or a function of other controls, which it takes by name. The setting "end"
    stays at the end however long the history becomes. Play shows a step every `interval` seconds,
    or as soon after that as it is drawn.
    """

    refits = False

    def __init__(
        self,
        label: str,
        last: int | Callable[..., int],
        *,
        start: int | Literal["end"] = 0,
        interval: float = 0.15,
    ) -> None:
        self.label, self.last, self.interval = label, last, interval
        self.start = self._clean(start)

    def _last(self, values: Mapping[str, Any]) -> int:
        return int(self.last(**pick(self.last, values)) if callable(self.last) else self.last)

    def _clean(self, setting: Any) -> int | str:
        if setting == "end":
            return "end"
        if not isinstance(setting, int | np.integer) or setting < 0:
            raise ValueError(f'“{self.label}” takes 0, 1, 2, … or "end", not {setting!r}.')
        return int(setting)

    def _extremes(self) -> Sequence[int | str]:
        return [0, 1, "end"]

    def _random(self, rng: np.random.Generator) -> int:
        return int(rng.geometric(0.05) if callable(self.last) else rng.integers(self.last + 1))

    def _mount(self, panel: Panel, name: str) -> tuple[ipywidgets.Widget, Refresh]:
        slider = _dress(ipywidgets.IntSlider(), self.label, None)

        def setting(step: int) -> int | str:
            return "end" if 0 < slider.max <= step else max(step, 0)

        def nudge(by: int) -> None:
            panel.lab.set(**{name: setting(slider.value + by)})

        def tick() -> bool:
            nudge(1)
            return bool(slider.value < slider.max)

        def play_or_pause() -> None:
            if panel.player is tick:
                return panel.pause()
            if slider.value == slider.max:
                panel.lab.set(**{name: 0})
            panel.play(tick, self.interval)

        def refresh() -> None:
            with slider.hold_sync():
                slider.max = panel.lab._present[1][name]
                slider.value = panel.lab.values[name]
            play.description = "Pause" if panel.player is tick else "Play"

        slider.observe(lambda change: panel.moved(name, setting(change.new)), "value")
        back = panel.button("Back", lambda: nudge(-1))
        play = panel.button("Play", play_or_pause, pauses=False).add_class("lecturelib-play")
        step = panel.button("Step", lambda: nudge(1))
        return ipywidgets.HBox([slider, back, play, step]).add_class("lecturelib-stepper"), refresh
