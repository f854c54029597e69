"""Where a table begins among titles and units, and which row names it."""

import re
from dataclasses import dataclass
from itertools import pairwise

from lecturelib._inputs import NoAnswer
from lecturelib.data.own import separators, spelling
from lecturelib.data.own.separators import Row
from lecturelib.data.own.wording import counted, quoted

UNIT = re.compile(r"[\[(].*[\])]|.*[%°/²³$€£].*|[kcmµn]?[gmsl]|units?|years?|days?", re.I)
NO_ROWS = "The file has no rows of data. Save it again with one example to a line."


@dataclass(frozen=True)
class Layout:
    names: list[str] | None
    first_line: int  # of the data
    width: int  # a row may have more fields than this only if they are empty


class _Shape:
    """What the lower rows, which are surely data, say about the columns."""

    def __init__(self, rows: list[Row]) -> None:
        self.width = separators.usual_width(rows)
        even = [row for row in rows if len(row.cells) == self.width]
        self.lower = even[len(even) // 2 :][:25]
        self.columns = list(zip(*(row.cells for row in self.lower), strict=True))
        self.used = sum(map(any, self.columns))
        self.numeric = [
            i
            for i, cells in enumerate(self.columns)
            if sum(map(spelling.is_number, cells)) >= max(1, sum(map(spelling.is_word, cells)))
        ]

    def where_numbers_go(self, row: Row) -> list[str]:
        return [row.cells[i] for i in self.numeric if i < len(row.cells)]

    def is_wide(self, row: Row) -> bool:
        return 2 * len(row.filled) > self.used and len(row.cells) >= self.width - 1

    def is_words(self, row: Row) -> bool:
        cells = self.where_numbers_go(row)
        return sum(map(spelling.is_word, cells)) > sum(map(spelling.is_number, cells))

    def is_data(self, row: Row) -> bool:
        cells = self.where_numbers_go(row)
        if len(row.cells) < self.width or self.is_words(row):
            return False
        if not self.numeric:
            return self.is_wide(row)
        pairs = zip(row.cells, self.columns, strict=False)
        familiar = all(cell in column or not spelling.is_word(cell) for cell, column in pairs)
        return familiar or (self.is_wide(row) and any(cells))


def find(
    rows: list[Row], separator: str, header: bool | None, skip: int | None, notes: list[str]
) -> Layout:
    filled = [row for row in rows if row.filled]
    if not filled:
        raise NoAnswer(NO_ROWS)
    shape = _Shape(filled)
    top = 0 if skip is not None else _top(filled, shape, separator, header)
    if top:
        notes.append(
            f"Left out {counted(top, 'line')} above the table, from {quoted(filled[0].filled[0])}. "
            "To start elsewhere, set skip=."
        )
    first, *below = filled[top:]
    if not (_is_header(first, below, shape) if header is None else header):
        if header is None:
            notes.append("There is no header, so the columns are numbered. If not, set header=.")
        return Layout(None, first.line, shape.width)

    numbered = any(map(spelling.is_number, shape.where_numbers_go(first)))
    if numbered and header is None:
        notes.append(f"Took line {first.line} as the header, numbers and all. If not, set header=.")
    if len(below) > 1 and shape.is_words(below[0]) and _may_be_units(below[0], shape):
        if numbered and skip is None and not _are_units(below[0]):
            raise _two_headers(first, below[0])
        units = below.pop(0)
        notes.append(f"Left out line {units.line}, which holds units or other words, not numbers.")
    if not below:
        raise NoAnswer(NO_ROWS)
    names = first.cells
    if len(names) == shape.width - 1 and _has_row_names(below, shape):
        names = ["", *names]  # R writes no name above them
    return Layout(names, below[0].line, len(names))


def _top(rows: list[Row], shape: _Shape, separator: str, header: bool | None) -> int:
    """How many rows come before the table."""
    data = [i for i, row in enumerate(rows[:60]) if shape.is_data(row)]
    heads = [i for i, row in enumerate(rows[:60]) if shape.is_wide(row) and shape.is_words(row)]
    if not data:
        return heads[0] if heads else 0
    # A blank line sets export details apart, even if one of them looks like data.
    second = data[1] if len(data) > 1 else data[0]
    apart = [i for i in heads if 0 < i < second and rows[i].line > rows[i - 1].line + 1]
    start = apart[-1] if apart else 0
    end = next(i for i in data if i >= start)
    heads = [i for i in heads if start <= i < end]
    # A title may split into nearly as many fields as the table has, or at its spaces into more.
    fitting = [i for i in heads if len(rows[i].filled) <= shape.width <= len(rows[i].cells)]
    heads = fitting or [
        i
        for i in heads
        if rows[i + 1].line == rows[i].line + 1
        and (separator != separators.SPACES or len(rows[i].cells) < shape.width)
    ]
    if not heads or header is False:
        if end and header is None:
            _refuse_narrow_header(rows[end - 1], rows[end], shape)
        return end

    most = max(len(set(rows[i].filled)) for i in heads)
    heads = [i for i in heads if len(set(rows[i].filled)) == most]
    for upper, lower in pairwise(heads):
        if not _are_units(rows[lower]):
            raise _two_headers(rows[upper], rows[lower])
    return heads[0]


def _two_headers(upper: Row, lower: Row) -> NoAnswer:
    return NoAnswer(
        f"Line {upper.line} and line {lower.line} could each be the header. "
        f"Say which with skip={upper.line - 1} or skip={lower.line - 1}."
    )


def _refuse_narrow_header(above: Row, first: Row, shape: _Shape) -> None:
    """Unquoted decimal commas give rows more fields than names, as if the names were a title."""
    if _is_header(first, shape.lower, shape) or first.line > above.line + 1:
        return
    halves = sum(bool(re.fullmatch(r"-?\d+", cell)) for cell in first.cells)
    lacking = shape.width - len(above.cells)
    if 0 < 2 * lacking <= halves:
        raise NoAnswer(
            f"Line {above.line} has {counted(len(above.cells), 'field')}, but line {first.line} "
            f"has {shape.width}. If the first is a title, set skip={above.line}. If the numbers "
            'have decimal commas, save them with semicolons between, or set decimal=",".'
        )


def _are_units(row: Row) -> bool:
    return 2 * sum(bool(UNIT.fullmatch(cell)) for cell in row.filled) >= len(row.filled)


def _may_be_units(row: Row, shape: _Shape) -> bool:
    """One word among numbers is more likely a slip in a row of data."""
    cells = shape.where_numbers_go(row)
    if any(map(spelling.is_number, cells)):
        return False
    return sum(map(spelling.is_word, cells)) > 1 or _are_units(row)


def _is_header(row: Row, below: list[Row], shape: _Shape) -> bool:
    if not shape.numeric:  # all words: names do not come again in their own columns
        return not any(
            cell and cell in other.cells[i : i + 1]
            for other in below
            for i, cell in enumerate(row.cells)
        )
    cells = shape.where_numbers_go(row)
    words, numbers = ([*filter(test, cells)] for test in (spelling.is_word, spelling.is_number))
    if _counts_columns(row, numbers, shape) or len(words) >= max(len(numbers), 1):
        return True
    if words:
        raise NoAnswer(
            f"Line {row.line} mixes words ({quoted(words[0])}) and numbers ({quoted(numbers[0])}). "
            "Say whether it names the columns, with header=True or header=False."
        )
    return False


def _counts_columns(row: Row, numbers: list[str], shape: _Shape) -> bool:
    """Whether the row is pandas' 0, 1, 2, … or rising years, over values of another kind."""
    if len(numbers) < 2 or not all(n.isascii() and n.isdigit() and len(n) < 5 for n in numbers):
        return False
    values = [int(number) for number in numbers]
    beneath = [cell for n in numbers[:5] for cell in shape.columns[row.cells.index(n)]]
    if values == list(range(len(values))):
        return not row.cells[0] or len(values) > 5 or not all(map(str.isdigit, beneath))
    years = values == sorted(set(values)) and values[0] >= 1800 and values[-1] <= 2200
    return years and not any(re.fullmatch(r"[12]\d{3}([.,]\d*)?", cell) for cell in beneath)


def _has_row_names(rows: list[Row], shape: _Shape) -> bool:
    firsts = [row.cells[0] for row in rows]
    counting = firsts in ([str(i + one) for i in range(len(rows))] for one in (0, 1))
    named = len(set(firsts)) == len(firsts) and all(map(spelling.is_word, firsts))
    even = all(len(row.cells) == shape.width for row in rows[:-1])
    return even and any(shape.columns[-1]) and (counting or named)
