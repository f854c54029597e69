"""What separates a text file's fields, judged from its first lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from lecturelib._inputs import NoAnswer
from lecturelib.data.own import spelling

SPACES = " "
WIDE_GAPS = "  "  # two spaces or more, so that a field may hold single ones
CANDIDATES = ("\t", ";", ",", "|", SPACES, WIDE_GAPS)
ONE_COLUMN = "\x1f"  # a separator that no line holds
SAMPLE_LINES, SAMPLE_BYTES = 200, 2_000_000


class Row(NamedTuple):
    line: int  # where it starts, counting from 1
    cells: list[str]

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
    first = islice(lines(start), skip, skip + SAMPLE_LINES)
    return list(rows((re.sub(r"^# +(?=\w)", "", line) for line in first), separator, skip + 1))


def gaps_to_tabs(text: bytes) -> bytes:
    return re.sub(rb"[ \t]{2,}", b"\t", re.sub(rb"(?m)^ +|(?<! ) +$", b"", text))


def usual_width(found: list[Row]) -> int:
    """The commonest number of fields in a row. Lines of one field may be titles, and lose ties."""
    widths = Counter(len(row.cells) for row in found if row.filled)
    if widths[1] and any(count > 1 for width, count in widths.items() if width > 1):
        widths[1] = 1
    return max(widths, key=lambda width: (widths[width], width), default=0)


def choose(text: bytes, decimal: str | None, skip: int) -> str:
    """The separator that cuts the lines most evenly, and into the most numbers."""
    if declared := re.match(rb'"?sep=([\t;,|])', text):  # Excel's hint
        return declared[1].decode()
    scores = {}
    for separator in (*CANDIDATES, ONE_COLUMN):
        try:
            found = [row for row in sample(text, separator, skip) if row.filled]
        except csv.Error:
            continue
        if score := _score(found, separator, decimal):
            scores[separator] = score
    if not scores:
        raise NoAnswer(
            "The file is no table: its lines do not split into columns. Save it as .csv or .xlsx, "
            "or give separator=."
        )
    best, *equal = (s for s in scores if scores[s] == max(scores.values()))
    if rivals := [s for s in equal if s.strip() and best.strip()]:
        raise NoAnswer(
            f"The lines split as evenly at “{best}” as at “{rivals[0]}”. "
            f'Say which with separator="{best}" or separator="{rivals[0]}".'
        )
    return best


def _score(found: list[Row], separator: str, decimal: str | None) -> float:
    width = usual_width(found)
    even = [row for row in found if len(row.cells) == width]
    cells = [cell for row in even[1:][-20:] or even for cell in row.filled[:50]]
    numbers = sum(map(spelling.is_number, cells)) / max(len(cells), 1)
    if separator == ONE_COLUMN:
        words = [cell for cell in cells if spelling.is_word(cell)]
        if not numbers or len(words) > len(cells) / 4:
            return 0
        return 3 if decimal == "," else 0.01
    if width < 2:
        return 0
    # Titles may come before the first even row, so only the rows from there on count in full.
    body = found[found.index(even[0]) :]
    evenness = 0.75 * len(even) / len(body) + 0.25 * len(even) / len(found)
    if separator in (SPACES, WIDE_GAPS):  # prose and numbers such as “1 200” have spaces too
        if numbers < 0.1 or evenness < 0.5 or len(even) < min(len(found), 2):
            return 0
        evenness -= 0.02
    elif not numbers and (evenness < 0.8 or len(even) < min(len(found), 2)):
        return 0
    return evenness + numbers
