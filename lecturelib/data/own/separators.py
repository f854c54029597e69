"""What separates a text file's fields, judged from its first lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile, islice, pairwise
from typing import Any, NamedTuple

from lecturelib._inputs import NoAnswer
from lecturelib.data.own import spelling
from lecturelib.data.own.wording import quoted

SPACES = " "
WIDE_GAPS = "  "  # two spaces or more, so that a field may hold single ones
CANDIDATES = ("\t", ";", ",", "|", SPACES, WIDE_GAPS)
ONE_COLUMN = "\x1f"  # a separator that no line holds
PROSE_OR_CODE = re.compile(r"[={}]|\w{4}[.!?]$|[,;:]$")
SAMPLE_LINES, SAMPLE_BYTES = 200, 2_000_000


class Row(NamedTuple):
    line: int  # where it starts, counting from 1
    cells: list[str]
    prose: bool = False  # it is unquoted, and has a space after a comma

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def lines(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), "utf-8", errors="replace", newline="\n")


def split(text: Iterable[str], separator: str) -> Any:
    if separator == SPACES:
        text = (line.strip(" \t\n").replace("\t", " ") for line in text)
    return csv.reader(text, delimiter=separator, skipinitialspace=True)


def rows(text: Iterable[str], separator: str, first_line: int = 1) -> Iterator[Row]:
    reader, line = split(text, separator), first_line
    for cells in reader:
        yield Row(line, [spelling.tidy(cell) for cell in cells])
        line = first_line + reader.line_num


def sample(text: bytes, separator: str, skip: int) -> list[Row]:
    """The first rows after `skip` lines. A leading “# ” goes, since NumPy puts it on headers."""
    start = text[:SAMPLE_BYTES]
    if len(text) > SAMPLE_BYTES:
        start = start[: start.rfind(b"\n") + 1] or start
    if separator == WIDE_GAPS:
        start, separator = gaps_to_tabs(start), "\t"
    first = [re.sub(r"^# +(?=\w)", "", s) for s in islice(lines(start), skip, skip + SAMPLE_LINES)]
    prose = {i for i, line in enumerate(first, skip + 1) if ", " in line and '"' not in line}
    return [row._replace(prose=row.line in prose) for row in rows(first, separator, skip + 1)]


def gaps_to_tabs(text: bytes) -> bytes:
    return re.sub(rb"[ \t]{2,}", b"\t", re.sub(rb"(?m)^ +|(?<! ) +$", b"", text))


def usual_width(found: list[Row]) -> int:
    """The commonest number of fields in a row. Lines of one field may be titles, and lose ties."""
    widths = Counter(len(row.cells) for row in found if row.filled)
    if widths[1] and any(count > 1 for width, count in widths.items() if width > 1):
        widths[1] = 1
    return max(widths, key=lambda width: (widths[width], width), default=0)


def choose(text: bytes, decimal: str | None, skip: int, notes: list[str]) -> str:
    """The separator that cuts the lines most evenly, and into the most numbers."""
    if declared := re.match(rb'"?sep=([\t;,|])', text):  # Excel's hint
        return declared[1].decode()
    found: dict[str, list[Row]] = {}
    for separator in (*CANDIDATES, ONE_COLUMN):
        with suppress(csv.Error):
            found[separator] = [row for row in sample(text, separator, skip) if row.filled]
    whole = [row.cells[0] for row in found.pop(ONE_COLUMN, [])]
    head = text[:SAMPLE_BYTES]
    numbers = _column_of_numbers(whole) if b'",' not in head else []
    if _has_decimal_commas(whole, numbers, decimal, notes):
        return ONE_COLUMN

    if b"\t\t" not in head and _tabs_suffice(found.get("\t", [])):
        found = {s: rows for s, rows in found.items() if s not in (SPACES, WIDE_GAPS)}
    in_quotes = bool(re.search(rb'" +"', head))
    scores = {s: score for s, rows in found.items() if (score := _score(rows, s, in_quotes))}
    if not scores:
        if not numbers:
            _require_column_of_labels(whole)
        return ONE_COLUMN
    best, *equal = (s for s in scores if scores[s] == max(scores.values()))
    if rivals := [s for s in equal if s.strip() and best.strip()]:
        raise NoAnswer(
            f"The lines split as evenly at “{best}” as at “{rivals[0]}”. "
            f'Say which with separator="{best}" or separator="{rivals[0]}".'
        )
    return best


def _has_decimal_commas(
    whole: list[str], numbers: list[str], decimal: str | None, notes: list[str]
) -> bool:
    """Whether lines such as “1,5” are one column. A name above them with no comma says so."""
    commas = [line for line in numbers if "," in line]
    if not commas or decimal:
        return bool(commas) and decimal == ","
    if any("." in line or spelling.is_word(line) for line in commas):
        return False
    if len(whole) > len(numbers) and "," not in whole[-len(numbers) - 1]:
        notes.append(f'Read {quoted(commas[0])} as one number. If not, set separator=",".')
        return True
    if len(whole) == len(numbers):
        notes.append(f'Read {quoted(commas[0])} as two numbers. If not, set decimal=",".')
    return False


def _tabs_suffice(found: list[Row]) -> bool:
    """Whether tabs cut the rows evenly, and leave no run of numbers for spaces to cut."""
    lower = found[len(found) // 2 :][:20]
    words = [cell.split() for row in lower for cell in row.cells[:50]]
    runs = any(len(some) > 1 and not any(map(spelling.is_word, some)) for some in words)
    return len({len(row.cells) for row in lower}) == 1 and len(lower[0].cells) > 1 and not runs


def _column_of_numbers(whole: list[str]) -> list[str]:
    """The lines from the first that is a number, if nearly all of them are one."""
    rest = list(dropwhile(lambda line: not spelling.is_number(line), whole))
    return rest if sum(map(spelling.is_word, rest)) <= max(1, len(rest) / 4) else []


def _require_column_of_labels(whole: list[str]) -> None:
    words = [len(line.split()) for line in whole]
    if len(whole) < 3 or max(words) > 5 or any(map(PROSE_OR_CODE.search, whole)):
        raise NoAnswer(
            "The file is no table: its lines do not split into columns. Save it as .csv or .xlsx, "
            "or give separator=."
        )
    if min(words) > 1 and len(set(words[len(words) // 4 :])) == 1:
        raise NoAnswer(
            f"A line such as {quoted(whole[-1])} may be one value or {words[-1]}. Set "
            'separator="," for one, or separator=" " to split it at its spaces.'
        )


def _score(found: list[Row], separator: str, in_quotes: bool) -> float:
    width = usual_width(found)
    if width < 2:
        return 0
    even = [row for row in found if len(row.cells) == width]
    cells = [cell for row in even[1:][-20:] or even for cell in row.filled[:50]]
    numbers = [*filter(spelling.is_number, cells)]
    # Titles may come before the first even row, so only the rows from there on count in full.
    body = found[found.index(even[0]) :]
    evenness = 0.75 * len(even) / len(body) + 0.25 * len(even) / len(found)
    spaced = separator in (SPACES, WIDE_GAPS)
    if len(even) < min(len(found), 2) and (spaced or not numbers):
        return 0
    named = (
        bool(numbers)
        and any(
            len(below.cells) == width
            # A printed frame has no name above its row numbers.
            and width - (spaced and below.cells[0] in ("0", "1")) <= len(row.cells) <= width
            and all(map(spelling.is_word, row.filled))
            and below.line == row.line + 1
            for row, below in pairwise(found[:60])
        )
    )
    if spaced:  # prose and numbers such as “1 200” have spaces too
        words_will_do = evenness >= 0.8 and (in_quotes or separator == WIDE_GAPS)
        if evenness < 0.5 or not (words_will_do or len(numbers) >= len(cells) / 10):
            return 0
        if all(_has_other_separator(row, named) for row in even[1:] or even):
            return 0
        evenness -= 0.02
    elif not numbers and evenness < 0.8:
        return 0
    # By characters and not by cells, or the 5 of a decimal comma's “1,5” would count as much.
    share = sum(map(len, numbers)) / max(sum(map(len, cells)), 1)
    return evenness + share + 0.25 * named


def _has_other_separator(row: Row, named: bool) -> bool:
    """Whether a row that was split at its spaces shows that they only pad or part its words."""
    if row.cells[0].endswith((",", ";")) or row.cells[1] in (",", ";"):
        return True
    return not named and any(re.search(r"[,;|]\S", c) and spelling.is_word(c) for c in row.cells)
