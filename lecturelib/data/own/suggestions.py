"""First picks for a table that nobody has explained: its label, positive class and measurements."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from lecturelib._inputs import Floats, NoAnswer
from lecturelib.data.own import usable
from lecturelib.data.own.usable import Positive
from lecturelib.data.own.wording import counted, listed

if TYPE_CHECKING:
    import pandas as pd

FEW = 20  # distinct values, for a column to look like a label
MOST_CLASSES = 100  # in a menu
MOST_MEASUREMENTS = 100  # in one fit
GLANCE = 5_000  # rows are plenty for a first pick
LABEL = re.compile(r"labels?|class|target|outcome|diagnosis|survived|species", re.I)
YES = re.compile(r"1|true|y|yes|pos|positive|\+", re.I)
IDENTIFIER = re.compile(r"(?i:(.*[ _.])?id)|.*[a-z]I[dD]")


def label(table: pd.DataFrame) -> str:
    """One that is called a label; or else the last column, a two-valued one, or a few-valued."""
    glance = table.sample(min(len(table), GLANCE), random_state=0).nunique()
    few = [name for name in reversed(table.columns) if 2 <= glance[name] <= FEW]
    few = [name for name in few if 2 * glance[name] <= max(len(table), 4)]
    named = [name for name in table if LABEL.fullmatch(name)]
    last = [name for name in few if name == table.columns[-1]]
    return [*named, *last, *(n for n in few if glance[n] == 2), *few, table.columns[-1]][0]


def positives(column: pd.Series) -> tuple[list[Positive], Positive]:
    """The ways to make two classes of a column, and the likeliest. Ordered values can be cut."""
    counts = column.value_counts(sort=False).sort_index()
    commonest = counts.sort_values(ascending=False, kind="stable").index[:MOST_CLASSES].tolist()
    each = [Positive(value) for value in sorted(commonest)]
    if len(counts) <= 2:
        yes = [way for way in each if YES.fullmatch(str(way))]
        return each, yes[0] if yes else Positive(commonest[-1])  # targets are usually the rarer
    if column.dtype == "str":
        return each, Positive(commonest[0])
    below = (counts.cumsum() - counts).to_numpy()[1:] / counts.sum()
    cuts = np.arange(len(below))
    if len(counts) > FEW:
        cuts = np.unique(np.searchsorted(below, np.arange(1, 10) / 10).clip(max=len(below) - 1))
        each = []
    ways = [Positive(value, or_more=True) for value in counts.index[cuts + 1].tolist()]
    return ways + each, ways[np.abs(below[cuts] - 0.5).argmin()]


def measurements(table: pd.DataFrame, label: str, positive: Positive) -> tuple[list[str], str]:
    """The columns worth fitting, best first, and a sentence about the others."""
    kinds: dict[str, list[str]] = {}
    for name in table.columns.drop(label):
        kinds.setdefault(_kind(table[name]), []).append(name)
    names = kinds.pop("measurement", [])
    if not names:
        raise NoAnswer("Beside the label there is no column of varying numbers. Add one.")
    Z, y = _glance(table, names, label, positive)
    names = [names[i] for i in np.argsort(-np.abs(y @ Z).round(9), kind="stable")]
    if weakest := names[MOST_MEASUREMENTS:]:
        kinds[f"weaker than the best {MOST_MEASUREMENTS}"] = weakest
    skipped = "; ".join(f"{listed(some, 2)} ({kind})" for kind, some in kinds.items())
    count = counted(sum(map(len, kinds.values())), "column")
    return names[:MOST_MEASUREMENTS], f"Left out {count}: {skipped}." if kinds else ""


def columns(table: pd.DataFrame, label: str, positive: Positive) -> dict[str, str]:
    """A score, an input and an output that go together, and two columns that part the classes."""
    try:
        names, _ = measurements(table, label, positive)
    except NoAnswer:  # whatever is picked, the labs will say what is wrong with it
        names = [[*table.columns.drop(label), label][0]]
    best, partner, output = names[0], names[-1], label
    if len(names) > 1:
        Z, y = _glance(table, names, label, positive)
        shared = Z[:, 0] @ Z[:, 1:]
        rest = _unit(Z[:, 1:] - np.outer(Z[:, 0], shared))  # what the best column does not tell
        partner = names[1 + np.abs(y @ rest).round(9).argmax()]
        if table[label].dtype == "str" or not positive.or_more:
            related = np.where(np.abs(shared) < 0.9, np.abs(shared), 0)  # but not a near copy
            output = names[1 + related.round(9).argmax()]
    return {"score": best, "x": best, "y": output, "across": best, "up": partner}


def _kind(column: pd.Series) -> str:
    if column.dtype == "str":
        return "text"
    values = column.to_numpy(float)
    finite = values[np.isfinite(values)]
    if 2 * len(finite) < len(values):
        return "mostly missing"
    if usable.flaw(finite):
        return "constant" if finite.min() == finite.max() else "too extreme in scale"
    counts_rows = len(finite) > FEW and finite[0] in (0, 1) and (np.diff(finite) == 1).all()
    return "row numbers" if counts_rows or IDENTIFIER.fullmatch(column.name) else "measurement"


def _glance(
    table: pd.DataFrame, names: list[str], label: str, positive: Positive
) -> tuple[Floats, Floats]:
    """Centred columns of length 1, and classes. Held-out rows have no say in what is picked."""
    y, held_out = usable.split(table[label], positive)
    some = np.random.default_rng(0).permutation(np.flatnonzero((y != 0) & ~held_out))[:GLANCE]
    X = np.ma.masked_invalid(table.iloc[some][names].to_numpy(float))
    return _unit((X - X.mean(axis=0)).filled(0)), y[some].astype(float)


def _unit(X: Floats) -> Floats:
    lengths = np.linalg.norm(X, axis=0)
    return X / np.where(lengths > 1e-12 * np.abs(X).max(axis=0, initial=0), lengths, np.inf)
