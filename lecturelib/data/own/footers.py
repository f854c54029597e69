"""Where a table ends."""

import re

from lecturelib.data.own import separators, spelling
from lecturelib.data.own.wording import counted, quoted

TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.I)


def without_footer(text: bytes, separator: str, notes: list[str]) -> bytes:
    """`text` without the footnotes and the row of totals beneath its table."""
    tail = text[-separators.SAMPLE_BYTES :].split(b"\n")[-40:]
    cells = [next(separators.rows([line.decode(errors="replace")], separator)) for line in tail]
    table = [i for i, row in enumerate(cells) if len(row.filled) > 1]
    if not table:
        return text
    end, dropped = len(tail), list[str]()
    for i in reversed(range(table[-1], len(tail))):
        if not (filled := cells[i].filled):
            continue
        apart = len(cells[i].cells) == 1 or not all(row.filled for row in cells[table[-1] : i])
        footnote = i > table[-1] and apart and spelling.is_word(filled[0])
        total = TOTAL.fullmatch(filled[0]) and all(filled[0] not in r.cells for r in cells[:i])
        if i == 0 or not (footnote or total) or tail[i].count(b'"') % 2:
            break
        end, dropped = i, [filled[0], *dropped]
    if not dropped:
        return text
    notes.append(
        f"Left out {counted(len(dropped), 'line')} beneath the table, from {quoted(dropped[0])}."
    )
    return text[: -len(b"\n".join(tail[end:]))]
