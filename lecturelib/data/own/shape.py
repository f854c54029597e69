"""What a table's own rows look like, so that titles, units and footnotes can be told from them."""

import re
from itertools import pairwise

from lecturelib.data.own import separators, spelling
from lecturelib.data.own.separators import Row

UNIT = re.compile(
    r"[\[(].*[\])]|.*[%°/²³$€£].*|[kcmµn]?([gmsl][23]?|mol|hz|pa|cal)|ppm|mph|bpm|lbs?|ft|mmHg"
    r"|(unit|year|month|day|hour|hr|min|minute|sec|second|volt|metre|meter|gram)s?",
    re.I,
)
# What people write in place of a measurement.
STAND_IN = re.compile(r"[<>≤≥~] ?[\d.].*|n[./]?d\.?|missing|unknown", re.I)


class Shape:
    """Judged from the lower rows, which are surely data."""

    def __init__(self, rows: list[Row]) -> None:
        self.width = separators.usual_width(rows)
        self.even = [row for row in rows if len(row.cells) == self.width]
        self.lower = self.even[len(self.even) // 2 :][:25]
        self.columns = list(zip(*(row.cells for row in self.lower), strict=True))
        self.numeric = [i for i in range(self.width) if self._holds_numbers(i)]
        self.used = [i for i, cells in enumerate(self.columns) if any(cells)]

    def _holds_numbers(self, i: int) -> bool:
        cells = self.columns[i]
        if spelling.GAPS.issuperset(cells):  # then only the upper rows can tell
            return any(spelling.is_number(row.cells[i]) for row in self.even)
        return sum(map(spelling.is_number, cells)) >= max(1, sum(map(spelling.is_word, cells)))

    def where_numbers_go(self, row: Row) -> list[str]:
        return [row.cells[i] for i in self.numeric if i < len(row.cells)]

    def is_wide(self, row: Row) -> bool:
        over_index = len(self.used) == 2 and any(row.cells[self.used[1] :][:1])
        filled = len(row.filled) + over_index
        return 2 * filled > len(self.used) and len(row.cells) >= self.width - 1

    def is_over_row_numbers(self, row: Row) -> bool:
        """Whether it may name a table of words, whose only numbers count its rows."""
        if (
            not self.numeric
            or self.numeric != self.used[:1]
            or len(row.filled) < len(self.used) - 1
        ):
            return False
        counts = self.columns[self.numeric[0]]
        counting = all(a.isdecimal() and b == str(int(a) + 1) for a, b in pairwise(counts))
        return counting and self.where_numbers_go(row) == [""] and not self.is_marred(row)

    def is_words(self, row: Row) -> bool:
        if self.is_over_row_numbers(row):
            return True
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

    def is_marred(self, row: Row) -> bool:
        """Whether a row with words where numbers go is data all the same, such as “<5, n.d., a”."""
        if any(map(STAND_IN.fullmatch, self.where_numbers_go(row))):
            return True
        others = [other.cells for other in self.even if other.cells != row.cells]
        return any(
            spelling.is_word(cell) and any(cells[i] == cell for cells in others)
            for i, cell in enumerate(row.cells[: self.width])
            if i not in self.numeric
        )

    def is_units(self, row: Row) -> bool:
        cells = [cell for cell in self.where_numbers_go(row) if cell]
        if any(map(spelling.is_number, cells)) or self.is_marred(row):
            return False
        return 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) >= max(len(cells), 1)

    def could_hold(self, row: Row) -> bool:
        """Whether each of the row's words is in a column of words, and not far wordier than it."""
        return len(row.cells) <= self.width and all(
            i not in self.numeric
            and cell.count(" ") <= 1 + max(other.count(" ") for other in self.columns[i])
            and any(self.columns[i])
            for i, cell in enumerate(row.cells)
            if spelling.is_word(cell)
        )
