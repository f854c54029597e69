import nbformat
import pytest


@pytest.fixture
def notebook(tmp_path):
    """Write a notebook. A string is Markdown, and a cell is itself."""

    def notebook(*cells, name="mine.ipynb"):
        made = [nbformat.v4.new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=made, metadata=kernel), tmp_path / name)
        return tmp_path / name

    return notebook
