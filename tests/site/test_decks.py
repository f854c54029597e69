"""Lectures on the site, for a lecture room that has only a browser."""

import io

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from lecturekit.site import lite
from lecturekit.slides import lectures
from lecturelib.exercises import Question
from tests.site.test_building import COPY, course, publish, stock  # noqa: F401
from tools import jupyter, reader

ASKED = Question("dot", "**Predict.** Where?", {"Up": "So it does.", "Down": "No."}, "Up")
ELSEWHERE = """from lecturelib.live import lab

@lab("A line.", x=(0, 4), y=(0, 4))
def line(fig, x, y):
    fig.subplots().plot([x, y])
    return f"{x} to {y}"
"""
LIST = """# A week

An empty root: $\\sqrt{\\phantom x}$.

elsewhere.ipynb:line?y=3
elsewhere.ipynb:line?y=9
My course/week 1é.ipynb:bad
"""


@pytest.mark.slow
def test_a_list_with_a_notebook_from_elsewhere(course, page, capsys, monkeypatch):  # noqa: F811
    monkeypatch.chdir(course.parent)
    monkeypatch.setattr(lite, "build", lambda *_: {})  # slow, and no part of a deck
    cells = [new_markdown_cell(f"## Line\n\n{ASKED.markdown()}"), new_code_cell(ELSEWHERE)]
    nbformat.write(new_notebook(cells=cells), "elsewhere.ipynb")
    (course.parent / "week.md").write_text(LIST, encoding="utf-8")
    assert publish(course, "--lecture", "elsewhere.ipynb:lime") == 1
    assert "has no lab lime. Give one of: line." in capsys.readouterr().err
    assert publish(course, "--draft", "--lecture", "week.md", "--lecture", "elsewhere.ipynb") == 0
    said = capsys.readouterr().out
    assert "Publishing elsewhere.ipynb" in said
    assert "is elsewhere-slides.html" in said
    assert "In week.html, its lab is a still." in said
    if not COPY:
        pytest.skip("The rest needs a copy of Pyodide.")
    stock(course.parent / "host")

    with reader.served(course.parent / "out") as server:
        page.goto(f"{server.root}index.html")
        page.get_by_role("link", name="A week").click()
        slide = page.locator(".lecturelib-shown")
        root = np.array(
            Image.open(io.BytesIO(slide.locator("mjx-msqrt").screenshot())).convert("L")
        )
        assert (root < 128).any(axis=1).mean() > 0.5  # the sign is painted, and not only its bar
        for key, readout in [("n", "2 to 3"), ("n", "2 to 4"), ("p", "2 to 3")]:
            page.keyboard.press(key)
            view = jupyter.LabView(slide)
            expect(view.readout).to_have_text(readout)
        view.press(view.sliders.first, "Home")
        expect(view.readout).to_have_text("0 to 3")
        expect(slide.get_by_text("So it does.")).to_be_hidden()
        page.keyboard.press("a")
        expect(slide.get_by_text("So it does.")).to_be_visible()
        page.keyboard.press("o")
        page.get_by_role("dialog").get_by_role("button", name="bad").click()
        expect(slide).to_contain_text("cannot run in these slides")
        assert page.evaluate("Object.keys(localStorage)") == []


def test_our_routes_are_there_and_show_their_labs_before_python(page, server, built):
    for route in lectures.routes():
        text = (built / f"{route.stem}.html").read_text(encoding="utf-8")
        assert text.count('class="book-lab"') == len(lectures.read([str(route)]).labs)
    server.barred.append("pyodide/")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{server.root}lecture3.html#4")
    slide = page.locator(".lecturelib-shown")
    view = jupyter.LabView(slide, rest=False)
    view.press(view.button("A useless detector"), "Enter")
    expect(view.readout).to_contain_text("AUC 0.500")
    for part in (slide.locator(".lecturelib-question"), view.picture, view.readout):
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_python_can_be_tried_again_without_giving_the_answer_away(page, server):
    server.barred.append("pyodide.asm.wasm")
    page.goto(f"{server.root}lecture3_short.html#3")
    again, keys = page.get_by_role("button", name="Try again"), page.locator("#lecturelib-nav")
    for width, height in [(1920, 1080), (1024, 768), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        expect(again).to_be_in_viewport(ratio=0.99)
        box = again.bounding_box()
        assert box["x"] + box["width"] < keys.bounding_box()["x"]
    server.barred.clear()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".lecturelib-python")).to_have_attribute("data-python", "ready")
    expect(page.locator(".lecturelib-question > details[open]")).to_have_count(0)


@pytest.mark.slow
def test_one_python_serves_a_decks_notebooks_and_the_overview_has_every_lab(page, server):
    route = lectures.read(["lecture3_short"])
    assert len({one.cell.file for one in route.labs}) > 1
    page.goto(f"{server.root}lecture3_short.html")
    views = []
    for view in reader.every_live_lab(page):
        views.append(view.root.get_attribute("data-lab"))
        expect(view.error).to_be_empty()
    assert views == [one.name for one in route.labs]
    assert len(page.workers) == 1
    page.keyboard.press("o")
    glimpses = page.get_by_role("dialog").locator("img, canvas")
    expect(glimpses).to_have_count(len(views))
    page.wait_for_function(
        "all => all.every((one) => one.naturalWidth ?? one.width)", arg=glimpses.element_handles()
    )
