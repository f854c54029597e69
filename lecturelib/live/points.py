"""Controls that are dragged on the picture itself. The lab's `draw` paints them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import ipywidgets
import numpy as np
from numpy.typing import ArrayLike

from lecturelib._inputs import Floats, Ints
from lecturelib.live.controls import Control, Refresh
from lecturelib.live.sliders import decimals, round_step

if TYPE_CHECKING:
    from lecturelib.live.panel import Panel

Range = tuple[float, float]
Row = tuple[float, ...]


@dataclass(frozen=True)
class PointSet:
    """The value of `Points`. It is hashable, so a cached function can take it."""

    rows: tuple[Row, ...]

    @property
    def xy(self) -> Floats:
        """The positions, shape (N, 2)."""
        return np.array(self.rows, dtype=float)[:, :2]

    @property
    def labels(self) -> Ints:
        """The labels ±1, shape (N,)."""
        if len(self.rows[0]) < 3:
            raise AttributeError("These points have no labels. Give them as rows of (x, y, ±1).")
        return np.array([int(row[2]) for row in self.rows])


class Points(Control):
    """Points to drag on `fig.axes[axes]`, inside `xlim` and `ylim`.

    A setting is rows of (x, y), or of (x, y, label) with labels ±1, which a tap then flips.
    """

    def __init__(
        self,
        label: str,
        start: ArrayLike,
        *,
        xlim: Range,
        ylim: Range,
        axes: int = 0,
        refits: bool = False,
    ) -> None:
        self.label, self.axes, self.refits = label, axes, refits
        self._low, self._high = np.sort(np.array([xlim, ylim], dtype=float)).T
        self._step = np.array([round_step(span) for span in self._high - self._low])
        self.start = self._clean(start)

    def _rows(self, setting: Any) -> tuple[Row, ...]:
        return tuple(setting.rows)

    def _clean(self, setting: Any) -> Any:
        rows = np.array(setting.rows if isinstance(setting, PointSet) else setting, dtype=float)
        if rows.ndim != 2 or not len(rows) or rows.shape[1] not in (2, 3):
            raise ValueError(f"“{self.label}” takes rows of (x, y) or of (x, y, label).")
        if not np.isin(rows[:, 2:], (-1, 1)).all():
            raise ValueError(f"“{self.label}” takes the labels −1 and 1 only.")
        if not ((self._low <= rows[:, :2]) & (rows[:, :2] <= self._high)).all():
            raise ValueError(f"“{self.label}” must lie inside xlim and ylim. Move or widen them.")
        return PointSet(tuple(map(tuple, (rows + 0.0).tolist())))

    def _from_rows(self, rows: Any) -> Any:
        return self._clean(rows)

    def _placed(self, setting: Any, index: int, xy: Floats) -> Any:
        rows = np.array(self._rows(setting))
        rounded = [round(v, decimals(step) + 1) for v, step in zip(xy, self._step, strict=True)]
        rows[index, :2] = np.clip(rounded, self._low, self._high)
        return self._from_rows(rows)

    def _nudged(self, setting: Any, index: int, steps: Sequence[float]) -> Any:
        return self._placed(setting, index, self._rows(setting)[index][:2] + self._step * steps)

    def _flipped(self, setting: Any, index: int) -> Any:
        rows = np.array(self._rows(setting))
        rows[index, 2:] *= -1
        return self._from_rows(rows)

    def _extremes(self) -> Sequence[Any]:
        (left, bottom), (right, top) = self._low, self._high
        start = np.array(self._rows(self.start))
        corners = [(left, bottom), (left, top), (right, bottom), (right, top)]
        settings = [self._placed(self.start, 0, np.array(corner)) for corner in corners]
        heaped = start.copy()
        heaped[:, :2] = np.clip(0, self._low, self._high)
        settings.append(self._from_rows(heaped))
        if len(start) > 1:
            upright = start.copy()
            upright[:, 0] = right
            settings.append(self._from_rows(upright))
        if start.shape[1] == 3:
            settings.append(self._from_rows(np.c_[start[:, :2], np.ones(len(start))]))
        return settings

    def _random(self, rng: np.random.Generator) -> Any:
        rows = np.array(self._rows(self.start))
        rows[:, :2] = rng.uniform(self._low, self._high, (len(rows), 2))
        rows[:, 2:] = rng.choice([-1, 1], rows[:, 2:].shape)
        return self._from_rows(rows)

    def _mount(self, panel: Panel, name: str) -> tuple[ipywidgets.Widget, Refresh]:
        rows = self._rows(self.start)
        hint = f"Drag the {self.label}, or Tab to {'one' if rows[1:] else 'it'} and use the arrows."
        if len(rows[0]) == 3:
            hint += " A tap or Enter flips a label."
        return ipywidgets.Label(hint).add_class("lecturelib-hint"), lambda: None


class Point(Points):
    """One point to drag. Its value is the pair (x, y)."""

    def _rows(self, setting: Any) -> tuple[Row, ...]:
        return (setting,)

    def _clean(self, setting: Any) -> Row:
        if np.shape(setting) != (2,):
            raise ValueError(f"“{self.label}” takes a pair (x, y), not {setting!r}.")
        return tuple(super()._clean([setting]).rows[0])

    def _from_rows(self, rows: Any) -> Row:
        return self._clean(rows[0])
