"""A reader's work in JupyterLite: shared with the book, right on return, and kept by an update."""

import json
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from lecturekit.site import files, offline
from lecturelib.app.copies import editions
from tools import book, reader

(ROC,) = book.notebooks("01")
NOTEBOOK = f"lite/notebooks/index.html?path={ROC.name}"
SCREENING = 'share_ill = 0.154\n\ncheck("roc.screening", share_ill)'
STEPS = {
    "roc.rates": """def rates(labels, scores, T):
    said = scores > T
    return said[labels != 1].mean(), said[labels == 1].mean()
check("roc.rates", rates)""",
    "roc.thresholds": """def thresholds(scores):
    return np.append(np.unique(scores)[::-1], -np.inf)
check("roc.thresholds", thresholds)""",
    "roc.points": """def roc_points(labels, scores):
    return tuple(np.transpose([rates(labels, scores, T) for T in thresholds(scores)]))
check("roc.points", roc_points)""",
}
LAST_STEP = """def area(fpr, tpr):
    return np.trapezoid(tpr, fpr)
assert area(*roc_points(np.array([1, -1]), np.array([2, 1]))) == 1
check("roc.area", area)"""


def recorded(page, name):
    entry = page.evaluate("(key) => localStorage.getItem(key)", f"lecturelib.exercise.{name}")
    return json.loads(entry or "{}")


def record(page, name, text, outcome):
    """As the book does."""
    entry = {"format": 1, "outcome": outcome, "text": text, "site": reader.SUB_PATH}
    key = f"lecturelib.exercise.{name}"
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(entry)])


def cell_of(page, name):
    return page.locator(".jp-CodeCell", has_text=f'"{name}"')


def write(cell, text):
    cell.evaluate("cell => cell.scrollIntoView()")
    cell.locator(".cm-content").fill(text)


def test_a_download_has_the_answers(page, server):
    page.goto(f"{server.root}{ROC.stem}.html")
    text = SCREENING.replace("0.154", '0.154  # "é" </script>')
    record(page, "roc.screening", text, "right")
    server.barred.append(".ipynb")
    page.get_by_role("button", name="Download as notebook").click()
    expect(page.locator(".book-download")).to_contain_text("could not be fetched")
    server.barred.clear()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as notebook").click()
    assert download.value.suggested_filename == ROC.name
    notebook = json.loads(download.value.path().read_bytes())
    nbformat.validate(notebook)
    assert notebook["metadata"]["kernelspec"]["name"] == "python3"
    lesson = nbformat.read(ROC, 4).cells
    changed = [
        (mine["source"], mine["outputs"])
        for mine, given in zip(notebook["cells"], lesson, strict=True)
        if mine["source"] != given.source
    ]
    assert changed == [(text, [])]


@pytest.mark.slow
def test_work_is_shared_with_the_book_and_right_on_return(page, server):
    """All in one, as JupyterLite is slow to start. It begins with a bad link and a bad network."""
    other = page.context.new_page()
    other.goto(f"{server.root}search.html")
    record(other, "roc.screening", SCREENING, "right")
    record(other, "roc.pairs", '1 / 0\ncheck("roc.pairs", 0)', "wrong")
    server.barred.append("pyodide.asm.wasm")
    page.goto(f"{server.root}{NOTEBOOK}#No-such%heading")
    with reader.more_patience():
        expect(page.get_by_text("This notebook has no heading “No-such%heading”.")).to_be_visible()
        expect(page.get_by_role("alert").filter(has_text="A download failed")).to_be_visible()
        server.barred.clear()
        with page.expect_navigation():
            page.get_by_role("button", name="Try again").click()
        notebook = reader.LiteNotebook(page, ROC)
        expect(cell_of(page, "roc.screening")).to_contain_text("✓ Right.")
    expect(page.get_by_text("A download failed")).to_have_count(0)
    assert recorded(page, "roc.area") == {}

    wrong = STEPS["roc.rates"].replace(">", "<")
    expect(notebook.run('"roc.rates"', wrong)).to_contain_text("Not yet.")
    assert recorded(other, "roc.rates")["outcome"] == "wrong"
    for name, text in STEPS.items():
        expect(notebook.run(f'"{name}"', text)).to_contain_text("✓ Right.")
        assert (recorded(page, name)["outcome"], recorded(page, name)["text"]) == ("right", text)
    assert recorded(page, "roc.rates")["misses"] == 1
    endless = 'while True: pass\ncheck("roc.least_risk", 1)'  # which must not be run on return
    write(cell_of(page, "roc.least_risk"), endless)
    assert recorded(page, "roc.least_risk")["outcome"] == "unchecked"
    write(cell_of(page, "roc.thresholds"), f"# edited since\n{STEPS['roc.thresholds']}")
    record(other, "roc.precision_recall", 'check("roc.precision_recall", "meanwhile")', "unchecked")
    expect(cell_of(page, "roc.precision_recall")).to_contain_text("meanwhile")
    reader.wait_until_saved(page, "meanwhile")

    server.sent.clear()
    page.goto(server.root + NOTEBOOK)
    with reader.more_patience():
        expect(page.get_by_text("Starting Python")).to_be_visible()
        notebook = reader.LiteNotebook(page, ROC)  # which may take until the notice has gone
        expect(page.get_by_text("Starting Python")).to_be_hidden()
        expect(notebook.run('"roc.area"', LAST_STEP)).to_contain_text("✓ Right.")
    outcomes = [recorded(page, name)["outcome"] for name in [*STEPS, "roc.area"]]
    assert outcomes == ["right", "unchecked", "right", "right"]
    assert [path for path in server.sent if "/pyodide/" in path or "/wheels/" in path] == []


# Writes to the browser's store are not confirmed until the page calls `confirmWrites`.
HOLD_WRITES = """() => {
  const { promise, resolve } = Promise.withResolvers();
  window.confirmWrites = resolve;
  const { set } = Object.getOwnPropertyDescriptor(IDBTransaction.prototype, "oncomplete");
  Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
    set(hear) { set.call(this, (event) => promise.then(() => hear(event))); },
  });
}"""


def edit(page, text):
    loaded = page.locator(".jp-Document:not(:has(.jp-Spinner))")
    loaded.locator(".cm-content:visible").first.fill(text)


def save(page, text):
    edit(page, text)
    reader.wait_until_saved(page, text)


def conflict(page):
    return page.get_by_text("has changed on disk")


def assert_slow_saves_ask_nothing(page):
    save(page, "first = 1")
    page.wait_for_timeout(600)  # JupyterLab overlooks a change within half a second
    page.evaluate(HOLD_WRITES)
    save(page, "second = 2")
    edit(page, "third = 3")
    page.keyboard.press("Control+s")
    page.evaluate("setTimeout(confirmWrites, 500)")
    reader.wait_until_saved(page, "third = 3")
    assert conflict(page).count() == 0


def test_a_slow_save_is_not_taken_for_another_tabs_change(page, server):
    server.barred.append("pyodide.asm.wasm")  # which this does not need
    page.goto(server.root + NOTEBOOK)
    assert_slow_saves_ask_nothing(page)


@pytest.mark.slow
def test_a_text_file_asks_only_when_another_tab_has_changed_it(page, server):
    page.goto(f"{server.root}lite/tree/index.html")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": "mine.py", "mimeType": "text/plain", "buffer": b"none = 0"})
    expect(page.get_by_text("mine.py")).to_be_visible()
    mine = page.context.new_page()
    mine.goto(f"{server.root}lite/edit/index.html?path=mine.py")
    assert_slow_saves_ask_nothing(mine)
    page.goto(mine.url)
    save(page, "other = 4")
    edit(mine, "late = 5")
    expect(conflict(mine)).to_be_visible()
    assert "other = 4" in page.evaluate(reader.SAVED)


def correct(site, changes):
    """Publish the lesson anew, with these words replaced."""
    path, about = site / "lite/files" / ROC.name, site / "lite/lessons.json"
    lesson, lessons = json.loads(path.read_bytes()), json.loads(about.read_bytes())
    for old, new in changes.items():
        cell = next(cell for cell in lesson["cells"] if old in cell["source"])
        cell["source"] = cell["source"].replace(old, new)
    editions.stamp(lesson, ROC.name)
    lessons["editions"][ROC.name] = editions.record(lesson)
    for file, content in {path: lesson, about: lessons}.items():
        publish(file, content)
    listed = {name: file for name, file in files.under(site).items() if name != offline.RELEASE}
    publish(site / offline.RELEASE, offline.release(listed))


def publish(file, content):
    """In one step, as a host does. The open page could fetch a half-written file, and cache it."""
    draft = file.with_suffix(".new")
    draft.write_text(json.dumps(content))
    draft.replace(file)


@pytest.mark.slow
def test_a_correction_reaches_a_notebook_with_or_without_work(page, built, tmp_path):
    site = shutil.copytree(built, tmp_path / "site")
    with reader.served(site) as server, reader.more_patience():
        server.headers["Cache-Control"] = "max-age=600"  # as GitHub Pages says
        page.goto(server.root + NOTEBOOK)
        reader.LiteNotebook(page, ROC)
        page.keyboard.press("Control+s")
        reader.wait_until_saved(page, "share_ill")
        correct(site, {"## Exercises": "## Exercises, corrected"})
        page.reload()
        expect(page.get_by_role("heading", name="Exercises, corrected")).to_be_attached()

        write(cell_of(page, "roc.screening"), SCREENING)
        write(cell_of(page, "roc.least_risk"), 'best_T = 7\ncheck("roc.least_risk", best_T)')
        write(page.locator(".jp-CodeCell").last, "changed = 1")
        page.keyboard.press("Escape")
        page.keyboard.press("b")
        write(page.locator(".jp-CodeCell.jp-mod-active"), "added = 2")
        reader.wait_until_saved(page, "added = 2")
        assert "best_T = 7" in page.evaluate(reader.SAVED), "It was missing before the update."
        correct(site, {", corrected": ", corrected twice", "best_T = ...": "best_T = ...  # new"})
        page.reload()
        expect(page.get_by_role("heading", name="Exercises, corrected twice")).to_be_attached()
        expect(page.get_by_text("Your notebooks now have the lessons' changes")).to_be_attached()
        expect(cell_of(page, "roc.least_risk")).to_contain_text(["# new", "best_T = 7"])
        expect(page.locator(".jp-Cell", has_text="Update note.")).to_have_count(1)
        expect(page.locator(".jp-CodeCell")).to_contain_text(["0.154", "changed = 1", "added = 2"])
        assert "best_T = 7" in recorded(page, "roc.least_risk")["text"]
