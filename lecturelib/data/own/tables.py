"""The reader's own table, however it was saved."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from lecturelib._inputs import NoAnswer
from lecturelib.data.own import (
    columns,
    decoding,
    fields,
    files,
    footers,
    layout,
    separators,
    spelling,
    workbooks,
)
from lecturelib.data.own.wording import counted, listed, quoted

if TYPE_CHECKING:
    import pandas as pd


def read_table(
    path: files.Source,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    missing: str | Sequence[str] = (),
) -> pd.DataFrame:
    """The table in a text file or an .xlsx workbook, given by its path or as bytes.

    `.attrs["notes"]` has a sentence for each thing that was left out, changed or assumed. Where
    the file is ambiguous, `NoAnswer` names the argument that settles it:

    separator  one character; " " is any run of spaces, and "  " two or more
    decimal    "." or ","
    header     whether the table's first row names its columns
    skip       how many lines come before the table
    encoding   such as "cp1251"
    sheet      the name of a workbook's sheet
    missing    further spellings of a missing value, such as "-999"
    """
    import pandas as pd

    _check(separator, decimal, header, skip)
    content, notes = files.contents(path), list[str]()
    if workbooks.is_workbook(content):
        text, separator = workbooks.sheet_text(content, sheet, notes), ","
    else:
        text = decoding.plain_text(content, encoding, notes)
    del content
    if not text or text.isspace():
        raise NoAnswer(files.EMPTY)
    gaps = spelling.MISSING | set(map(str, np.atleast_1d(missing).tolist()))

    try:
        separator = separator or separators.choose(text, decimal, skip or 0, notes)
        if separator == separators.WIDE_GAPS:
            text, separator = separators.gaps_to_tabs(text), "\t"
        text = footers.without_footer(text, separator, notes)
        sample = separators.sample(text, separator, skip or 0)
        files.require_shape(1, separators.usual_width(sample))
        found = layout.find(sample, separator, header, skip, notes)
        text = text[sum(map(len, islice(io.BytesIO(text), found.first_line - 1))) :]
        sample = [row for row in sample if row.line >= found.first_line]
        decimal = decimal or _decimal(sample, separator, notes)
        table = fields.parse(text, separator, found, decimal or ".", gaps, notes)
    except (csv.Error, pd.errors.ParserError):
        raise NoAnswer(
            'A field never ends, most likely because a quotation mark (") is not closed. '
            "Remove it, or save the table again from a spreadsheet."
        ) from None
    del text

    names = found.names or [""] * found.width
    for i, name in enumerate(names):
        name = name or f"column {i + 1}"
        if table[i].dtype == "str":
            table[i] = columns.cleaned(table[i].rename(name), decimal, gaps, notes)
        if table[i].dtype != "str":
            notes += _lost_digits([row.cells[i] for row in sample if i < len(row.cells)], name)
    table = _finished(table, names, notes)
    table.attrs["notes"] = tuple(notes)
    return table


def _check(separator: object, decimal: object, header: object, skip: object) -> None:
    one_character = isinstance(separator, str) and re.fullmatch(r"[\t !#-~]|  ", separator)
    for name, value, fine, allowed in (
        ("separator", separator, one_character, 'one character, such as ";" or "\\t"'),
        ("decimal", decimal, decimal in (".", ","), '"." or ","'),
        ("header", header, isinstance(header, bool), "True or False"),
        ("skip", skip, isinstance(skip, int) and skip >= 0, "a number of lines"),
    ):
        if value is not None and not fine:
            raise NoAnswer(f"{name}={value!r} makes no sense here. Give {allowed}.")


def _decimal(rows: list[separators.Row], separator: str, notes: list[str]) -> str | None:
    """The decimal mark that the first rows show, if they show just one."""
    cells = [cell for row in rows for cell in row.cells[:100] if "." in cell or "," in cell]
    marks = spelling.marks_shown(cells)
    doubtful = [cell for cell in cells if "." in cell and len(spelling.readings(cell)) == 2]
    if doubtful and not marks and separator == ";":
        notes.append(
            f'Read the point in {quoted(doubtful[0])} as decimal. If not, set decimal=",".'
        )
    return marks.pop() if len(marks) == 1 else None


def _lost_digits(cells: list[str], name: str) -> list[str]:
    """Codes, such as 00501 or a long serial number, are not quite the same as numbers."""
    codes = (c for c in cells if c.isascii() and c.isdigit() and c != f"{float(c):.0f}")
    return [
        f"Read {quoted(name)} as numbers, which may not keep every digit of {quoted(code)}."
        for code in islice(codes, 1)
    ]


def _finished(table: pd.DataFrame, names: list[str], notes: list[str]) -> pd.DataFrame:
    """Named columns, without the empty rows, the empty columns and the column of row names."""
    import pandas as pd

    present = table.notna()
    rows, used = present.any(axis=1).to_numpy(), present.any().to_numpy()
    if not rows.any():
        raise NoAnswer(layout.NO_ROWS)
    if not rows.all():
        notes.append(f"Left out {counted(np.count_nonzero(~rows), 'row')} with no values.")
        table = table[rows].reset_index(drop=True)
    table = footers.without_totals(table, notes)
    if not used.all():
        named = [name for name, kept in zip(names, used, strict=True) if name and not kept]
        which = f" ({listed(named)})" if named else ""
        notes.append(
            f"Left out {counted(np.count_nonzero(~used), 'column')} with no values{which}."
        )
    kept = [(names[i], columns.narrowed(table[i])) for i in np.flatnonzero(used)]

    index = table.index
    name, first = kept[0]
    unnamed = name in ("", "Unnamed: 0") and any(name for name, _ in kept[1:])
    if unnamed and first.dtype.kind in "iO" and first.is_unique and not first.hasnans:
        notes.append("The first column has no name, and was taken as the rows' index.")
        del kept[0]
        if not any(np.array_equal(first, index + one) for one in (0, 1)):
            index = pd.Index(first.array)

    result: dict[str, pd.Series] = {}
    for i, (given, column) in enumerate(kept, 1):
        name, copies = given or f"column {i}", 1
        while name in result:
            name = f"{given or f'column {i}'} ({(copies := copies + 1)})"
        if copies > 1:
            notes.append(f"Renamed a repeated column {quoted(name)}.")
        if column.dtype == "str" and (word := columns.first_word(column)):
            notes.append(
                f"{quoted(name)} is text, because of {quoted(word)}. If that means no value, "
                "give it as missing=."
            )
        result[name] = column
    return pd.DataFrame(result, copy=False).set_axis(index)
