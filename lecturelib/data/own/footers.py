"""Where a table ends. A last row that may be data is kept."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from lecturelib.data.own import separators, spelling
from lecturelib.data.own.separators import Row
from lecturelib.data.own.shape import Shape
from lecturelib.data.own.wording import counted, quoted

if TYPE_CHECKING:
    import pandas as pd

TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.I)
REMARK = re.compile(r"(sources?|notes?) ?:|[*#†©]+ ", re.I)


def without_footer(text: bytes, separator: str, notes: list[str]) -> bytes:
    """`text` without the lines beneath its table that cannot be rows of it."""
    tail = text[-separators.SAMPLE_BYTES :].split(b"\n")[-40:]
    rows = [
        next(separators.rows([line.decode(errors="replace")], separator, i))
        for i, line in enumerate(tail)
    ]
    above, dropped = [row for row in rows if row.filled], list[Row]()
    while len(above) > 2:
        row = above.pop()
        if tail[row.line].count(b'"') % 2 or not _is_footer(row, above):
            break
        dropped.append(row)
    if not dropped:
        return text
    first = quoted(dropped[-1].filled[0])
    notes.append(f"Left out {counted(len(dropped), 'line')} beneath the table, from {first}.")
    return text[: -len(b"\n".join(tail[dropped[-1].line :]))]


def _is_footer(row: Row, above: list[Row]) -> bool:
    if not spelling.is_word(row.filled[0]):
        return False
    table = [other for other in above if len(other.filled) > 1]
    shape = Shape(table if len(table) > 1 else above)
    if TOTAL.fullmatch(row.filled[0]):
        return row.cells.index(row.filled[0]) in shape.numeric  # if not, see `without_totals`
    whole = len(row.cells) == shape.width
    has_numbers = any(map(spelling.is_number, shape.where_numbers_go(row)))
    if REMARK.match(" ".join(row.filled)):
        return not (whole and has_numbers and shape.could_hold(row))
    apart = row.line - shape.even[-1].line > sum(r.line > shape.even[-1].line for r in above) + 1
    if len(row.filled) > 1:
        return apart and not whole and not has_numbers and not shape.could_hold(row)
    if shape.width == 1:
        return apart and " " in row.filled[0] and not shape.could_hold(row)
    alone = len(row.cells) == 1
    return (apart and alone) or ((apart or alone) and not shape.could_hold(row))


def without_totals(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Without a last row called “Total”, if it does add up the others. It may be a firm's name."""
    last = table.iloc[-1].dropna()
    name = last.iloc[0]
    if not TOTAL.fullmatch(str(name)) or (table[last.index[0]] == name).sum() > 1:
        return table
    numeric = [i for i in last.index if table[i].dtype.kind in "iuf"]
    values = table[numeric].to_numpy(float)
    with np.errstate(all="ignore"):  # a column may hold infinities
        adds_up = np.isclose(np.nansum(values[:-1], axis=0), values[-1], rtol=0.005, atol=0)
    if len(table) > 2 and 2 * adds_up.sum() >= max(len(numeric), 1):
        notes.append(f"Left out the last row, {quoted(name)}, which adds up the others.")
        return table.iloc[:-1]
    notes.append(f"Kept the last row, {quoted(name)}, since it does not add up the others.")
    return table
