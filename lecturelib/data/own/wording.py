"""The reader's own words and counts, fitted into our sentences."""

from collections.abc import Iterable
from typing import Any


def shortened(text: object, most: int = 40) -> str:
    """`text` on one line. A long one loses its middle, since names often differ at the end."""
    line = " ".join(str(text).split())
    return line if len(line) <= most else f"{line[: most - 1 - most // 3]}…{line[-(most // 3) :]}"


def quoted(text: object) -> str:
    return f"“{shortened(text)}”"


def listed(texts: Iterable[object], most: int = 4) -> str:
    texts = list(texts)
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + rest


def counted(count: Any, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
