"""Questions, and a lab that the reader's own function drives."""

import json
from datetime import datetime

import nbformat
import pytest
from playwright.sync_api import expect

from lecturelib.exercises import Question
from tests.browser.labs import PREAMBLE
from tools import jupyter

OPTIONS = {"Up": "Not so: $x$ falls.", "<b>Down</b>": "Yes."}
REVIEW = '<div class="lecturelib-review">\n\nListed here.\n\n</div>'
STEP = """from lecturelib.exercises import Function, check, latest
twice = Function(lambda x: 2 * x, [(1,)], seconds=0.5)"""
LAB = """@lab("A dot.", x=Slider("x", 0, 9, start=3, step=1), yours=latest(twice), keep_frames=True)
def dot(fig):
    return lambda x, yours: f"{yours(x):g}. {yours.remark}"
"""


def write_lesson(folder):
    path = folder / "asks.ipynb"
    jupyter.write_notebook(path, PREAMBLE + "\n" + STEP, LAB, "check(twice, ...)")
    notebook = nbformat.read(path, 4)
    texts = [Question(name, "Which way?", OPTIONS, "<b>Down</b>") for name in ("9-quiz", "9-dot")]
    first, second = (nbformat.v4.new_markdown_cell(one.markdown()) for one in texts)
    notebook.cells[1:1] = [first, nbformat.v4.new_markdown_cell(REVIEW), second]
    nbformat.write(notebook, path)
    return path.name


def test_an_answer_needs_no_kernel_outlasts_a_reload_and_can_be_cleared(folder, page, server):
    jupyter.Notebook(page, server, write_lesson(folder))
    question, review = page.locator(".name-9-quiz"), page.locator(".lecturelib-review")
    wrong, right = (question.locator("details").nth(i) for i in (0, 1))
    expect(review).to_contain_text("no question")
    expect(question.get_by_text("Not so")).to_be_hidden()
    wrong.locator("summary").press("Enter")
    expect(question.get_by_text("Not so")).to_be_visible()
    right.locator("summary").dblclick()  # neither changes the answer nor edits the cell
    expect(question.get_by_text("Not so")).to_be_hidden()
    expect(question).to_be_visible()
    stored = json.loads(page.evaluate("localStorage['lecturelib.answer.9-quiz']"))
    assert datetime.fromisoformat(stored.pop("date")).tzinfo
    assert stored == {
        "format": 1,
        "outcome": "wrong",
        "question": "Which way?",
        "chosen": "Up",
        "right": "<b>Down</b>",
    }

    page.evaluate("localStorage['lecturelib.answer.damaged'] = '{'")
    page.reload()
    expect(question.get_by_text("Not so")).to_be_visible()
    expect(review).to_contain_text("0 right, 1 wrong")
    # Cells that are drawn late must not take away the fold in the middle of a press.
    summary = review.get_by_text("What you got wrong")
    summary.focus()
    page.evaluate("dispatchEvent(new Event('storage'))")
    expect(summary).to_be_focused()
    page.keyboard.press("Enter")
    expect(review.get_by_text("✓ <b>Down</b>")).to_be_visible()
    review.get_by_role("button", name="Clear the wrong").click()
    expect(question.get_by_text("Not so")).to_be_hidden()
    right.locator("summary").click()
    expect(review).to_contain_text("1 right, 0 wrong")
    expect(review).to_contain_text("This quiz: 1 of 1 right")

    review.get_by_label("Your name").dblclick()
    with page.expect_download() as download:
        page.keyboard.type("Student add 1\n")  # keys that would add and delete cells
    file = json.loads(download.value.path().read_bytes())
    assert (file["student"], list(file["answers"])) == ("Student add 1", ["9-quiz"])
    expect(review.locator(".lecturelib-contents li")).to_contain_text("✓ <b>Down</b>")


def test_an_old_answer_finds_its_reworded_option_or_else_keeps_its_outcome(folder, page, server):
    path = folder / write_lesson(folder)
    reworded = '<summary class=\\"was-Up,_as_x_&lt;_½_isn’t\\">Up'
    path.write_text(path.read_text("utf-8").replace("<summary>Up", reworded, 1), "utf-8")
    old = json.dumps({"format": 1, "outcome": "wrong", "chosen": "Up, as x < ½ isn’t"})
    for name in ("9-quiz", "9-dot"):
        page.add_init_script(f"localStorage['lecturelib.answer.{name}'] = {json.dumps(old)}")
    jupyter.Notebook(page, server, path.name)
    kept, gone = page.locator(".name-9-quiz"), page.locator(".name-9-dot")
    expect(kept.locator("[data-chosen][open] > summary")).to_have_text("Up")
    expect(gone).to_have_attribute("data-outcome", "wrong")
    expect(gone.locator("[data-chosen], [open]")).to_have_count(0)
    remark = "question => getComputedStyle(question, '::after').content"
    assert "earlier version" in gone.evaluate(remark) and kept.evaluate(remark) == "none"


@pytest.mark.slow
def test_clearing_all_asks_first_in_the_page(folder, page, server):
    jupyter.Notebook(page, server, write_lesson(folder))
    question, review = page.locator(".name-9-quiz"), page.locator(".lecturelib-review")
    clear_all, clear, cancel = (
        review.get_by_role("button", name=name, exact=True)
        for name in ("Clear all", "Clear", "Cancel")
    )
    question.locator("summary").last.click()
    clear_all.press("Enter")
    expect(review).to_contain_text("every notebook's questions?")
    expect(cancel).to_be_focused()
    page.keyboard.press("Enter")
    expect(clear_all).to_be_focused()

    clear_all.dblclick()
    clear.dispatch_event("click", {"detail": 2})  # as if it had come under the second click
    expect(question).to_have_attribute("data-outcome", "right")
    clear.click()
    expect(review.get_by_text("no question")).to_be_focused()
    expect(question).to_have_attribute("data-outcome", "")


@pytest.mark.slow
def test_a_move_skips_the_question_and_the_readers_code_drives_the_lab(run, folder, page):
    notebook = run(write_lesson(folder))
    lab = notebook.lab("dot")
    expect(lab.readout).to_contain_text("6. Yours is not written")
    before = page.locator(".name-9-dot").bounding_box()["height"]
    lab.press(lab.sliders.first, "ArrowRight")
    expect(page.locator(".name-9-dot")).to_have_attribute("data-outcome", "skipped")
    expect(page.locator(".name-9-quiz")).to_have_attribute("data-outcome", "")
    assert page.locator(".name-9-dot").bounding_box()["height"] == before

    cell = notebook.cells.last.locator(".cm-content")
    for answer, words in [
        ("lambda x: -2 * x", "-8. This is your code, which does not"),
        ("lambda x: [0 for _ in iter(int, 1) if _]", "takes too long"),
        ("lambda x: x + x", "8. This is your code, which passes"),
    ]:
        cell.fill(f"check(twice, {answer})")
        cell.press("Control+Enter")
        expect(lab.readout).to_contain_text(words)
