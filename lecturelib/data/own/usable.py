"""The rows of a table that a lab can use, and an account of those that it cannot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lecturelib._inputs import Bools, Floats, Ints, NoAnswer
from lecturelib.data.own import columns
from lecturelib.data.own.wording import counted, listed, quoted

if TYPE_CHECKING:
    import pandas as pd

HELD_OUT = 0.3  # of each class


class Positive(NamedTuple):
    """The labels that count as +1: this value, and if `or_more` all above it too."""

    value: Any
    or_more: bool = False

    def __str__(self) -> str:
        return spelled(self.value) + " or more" * self.or_more


def spelled(value: object) -> str:
    return f"{value:.12g}" if isinstance(value, float) else " ".join(str(value).split())


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """Complete rows, shuffled, since tables are often sorted."""

    X: Floats
    names: tuple[str, ...]  # of the columns of X
    account: str  # how many rows there are, and what was left out and why
    y: Ints  # ±1, or 0 throughout if no label was picked
    classes: tuple[str, str]  # the names of +1 and −1
    held_out: Bools

    def __repr__(self) -> str:
        return f"<Rows: {self.account}>"

    def standardised(self, X: Floats) -> Floats:
        """`X` in standard deviations from the mean, both taken from the training rows alone."""
        training = self.X[~self.held_out]
        spread = np.where(np.ptp(training, axis=0) > 0, training.std(axis=0), np.inf)
        return (X - training.mean(axis=0)) / spread


def numbers(column: pd.Series) -> Floats:
    if column.dtype.kind in "biuf":
        return column.to_numpy(float)
    if word := columns.first_word(column):
        raise NoAnswer(
            f"The column {quoted(column.name)} is text, because of {quoted(word)}. Correct that "
            "entry, or give it as “missing” under Reading options, or pick another column."
        )
    raise NoAnswer(
        f"The column {quoted(column.name)} holds text, such as {quoted(column.dropna().iloc[0])}. "
        "Pick a column of numbers."
    )


def flaw(values: Floats) -> str | None:
    """Why finite numbers are of no use as a measurement, with the remedy."""
    low, high = float(values.min()), float(values.max())
    size = max(-low, high)
    if low == high:
        return f"is {low:g} in every usable row, so it tells nothing. Pick another column."
    if not 1e-50 < size < 1e50:
        return f"has values of size {size:.0e}, too extreme to compute with. Change its units."
    if high - low < 1e-11 * size:
        return f"varies only in its last digits. Subtract {low:.12g} from it."
    return None


def split(label: pd.Series, positive: Positive) -> tuple[Ints, Bools]:
    """Each row's class (0 if it has no label), and whether it is held out.

    The measurements play no part, so every lab holds out the same rows.
    """
    chosen = label >= positive.value if positive.or_more else label == positive.value
    y, held_out = np.where(label.isna(), 0, np.where(chosen, 1, -1)), np.zeros(len(label), bool)
    for sign in (1, -1):
        members = np.random.default_rng(1).permutation(np.flatnonzero(y == sign))
        held_out[members[: round(HELD_OUT * len(members))]] = True
    return y, held_out


def rows(
    table: pd.DataFrame,
    names: Sequence[str],
    label: str | None = None,
    positive: Positive | None = None,
) -> Rows:
    """The rows that have a finite number in each of the columns `names`, and a label if asked."""
    X = np.column_stack([numbers(table[name]) for name in names])
    if len(set(names)) < len(names):
        raise NoAnswer(f"The column {quoted(names[0])} is picked twice. Pick two different ones.")
    if label in names:
        raise NoAnswer(
            f"The column {quoted(label)} is the label, so it would give the answer away. "
            "Pick another column as the measurement or as the label."
        )
    y, held_out, classes = np.zeros(len(X), np.int64), np.zeros(len(X), bool), ("", "")
    faults = {"no value": np.isnan(X), "an infinite value": np.isinf(X)}
    kept, reasons = np.ones(len(X), bool), []
    if label is not None and positive is not None:
        y, held_out = split(table[label], positive)
        classes, kept = (str(positive), _other_class(table[label][y == -1], positive)), y != 0
        reasons += [f"{np.count_nonzero(~kept):,} with no label"] * (not kept.all())
    for fault, cells in faults.items():
        if count := np.count_nonzero(lost := kept & cells.any(axis=1)):
            where = [names[i] for i in np.flatnonzero(cells[lost].any(axis=0)).tolist()]
            reasons.append(f"{count:,} with {fault} in {listed(where, 2)}")
            kept &= ~lost

    order = np.random.default_rng(0).permutation(np.flatnonzero(kept))
    account = f"Using all {counted(len(X), 'row')}."
    if reasons:
        account = f"Using {len(order):,} of {len(X):,} rows. Left out: {'; '.join(reasons)}."
    found = Rows(X[order], tuple(names), account, y[order], classes, held_out[order])
    _require_enough(found, label)
    return found


def _other_class(others: pd.Series, positive: Positive) -> str:
    if positive.or_more:
        return f"under {spelled(positive.value)}"
    return spelled(others.iloc[0]) if others.nunique() == 1 else "the rest"


def _require_enough(found: Rows, label: str | None) -> None:
    if len(found.X) < 2:
        raise NoAnswer(f"Too few rows are usable. Add rows, or pick others. {found.account}")
    if label is not None and found.y.min() == found.y.max():
        only = found.classes[0 if found.y[0] == 1 else 1]
        raise NoAnswer(
            f"There is only one class in {quoted(label)}: {quoted(only)}. "
            f"Pick another label column, or add rows of a second class. {found.account}"
        )
    for name, values in zip(found.names, found.X.T, strict=True):
        if reason := flaw(values):
            raise NoAnswer(f"The column {quoted(name)} {reason}")
    for sign, name in zip((1, -1), found.classes, strict=True):
        members = found.held_out[found.y == sign]
        if label is not None and (members.all() or not members.any()):
            raise NoAnswer(
                f"The class {quoted(name)} has {counted(len(members), 'usable row')}: too few to "
                "train on some and hold out others. Pick a commoner class, or add rows."
            )
