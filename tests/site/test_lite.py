"""The notebooks in JupyterLite."""

import nbformat
import pytest
from playwright.sync_api import expect

from tools import book, jupyter, reader

ROC, OWN = book.notebooks("01", "09")


def link_to(server, heading):
    return f"{server.root}lite/notebooks/index.html?path={ROC.name}#{heading.replace(' ', '-')}"


def run_all(page, server, path):
    page.goto(f"{server.root}{path.stem}.html")
    page.get_by_role("link", name="Open notebook").click()
    notebook = reader.LiteNotebook(page, path)
    notebook.run_all()
    assert notebook.errors.all_inner_texts() == []
    return notebook


@pytest.mark.thorough
@pytest.mark.parametrize("path", sorted({*book.notebooks()} - {ROC, OWN}), ids=book.number)
def test_run_all_brings_the_labs_to_life(page, server, path):
    name = book.lab_names(path)[0]
    readout = run_all(page, server, path).lab(name).readout
    expect(readout).to_have_js_property("textContent", book.labs(path)[name].frame().readout)


@pytest.mark.slow
def test_a_lesson_from_its_question_to_its_exercises(page, server):
    """All in one, as JupyterLite is slow to start."""
    address, question = f"{server.root}{ROC.stem}.html", page.locator(".name-01-many_rules")
    page.goto(address)
    question.locator("summary").first.click()
    notebook = run_all(page, server, ROC)
    expect(question).to_have_attribute("data-outcome", "wrong")  # as answered in the book
    expect(question).to_have_css("display", "flex")
    compared = notebook.cells.filter(has_text="from sklearn")
    expect(compared.locator(".jp-OutputArea")).to_contain_text("scikit-learn")
    expect(notebook.cells.last.get_by_label("Your answer")).to_be_attached()

    lab, link = notebook.lab("two_populations"), f"{address}#two_populations?T=2"
    lab.choose("Open a link…")
    page.keyboard.type(f"{link}\n")
    expect(lab.boxes.first).to_have_value("2.00")
    lab.choose("Copy link")
    expect(lab.notice).to_have_text(f"Copied: {link}.00")

    endless = 'def area(fpr, tpr):\n    while True: pass\ncheck("roc.area", area)'
    expect(notebook.run('"roc.area"', endless)).to_contain_text("takes too long")
    notebook.run('"roc.area"', 'check("roc.area", lambda x, y: np.trapezoid(y, x))')
    expect(notebook.lab("your_roc").readout).to_contain_text("your code, which passes")

    cell = notebook.run("roc.least_risk", 'check("roc.least_risk", 0.5412)')
    expect(cell).to_contain_text("Right.")
    reader.wait_until_saved(page, "0.5412")
    page.goto(address)
    expect(page.locator('[data-exercise="roc.least_risk"]')).to_contain_text("✓ Right.")
    page.goto(link_to(server, "Exercise 4. The least risk"))
    expect(cell).to_be_in_viewport()
    expect(cell).to_contain_text("0.5412")
    expect(page.get_by_text("model not found")).to_have_count(0)


@pytest.mark.slow
def test_on_a_phone_a_link_leads_to_a_checked_exercise_without_run_all(phone, server):
    phone.goto(link_to(server, "Step 4. The area"))
    notebook = reader.LiteNotebook(phone, ROC)
    cell = phone.locator(".jp-CodeCell.jp-mod-active", has_text='"roc.area"')
    with reader.more_patience():
        expect(cell).to_be_in_viewport()
        expect(phone.get_by_text("Starting Python")).to_be_visible()
        cell.locator(".cm-content").fill('check("roc.area", lambda x, y: np.trapezoid(y, x))')
        phone.locator("[data-command='notebook:run-cell-and-select-next']").tap()
        expect(notebook.cells.filter(has_text="trapezoid")).to_contain_text("Right.")
    expect(phone.get_by_text("Starting Python")).to_be_hidden()
    expect(notebook.lab("your_roc").readout).to_contain_text("your code, which passes")
    assert notebook.errors.all_inner_texts() == []


@pytest.mark.slow
def test_an_answer_stays_in_sight_when_the_cells_below_are_drawn_late(page, server):
    cells = nbformat.read(ROC, 4).cells
    first = next(i for i, cell in enumerate(cells) if "exercise" in book.tags(cell))
    jupyter.keep_busy(page, once=f".jp-Cell[data-windowed-list-index='{first}']")
    page.goto(link_to(server, "Exercise 1. A screening test"))
    with reader.more_patience():
        expect(page.get_by_text("Starting Python")).to_be_visible()
    editor = page.locator(".jp-CodeCell.jp-mod-active .cm-content")
    editor.click()
    drawn = page.locator(".jp-Cell")
    assert drawn.count() < len(cells)
    page.evaluate("becomeIdle()")
    expect(drawn).to_have_count(len(cells))
    page.wait_for_timeout(1000)
    expect(editor).to_be_focused()
    expect(editor).to_be_in_viewport()


@pytest.mark.slow
def test_an_uploaded_table_stays_in_the_browser(page, server):
    notebook, sent = run_all(page, server, OWN), []
    page.context.on(
        "request",
        lambda request: (
            request.method == "GET" or "/api/drive" in request.url or sent.append(request.url)
        ),
    )
    rows = "".join(f"{i % 7 + i % 2},{i % 5},{'ab'[i % 2]}\n" for i in range(80))
    table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"u,v,kind\n{rows}".encode()}
    page.mouse.wheel(0, 0)
    notebook.cells.nth(1).evaluate("cell => cell.scrollIntoView()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a").first.click()
    chooser.value.set_files(table)
    expect(page.get_by_text("mine.csv: 80 rows and 3 columns.").first).to_be_attached()
    expect(notebook.lab("your_scores").readout).to_contain_text("“u”")
    assert sent == []
