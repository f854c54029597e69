"""Where a table begins among titles and units, and which row names it."""

import re
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from lecturelib._inputs import NoAnswer
from lecturelib.data.own import separators, spelling
from lecturelib.data.own.headers import is_header, is_years
from lecturelib.data.own.separators import Row
from lecturelib.data.own.shape import Shape
from lecturelib.data.own.wording import counted, quoted

NO_ROWS = "The file has no rows of data. Save it again with one example to a line."


@dataclass(frozen=True)
class Layout:
    names: list[str] | None
    first_line: int  # of the data
    width: int  # a row may have more fields than this only if they are empty


def find(
    rows: list[Row], separator: str, header: bool | None, skip: int | None, notes: list[str]
) -> Layout:
    filled = [row for row in rows if row.filled]
    if not filled:
        raise NoAnswer(NO_ROWS)
    filled = _with_unnamed_index(filled)
    shape = Shape(filled)
    top = 0 if skip is not None else _top(filled, shape, separator, header)
    if top:
        notes.append(
            f"Left out {counted(top, 'line')} above the table, from {quoted(filled[0].filled[0])}. "
            "To start elsewhere, set skip=."
        )
    first, *below = filled[top:]
    if not (is_header(first, below, shape) if header is None else header):
        if header is None:
            notes.append("There is no header, so the columns are numbered. If not, set header=.")
        if skip is None and len(first.filled) == 1 < len(shape.used):
            notes.append(
                f"Kept line {first.line} as data. If it is a title, set skip={first.line}."
            )
        return Layout(None, first.line, shape.width)

    numbered = any(map(spelling.is_number, shape.where_numbers_go(first)))
    if numbered and header is None:
        notes.append(f"Took line {first.line} as the header, numbers and all. If not, set header=.")
    if skip is None and header is None and _stands_apart([first, *below]):
        notes.append(
            f"Took line {first.line} as the header. If it is a title, set skip={first.line}."
        )
    if len(below) > 1 and shape.is_words(below[0]) and not shape.is_marred(below[0]):
        second, units = below[0], shape.is_units(below[0])
        if numbered and skip is None and not units:
            raise _two_headers(first, second)
        # A reader who is asked which of two lines is the header does not want the other as data.
        if units or (skip is not None and all(map(spelling.is_word, second.filled))):
            del below[0]
            notes.append(f"Left out line {second.line}, which holds units or names, not numbers.")
    if not below:
        raise NoAnswer(NO_ROWS)
    names = first.cells
    if len(names) == shape.width - 1 and _has_row_names(below, shape):
        names = ["", *names]  # R writes no name above them
    return Layout(names, below[0].line, len(names))


def _with_unnamed_index(rows: list[Row]) -> list[Row]:
    """R and pandas number their rows, and may write no field above the numbers."""
    width = separators.usual_width(rows)
    for i, row in enumerate(rows[:-2][:60]):
        fits = len(row.filled) == len(row.cells) == width - 1 and rows[i + 1].line == row.line + 1
        if fits and all(len(r.cells) == width for r in rows[i + 1 :]) and _count(rows[i + 1 :]):
            return [*rows[:i], Row(row.line, ["", *row.cells]), *rows[i + 1 :]]
    return rows


def _count(rows: list[Row]) -> bool:
    """Whether their first fields count up from 0 or 1."""
    return any(all(row.cells[0] == str(n) for n, row in enumerate(rows, one)) for one in (0, 1))


def _top(rows: list[Row], shape: Shape, separator: str, header: bool | None) -> int:
    """How many rows come before the table."""
    years = [i for i, row in enumerate(rows[:10]) if is_years(row, shape)][:1]
    data = [i for i, row in enumerate(rows[:60]) if shape.is_data(row) and i not in years]
    heads = [
        i
        for i, row in enumerate(rows[:60])
        if shape.is_wide(row) and (shape.is_words(row) or i in years)
    ]
    heads = heads[:1] + [i for i in heads[1:] if not shape.is_marred(rows[i])]
    if not data:
        return heads[0] if heads else 0
    if not shape.numeric and header is None:
        _refuse_title_over_words(rows[data[0] :], shape)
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
        while end > start and _is_sparse_data(rows[end - 1], rows[end], shape):
            end -= 1
        if end and header is None:
            _refuse_narrow_header(rows[end - 1], rows[end], shape)
        return end

    most = max(len(set(rows[i].filled)) for i in heads)
    heads = [i for i in heads if len(set(rows[i].filled)) == most or i in years]
    if not shape.is_units(rows[heads[-1]]):
        heads = _without_titles(heads, rows, shape)
    for upper, lower in pairwise(heads):
        if not shape.is_units(rows[lower]):
            raise _two_headers(rows[upper], rows[lower])
    return heads[0]


def _without_titles(heads: list[int], rows: list[Row], shape: Shape) -> list[int]:
    """A title may have as many fields as the names, but it reads like a sentence."""
    words = {i: len(" ".join(rows[i].filled).split()) for i in heads}
    if len(shape.used) == 1 and words[heads[0]] > 2:
        return [i for i in heads if words[i] == 1] or heads
    return list(dropwhile(lambda i: rows[i].prose, heads)) or heads


def _is_sparse_data(row: Row, below: Row, shape: Shape) -> bool:
    """Whether it is a first row with a name and no values, and not a title padded with commas."""
    touches = len(row.cells) == shape.width and below.line == row.line + 1
    return touches and shape.could_hold(row) and not is_header(below, shape.lower, shape)


def _stands_apart(rows: list[Row]) -> bool:
    """Whether a blank line follows the first row, and no other."""
    gaps = [i for i in range(1, len(rows)) if rows[i].line > rows[i - 1].line + 1]
    return gaps == [1] and len(rows) > 2


def _refuse_title_over_words(rows: list[Row], shape: Shape) -> None:
    """With no numbers to go by, a line that is unlike the rest may be a title or the names."""
    wordy = len(shape.used) == 1 and len(rows) > 2 and not shape.could_hold(rows[0])
    if (wordy or _stands_apart(rows)) and is_header(rows[1], rows[2:], shape):
        raise _two_headers(rows[0], rows[1])


def _two_headers(upper: Row, lower: Row) -> NoAnswer:
    return NoAnswer(
        f"Line {upper.line} and line {lower.line} could each be the header. "
        f"Say which with skip={upper.line - 1} or skip={lower.line - 1}."
    )


def _refuse_narrow_header(above: Row, first: Row, shape: Shape) -> None:
    """Unquoted decimal commas give rows more fields than names, as if the names were a title."""
    if is_header(first, shape.lower, shape) or first.line > above.line + 1:
        return
    halves = sum(bool(re.fullmatch(r"-?\d+", cell)) for cell in first.cells)
    lacking = shape.width - len(above.cells)
    if 0 < 2 * lacking <= halves:
        raise NoAnswer(
            f"Line {above.line} has {counted(len(above.cells), 'field')}, but line {first.line} "
            f"has {shape.width}. If the first is a title, set skip={above.line}. If the numbers "
            'have decimal commas, save them with semicolons between, or set decimal=",".'
        )


def _has_row_names(rows: list[Row], shape: Shape) -> bool:
    firsts = [row.cells[0] for row in rows]
    named = len(set(firsts)) == len(firsts) and all(map(spelling.is_word, firsts))
    even = all(len(row.cells) == shape.width for row in rows[:-1])
    return even and any(shape.columns[-1]) and (_count(rows) or named)
