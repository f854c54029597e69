"""In JupyterLab, what `check` says goes into the record of work, and no cell is rewritten."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

RIGHT, WRONG = 'check("roc.least_risk", 0.5412)', 'check("roc.screening", 0.9)'
RECORD = """Object.fromEntries(Object.entries(localStorage)
  .filter(([key]) => key.startsWith("lecturelib.exercise."))
  .map(([key, text]) => [key.split(".").pop(), JSON.parse(text)]))"""


@pytest.mark.slow
def test_checks_are_recorded(page, run, folder):
    sources = ["from lecturelib.exercises import check", RIGHT, WRONG, 'check("roc.area", ...)']
    cells = [nbformat.v4.new_code_cell(one, metadata={"tags": ["exercise"]}) for one in sources]
    cells.append(nbformat.v4.new_code_cell('check("roc.least_risk", 9)'))  # the reader's own trial
    kernel = {"name": "python3", "display_name": "Python 3"}
    made = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(made, folder / "verdicts.ipynb")
    earlier = json.dumps({"format": 1, "outcome": "unchecked", "text": "elsewhere"})
    page.add_init_script(f"localStorage['lecturelib.exercise.roc.area'] ??= {earlier!r}")

    notebook = run("verdicts.ipynb")
    expect(notebook.cells.last).to_contain_text("Not yet.")
    record = page.evaluate(RECORD)
    assert {name: (one["outcome"], one["text"]) for name, one in record.items()} == {
        "least_risk": ("right", RIGHT),
        "screening": ("wrong", WRONG),
        "area": ("unchecked", "elsewhere"),
    }
    assert record["screening"]["misses"] == 1
    expect(notebook.cells.nth(2)).to_contain_text(record["screening"]["message"])
    expect(notebook.cells.nth(3)).to_contain_text(sources[3])
