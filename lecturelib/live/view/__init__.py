"""The browser's half of a lab: plain modules and a style sheet, which know no host."""

import re
from pathlib import Path

HERE = Path(__file__).parent
IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.M)


def styles() -> str:
    return bundled(HERE / "view.css") + bundled(HERE / "questions.css")


def bundled(entry: Path, seen: set[Path] | None = None) -> str:
    """A module with all that it imports, as one. So no two may share a top-level name."""
    seen = set() if seen is None else seen
    if entry in seen:
        return ""
    seen.add(entry)
    source = entry.read_text(encoding="utf-8")
    return IMPORT.sub(lambda found: bundled((entry.parent / found[1]).resolve(), seen), source)
