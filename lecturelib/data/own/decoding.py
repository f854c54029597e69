"""From a text file in any usual encoding, with any line ending, to UTF-8 with newlines."""

import codecs
import re

from lecturelib._inputs import NoAnswer
from lecturelib.data.own import files

MARKS = {  # UTF-32 comes first, because its little-endian mark begins like UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x1f]")
SAVE_AGAIN = "Open it in the program that made it, and save the table as .csv or .xlsx."


def plain_text(content: bytes, encoding: str | None, notes: list[str]) -> bytes:
    _refuse_other_kinds(content)
    text = _decoded(content, encoding, notes).lstrip("\ufeff").encode(errors="replace")
    _refuse_other_kinds(text)
    start = text[:4096]
    if len(CONTROLS.findall(start)) > 2 + len(start) / 20:
        raise NoAnswer(f"The file is no table: it does not hold text. {SAVE_AGAIN}")
    # Old exports pad with NUL and end with Ctrl-Z.
    text = text.replace(b"\0", b"").removesuffix(b"\x1a")
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _refuse_other_kinds(content: bytes) -> None:
    if kind := files.kind(content):
        remedy = "Unpack it first." if "archive" in kind else SAVE_AGAIN
        remedy = "Open it as a photograph, or choose a table." if "picture" in kind else remedy
        raise NoAnswer(f"The file is no table: it is {kind}. {remedy}")


def _decoded(content: bytes, encoding: str | None, notes: list[str]) -> str:
    declared = encoding or _wide_encoding(content)
    try:
        return content.decode(declared or "utf-8")
    except LookupError:
        raise NoAnswer(
            f'There is no text encoding {encoding!r}. Try encoding="utf-8" or "cp1252".'
        ) from None
    except UnicodeError:
        if declared:
            raise NoAnswer(
                f"The file is not {declared} text throughout. Give another encoding=, or save it "
                "again as UTF-8."
            ) from None
    notes.append("Read as Windows-1252, since it is not UTF-8. If letters look odd, set encoding=.")
    return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _wide_encoding(content: bytes) -> str | None:
    for mark, name in MARKS.items():
        if content.startswith(mark):
            return name
    # Without a mark, UTF-16 shows by the zero beside each digit and separator.
    even, odd = content[:2000:2], content[1:2000:2]
    for name, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > len(high) / 2 and low.count(0) < len(low) / 10:
            return name
    return None
