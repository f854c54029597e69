"""A notebook that release 2's JupyterLite kept in a browser opens on today's site."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from tools import book, reader

RELEASE = book.ROOT / "tests/releases/release_2"
NAME = "01_precision_recall_roc.ipynb"


def open_stored(new_page, server, notebook=None, entries=()):
    stored = json.loads((RELEASE / "indexed_db.json").read_bytes())
    if notebook:
        stored[0]["stores"][0]["records"][0]["value"]["content"] = notebook
    origin = {"origin": server.address.rstrip("/"), "localStorage": entries, "indexedDB": stored}
    page = new_page(storage_state={"cookies": [], "origins": [origin]})
    page.goto(f"{server.root}lite/notebooks/index.html?path={NAME}")
    return page


def test_the_browsers_copy_opens_in_place_of_the_sites(new_page, server):
    page = open_stored(new_page, server)
    expect(page.locator(".jp-CodeCell")).to_contain_text(["share_ill = 0.154  # my answer"])


@pytest.mark.slow
def test_a_whole_lesson_is_brought_up_to_date_with_its_work(new_page, server):
    with zipfile.ZipFile(RELEASE / "notebooks.zip") as old:
        text = old.read(NAME).decode()
    text = text.replace("share_ill = ...", "share_ill = 0.154").replace(
        "best_T = ...", "best_T = 7"
    )
    notebook = json.loads(text)
    notebook["metadata"]["kernelspec"]["name"] = "python"
    notebook["cells"].append({"cell_type": "markdown", "metadata": {}, "source": "My own note"})
    since = {"format": 1, "outcome": "unchecked", "text": 'check("roc.least_risk", 8)'}
    in_book = {"name": "lecturelib.exercise.roc.least_risk", "value": json.dumps(since)}

    page = open_stored(new_page, server, notebook, [in_book])
    with reader.more_patience():
        expect(page.locator(".jp-MarkdownCell", has_text="My own note")).to_be_attached()
    expect(page.get_by_text("Your notebooks now have the lessons' changes")).to_be_attached()
    expect(page.locator(".jp-CodeCell")).to_contain_text(["share_ill = 0.154", since["text"]])
    expect(page.locator(".jp-RawCell")).to_contain_text("best_T = 7")
    expect(page.locator(".jp-Cell", has_text="Update note.")).to_have_count(0)
    assert "0.154" in page.evaluate("localStorage['lecturelib.exercise.roc.screening']")
