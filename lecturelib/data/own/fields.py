"""The rows of a table, checked for length by the csv module and then parsed by pandas."""

from __future__ import annotations

import io
import re
import warnings
from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from lecturelib._inputs import NoAnswer
from lecturelib.data.own import files, separators
from lecturelib.data.own.layout import Layout
from lecturelib.data.own.wording import counted

if TYPE_CHECKING:
    import pandas as pd


def parse(
    body: bytes,
    separator: str,
    layout: Layout,
    decimal: str,
    missing: Collection[str],
    notes: list[str],
) -> pd.DataFrame:
    """Numbered columns, each of numbers, booleans or text."""
    import pandas as pd

    widest = _check_lengths(body, separator, layout, notes)
    options: dict[str, Any] = {
        "sep": r"\s+" if separator == separators.SPACES else separator,
        "names": range(max(widest, layout.width)),
        "index_col": False,
        "skipinitialspace": True,
        "keep_default_na": False,
        "na_values": list(missing),
        "decimal": decimal,
    }
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        table = pd.read_csv(io.BytesIO(body), **options)
    # pandas guesses types a block of rows at a time. Where its guesses differ, take the text.
    if mixed := [i for i in table if table[i].dtype == object]:
        table[mixed] = pd.read_csv(io.BytesIO(body), dtype=dict.fromkeys(mixed, "str"), **options)[
            mixed
        ]
    return table.iloc[:, : layout.width]


def _check_lengths(body: bytes, separator: str, layout: Layout, notes: list[str]) -> int:
    """The most fields in any row. pandas would pad short rows, and cut long ones, in silence."""
    lengths = Counter(map(len, separators.split(separators.lines(body), separator)))
    del lengths[0]
    if layout.width == 1 and (blank := len(re.findall(rb"\n(?=\n)", body.rstrip()))):
        notes.append(f"Left out {counted(blank, 'blank line')}, which may be missing values.")
    files.require_shape(lengths.total(), max(*lengths, layout.width))
    if set(lengths) == {layout.width}:
        return layout.width

    needed, short = layout.width, []
    while layout.names and needed and not layout.names[needed - 1]:
        needed -= 1  # a header may end in separators that the rows lack
    reader = separators.split(separators.lines(body), separator)
    for cells in reader:
        if needed <= len(cells) <= layout.width or not "".join(cells).strip():
            continue
        line = layout.first_line + reader.line_num - 1
        uneven = f"Line {line:,} has {counted(len(cells), 'field')}, but the table has {needed}."
        if "".join(cells[layout.width :]).strip():
            raise NoAnswer(
                f"{uneven} Put quotes round any value that holds the separator, such as a decimal "
                "comma, or set separator= or skip=."
            )
        if len(cells) < needed and separator == separators.SPACES:
            raise NoAnswer(f"{uneven} Spaces cannot show which is missing: write NA in its place.")
        if len(cells) < needed:
            short.append(line)
    if short:
        notes.append(
            f"Too few fields in {counted(len(short), 'row')}, first on line {short[0]:,}. "
            "The last values count as missing."
        )
    return max(lengths)
