"""Whether a row names the columns."""

import re
from itertools import pairwise

from lecturelib._inputs import NoAnswer
from lecturelib.data.own import spelling
from lecturelib.data.own.separators import Row
from lecturelib.data.own.shape import STAND_IN, Shape
from lecturelib.data.own.wording import quoted


def is_header(row: Row, below: list[Row], shape: Shape) -> bool:
    if not shape.numeric:  # all words: names do not come again in their own columns
        return not any(
            cell and cell in other.cells[i : i + 1]
            for other in below
            for i, cell in enumerate(row.cells)
        )
    if shape.is_over_row_numbers(row):
        return True
    cells = [cell for cell in shape.where_numbers_go(row) if not STAND_IN.fullmatch(cell)]
    words, numbers = ([*filter(test, cells)] for test in (spelling.is_word, spelling.is_number))
    if _counts_columns(row, numbers, shape) or len(words) >= max(len(numbers), 1):
        return True
    if words:
        mixed = f"mixes words ({quoted(words[0])}) and numbers ({quoted(numbers[0])})"
        raise _may_be_names(row, mixed)
    return False


def is_years(row: Row, shape: Shape) -> bool:
    numbers = [*filter(spelling.is_number, shape.where_numbers_go(row))]
    years = len(row.cells) == shape.width and all(len(number) == 4 for number in numbers)
    return years and _counts_columns(row, numbers, shape)


def _counts_columns(row: Row, numbers: list[str], shape: Shape) -> bool:
    """Whether the row is 0, 1, 2, … or years in order, over values of another kind."""
    if len(numbers) < 2 or not all(n.isascii() and n.isdigit() and len(n) < 5 for n in numbers):
        return False
    values = [int(number) for number in numbers]
    beneath = [cell for n in numbers[:5] for cell in shape.columns[row.cells.index(n)]]
    steps = {after - before for before, after in pairwise(values)}
    if steps == {1} and values[0] in (0, 1):
        if not row.cells[0] or len(values) > 5:
            return True
        fractions = not all(map(str.isdigit, beneath))
        if values[0] == 1:
            return fractions and 2 < len(values) < len(row.filled)
        if fractions and len(row.filled) == 2:
            raise _may_be_names(row, "is 0, 1, which is how pandas names two columns")
        return fractions
    if not (min(values) >= 1800 and max(values) <= 2200 and (min(steps) > 0 or max(steps) < 0)):
        return False
    alike = r"(1[89]|2[01])\d\d" if steps in ({1}, {-1}) else r"[12]\d{3}([.,]\d*)?"
    yearly = sum(bool(re.fullmatch(alike, cell)) for cell in beneath)
    return yearly <= (len(beneath) // 2 if len(values) > 2 and len(steps) == 1 else 0)


def _may_be_names(row: Row, why: str) -> NoAnswer:
    return NoAnswer(
        f"Line {row.line} {why}. Say whether it names the columns, with header=True or "
        "header=False."
    )
