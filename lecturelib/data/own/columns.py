"""A column that pandas left as text: as numbers if that is what it spells, or else as labels."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from lecturelib._inputs import Floats, NoAnswer
from lecturelib.data.own import spelling
from lecturelib.data.own.wording import counted, quoted

if TYPE_CHECKING:
    import pandas as pd


def cleaned(
    column: pd.Series, decimal: str | None, missing: Collection[str], notes: list[str]
) -> pd.Series:
    """`decimal` settles only those numbers, such as 1,500, that their own column does not."""
    import pandas as pd

    codes, distinct = pd.factorize(column)  # each spelling is looked at once; −1 is missing
    cells = [
        "" if cell in missing else cell for cell in map(spelling.tidy_lines, distinct.tolist())
    ]
    numbers = _numbers(cells, column.name, decimal, notes)
    if numbers is not None:
        return pd.Series(np.append(numbers, np.nan)[codes], column.index)

    if broken := [cell for cell in cells if "\n" in cell]:
        notes.append(
            f"In {quoted(column.name)}, {quoted(broken[0])} runs over several lines. If it should "
            'not, look for a stray quotation mark (").'
        )
    labels = _merged(cells, np.bincount(codes[codes >= 0]).tolist(), column.name, notes)
    return pd.Series(np.array([*labels, None], object)[codes], column.index, "str")


def narrowed(column: pd.Series) -> pd.Series:
    """Integers or booleans where possible, so that 12.0 for 12 or an empty row changes nothing."""
    if column.dtype == "str":
        if len(column.iloc[:100].unique()) > 2 or column.hasnans:
            return column
        lower = column.str.lower()
        return lower == "true" if lower.isin(["true", "false"]).all() else column
    if column.dtype.kind != "f":
        return column
    values = column.to_numpy()
    whole = (np.abs(values) < 2**53).all() and (values == np.trunc(values)).all()
    return column.astype(np.int64) if whole else column


def _numbers(cells: list[str], name: str, decimal: str | None, notes: list[str]) -> Floats | None:
    ways = np.full((len(cells), 2), np.nan)  # with a decimal point, and with a decimal comma
    for i, cell in enumerate(cells):
        if cell not in spelling.GAPS:
            if not (found := spelling.readings(cell)):
                return None
            ways[i] = found.get(".", np.nan), found.get(",", np.nan)
    point, comma = ways[:, 0], ways[:, 1]
    if np.isnan(ways).all() and not spelling.MISSING.issuperset(cells):
        return None  # dashes alone are labels
    units = {unit for cell in cells for unit in (cell[:1], cell[-1:]) if unit} & {*spelling.UNITS}
    if len(units) > 1:
        return None
    if units:
        notes.append(f"Read {quoted(name)} as numbers, without the {quoted(units.pop())}.")

    has_point, has_comma = ~np.isnan(point), ~np.isnan(comma)
    points, commas = (has_point & ~has_comma).any(), (has_comma & ~has_point).any()
    if points != commas:
        decimal = "." if points else ","
    doubtful = np.flatnonzero(has_point & has_comma & (point != comma))
    if decimal is None and doubtful.size:
        i = doubtful[0]
        raise NoAnswer(
            f"In the column {quoted(name)}, {quoted(cells[i])} may mean {point[i]:g} or "
            f'{comma[i]:g}. Say which with decimal="." or decimal=",".'
        )
    values = np.where(has_comma if decimal == "," else ~has_point, comma, point)
    guessed = [i for i in doubtful[:1] if points == commas and abs(values[i]) >= 1000]
    guessed += [i for i in np.flatnonzero(values < 0) if cells[i][-1] in ")-"][:1]
    notes += [f"In {quoted(name)}, read {quoted(cells[i])} as {values[i]:g}." for i in guessed]
    return values


def _merged(cells: list[str], counts: list[int], name: str, notes: list[str]) -> list[str | None]:
    """Each label in the commonest of its spellings."""
    totals: dict[str, int] = {}
    for cell, count in zip(cells, counts, strict=True):
        if cell not in spelling.MISSING:
            totals[cell] = totals.get(cell, 0) + count
    usual: dict[str, str] = {}
    for cell in sorted(totals, key=lambda cell: -totals[cell]):
        usual.setdefault(spelling.label_key(cell), cell)
    labels = {cell: usual[spelling.label_key(cell)] for cell in totals}
    if changed := [cell for cell in totals if labels[cell] != cell]:
        notes.append(
            f"Respelled {counted(sum(totals[cell] for cell in changed), 'label')} in "
            f"{quoted(name)}, such as {quoted(changed[0])} as {quoted(labels[changed[0]])}."
        )
    return [labels.get(cell) for cell in cells]


def first_word(column: pd.Series) -> str | None:
    """In a text column that is mostly numbers, the first entry that is not one."""
    present = column.dropna()
    if 2 * sum(map(spelling.is_number, present.iloc[:100])) <= min(len(present), 100):
        return None
    return next(filter(spelling.is_word, present), None)
