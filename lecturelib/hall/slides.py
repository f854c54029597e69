"""Cut a notebook down to what a projector shows: each lab, with its title and question."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from lecturelib.saving import TAG


def deck(notebook: NotebookNode) -> NotebookNode:
    """Each slide is a markdown cell and a lab. Other code runs out of sight, but no exercise."""
    cells, title, question = [], "", ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            for paragraph in re.split(r"\n\s*\n", cell.source):
                if heading := re.match(r"#+ (.*)", paragraph):
                    title, question = heading[1], ""
                elif paragraph.startswith("*★"):
                    title += " ★"
                elif paragraph.startswith("**Predict.**"):
                    question = paragraph
        elif cell.cell_type == "code" and "exercise" not in cell.metadata.get("tags", ()):
            if _is_live(cell):
                cells.append(_tagged(new_markdown_cell(f"## {title}\n\n{question}"), "title"))
            cells.append(_tagged(cell, "lab" if _is_live(cell) else "backstage"))
    return NotebookNode(notebook, cells=cells)


def _is_live(cell: NotebookNode) -> bool:
    """A lab, or a cell such as a file picker that was saved with one of our stills."""
    stills = any(TAG in output.get("metadata", {}) for output in cell.outputs)
    return stills or bool(re.search(r"^@(\w+\.)*lab\(", cell.source, re.M))


def _tagged(cell: NotebookNode, tag: str) -> NotebookNode:
    return NotebookNode(cell, metadata=NotebookNode(tags=[tag]))
