"""Problems with fresh numbers, in JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

from lecturelib import exercises
from tools import jupyter

PROBLEM = exercises.problems("01")[0]
RECORD = f"JSON.parse(localStorage['lecturelib.problem.{PROBLEM.name}'])"


@pytest.mark.slow
def test_a_problem_is_checked_solved_drawn_again_and_saved_as_text(run, folder, page, server):
    path = folder / "practice.ipynb"
    jupyter.write_notebook(path, "from lecturelib.exercises import practice\npractice('01')")
    notebook = run(path.name)
    place, first = page.locator(".lecturelib-practice"), PROBLEM.draw(0)
    box, verdict = place.get_by_label("Your answer"), place.get_by_role("status")
    expect(place.locator("mjx-container").first).to_be_visible()

    diagnosis, value = next(iter(first.mistakes.items()))
    box.press_sequentially(f"{value:.3f}\n")
    expect(verdict).to_contain_text(diagnosis)
    expect(place).not_to_contain_text("Solution")
    box.fill(f"{first.answer:.3f}")
    place.get_by_role("button", name="Check").click()
    expect(verdict).to_contain_text("Right")
    expect(place).to_contain_text("Solution")
    assert [page.evaluate(RECORD)[key] for key in ("outcome", "right", "wrong")] == ["wrong", 0, 1]

    table = place.locator("table").inner_text()
    place.get_by_role("button", name="Another like this").press("Enter")
    expect(place).not_to_contain_text("Solution")
    expect(box).to_have_value("")
    expect(place.locator("table")).not_to_have_text(table, use_inner_text=True)

    with page.expect_response(
        lambda reply: reply.request.method == "PUT" and path.name in reply.url
    ):
        notebook.menu("File", "Save Notebook")
    (output,) = json.loads(path.read_text(encoding="utf-8"))["cells"][0]["outputs"]
    assert set(output["data"]) == {"text/markdown", "text/plain"}
