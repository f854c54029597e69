"""The reader's files as bytes, and the limits on them. A file is only ever opened for reading."""

import os
import re
from pathlib import Path

from lecturelib._inputs import NoAnswer

Source = str | os.PathLike[str] | bytes

MOST_BYTES = 200_000_000  # of a file, and of a workbook once unpacked
MOST_COLUMNS = 2_000
MOST_CELLS = 50_000_000
MOST_PIXELS = 50_000_000

EMPTY = "The file is empty. Save it again, or choose another."
SIGNATURES = {
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP",
    "a HEIC or AVIF picture": rb"....ftyp(hei|mif1|avif)",
    "a PDF": rb"%PDF-",
    "a compressed archive": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a",
    "an old or password-protected Office file": rb"\xd0\xcf\x11\xe0",
    "a web page or XML": rb"(?i)\s*<(!doctype|html|\?xml|table|svg)",
    "JSON": rb'\s*(\{\s*"|\[\s*[\[{])',
    "rich text": rb"\{\\rtf",
}


def contents(source: Source) -> bytes:
    """What is in the file at a path, or the bytes themselves."""
    if not isinstance(source, str | os.PathLike | bytes):
        raise NoAnswer(f"Give a file's path or its bytes, not a {type(source).__name__}.")
    if isinstance(source, str) and re.match(r"https?://", source):
        raise NoAnswer("That is a web address. Download the file, and give its path.")
    if not isinstance(source, bytes):
        source = _read(Path(os.path.expanduser(source)))
    require_size(len(source))
    if not source:
        raise NoAnswer(EMPTY)
    return source


def _read(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise NoAnswer(f"“{path}” is a folder. Give the path of a file in it.")
        if not path.is_file():  # nor may it be a pipe or a device, which might never end
            where = "" if path.is_absolute() else f" Paths start from {Path.cwd()}."
            raise NoAnswer(f"There is no file “{path}”. Check the name and the folder.{where}")
        require_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise NoAnswer(
            f"“{path}” cannot be read ({error.strerror}). Close it elsewhere, or use a copy."
        ) from None


def kind(content: bytes) -> str | None:
    """What a file's first bytes say that it is, if that is neither plain text nor a workbook."""
    matches = (name for name, mark in SIGNATURES.items() if re.match(mark, content[:200], re.S))
    return next(matches, None)


def require_size(size: int, what: str = "The file") -> None:
    if size > MOST_BYTES:
        raise NoAnswer(
            f"{what} is {-(-size // 10**6):,} MB, and the limit is {MOST_BYTES // 10**6} MB. "
            "Save a smaller part of it."
        )


def require_shape(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise NoAnswer(
            f"The table has {columns:,} columns, and the limit is {MOST_COLUMNS:,}. "
            "Save only the columns that you need, with one example to a row."
        )
    if rows * columns > MOST_CELLS:
        raise NoAnswer(
            f"The table has {rows:,} rows of {columns:,} columns, and the limit is "
            f"{MOST_CELLS:,} cells. Save only the rows and columns that you need."
        )
