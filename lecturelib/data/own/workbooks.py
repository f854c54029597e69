"""One sheet of an .xlsx workbook as comma-separated text, so that one reader serves both."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from lecturelib._inputs import NoAnswer
from lecturelib.data.own import files, spelling
from lecturelib.data.own.wording import listed, quoted


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def sheet_text(content: bytes, sheet: str | None, notes: list[str]) -> bytes:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than these declared sizes.
            files.require_size(sum(i.file_size for i in archive.infolist()), "Unpacked, the file")
            if "xl/workbook.xml" not in archive.namelist():
                raise NoAnswer(
                    "The file is no table: it is an archive or a document, but not .xlsx. "
                    "Unpack it, or save the table as .csv or .xlsx."
                )
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return _as_text(_choose(book, sheet, notes))
    except NoAnswer:
        raise
    except Exception as error:  # damage surfaces from zipfile, zlib, XML and openpyxl alike
        raise NoAnswer("The workbook is damaged. Open it and save it again.") from error


def _choose(book: Any, name: str | None, notes: list[str]) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if name is not None:
        if name not in sheets:
            raise NoAnswer(f"There is no sheet {quoted(name)}. Set sheet= to {listed(sheets, 12)}.")
        return sheets[name]
    shown = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
    tables = [title for title in shown if _holds_numbers(sheets[title])]
    if len(tables) > 1:
        raise NoAnswer(f"Several sheets hold tables: {listed(tables, 12)}. Say which with sheet=.")
    name = (tables or shown)[0]
    if len(sheets) > 1:
        notes.append(f"Read only the sheet {quoted(name)}. For another, set sheet=.")
    return sheets[name]


def _holds_numbers(sheet: Any) -> bool:
    return sum(any(map(spelling.is_number, row)) for row in islice(_rows(sheet), 100)) > 1


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the declared ones are often wrong
    for row in sheet.iter_rows(values_only=True):
        cells = [_spelled(value) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        files.require_shape(1, len(cells))
        yield cells


def _spelled(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float):
        # A fourth decimal keeps 1.234 from looking like a thousand beside text such as “1,5”.
        return repr(value) + "0" * (repr(value)[-4:-3] == ".")
    # Unicode's line separator keeps a cell's lines, and yet each row on one line of the text.
    return "" if value is None else spelling.tidy_lines(str(value)).replace("\n", "\u2028")


def _as_text(sheet: Any) -> bytes:
    """A line for each row of the sheet, so that messages can give its number."""
    lines, width, filled = [], 0, 0
    for cells in _rows(sheet):
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(cells)
        lines.append((line.getvalue().encode(), len(cells)))
        width, filled = max(width, len(cells)), filled + bool(cells)
        files.require_shape(filled, width)
    return b"\n".join(line and line + b"," * (width - count) for line, count in lines)
