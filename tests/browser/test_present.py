"""`lecturelib present`, with every request beyond localhost refused."""

import io
import re
import time
import urllib.error

import nbformat
import numpy as np
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from lecturelib.exercises import Question
from tools import book, jupyter

WHOLE = 0.99  # layout rounds boxes by a fraction of a pixel
IMPORTS = "import os, time, warnings\nfrom lecturelib.live import lab\n"
OPTIONS = {"It falls": "Look again.", "It rises": "Its slope is positive.", "Neither": "It moves."}
ASKED = Question("line", "**Predict.** What does the line do?", OPTIONS, "It rises").markdown()
NOTES = "<details><summary>What to notice</summary>\n\n- The slope is $x$.\n\n</details>"
WAIT = "open('{0}.begun', 'w').close()\nwhile not os.path.exists('{0}'): time.sleep(0.05)\n"


def lab(name, readout="x", before=""):
    return new_code_cell(
        f"{before}@lab('A line.', x=(0, 4))\ndef {name}(fig, x):\n"
        f"    fig.subplots().plot([0, x])\n    return str({readout})"
    )


def marked(cell, *tags, **metadata):
    cell = new_markdown_cell(cell) if isinstance(cell, str) else cell
    cell.metadata.update(metadata, tags=list(tags))
    return cell


SPOKEN = {"slideshow": {"slide_type": "notes"}}
COURSE = [
    r"$\newcommand{\R}{\mathbb{R}}\newcommand{\root}{\sqrt{\phantom x}}$",
    new_code_cell("import ipywidgets as w\nimport matplotlib.pyplot as plt"),
    "## Formulas\n<!-- SECRET -->\n$\\root$ in $\\R$.\n\n$$" + "+".join("x" * 30) + "$$",
    marked("A SECRET joke.", **SPOKEN),
    "## Slips\n\n$\\nosuch$, $x^2^3$ and ![it](gone.png)\n\n$\\frac{1}{$",
    "## Figure",
    new_code_cell("plt.plot([1, 3, 2]);"),
    "## Interact",
    new_code_cell("@w.interact(k=(1, 5))\ndef wave(k=2):\n    print('k is', k)\n    plt.plot([k])"),
    "## Stock",
    marked(new_code_cell("count = w.Label('none')\ncount"), "remove-output"),
    new_code_cell(
        "button = w.Button(description='Press')\n"
        "button.on_click(lambda _: setattr(count, 'value', 'pressed'))\n"
        "w.VBox([button, count, w.Dropdown(options=['one', 'two'])])"
    ),
    "## Asked\n\n<details><summary>Hint</summary>\n\nSquare it.\n\n</details>",
    marked("It is two.", "answer"),
    marked(new_code_cell("print(4**0.5)"), "answer"),
    "## Assignment",
    marked(
        new_code_cell(
            "def f():\n    ### BEGIN SOLUTION\n    return 'SECRET'\n    ### END SOLUTION"
        ),
        nbgrader={"solution": True},
    ),
    new_code_cell("assert f() == 1\n### BEGIN HIDDEN TESTS\n'SECRET'\n### END HIDDEN TESTS"),
    marked("A SECRET reason.", nbgrader={"solution": True}),
    "## Hidden",
    marked(new_code_cell("w.VBox([w.Label('SECRET')])"), **SPOKEN),
    marked(new_code_cell("def fail():\n    1 / 0  # SECRET\nint('SECRET')"), "remove-cell"),
    new_code_cell("fail()"),
    new_code_cell("with (caught := w.Output()):\n    fail()\ncaught"),
]
NOTEBOOKS = {
    "many.ipynb": [new_code_cell("from ipywidgets import interact")]
    + [
        new_code_cell(f"@interact(k=(1, 5))\ndef f(k):\n    display(k, 'lab {i}')")
        for i in range(30)
    ],
    "course.ipynb": COURSE,
    "a.ipynb": [
        new_code_cell(IMPORTS + "from helper import unit\nowner = 'a'"),
        "## Rising\n\n$$y=x$$",
        ASKED,
        lab("line", "(owner, unit, open('word.txt').read(), x)"),
        NOTES,
    ],
    "other/b.ipynb": [
        new_code_cell(IMPORTS + "from helper import unit\nowner = 'b'"),
        lab("line", "(owner, unit, open('word.txt').read(), x)"),
    ],
    "faults.ipynb": [
        new_code_cell(IMPORTS),
        "## Words alone\n\nA <b>slide</b> of text. ![A dot](dot.png)",
        "## First\n**Predict.** Which way?\n\n$$z=x^2$$",
        lab("same", "('first', x)", before="warnings.warn('Mind the $gap$')\n"),
        "## Raises",
        lab("never", before="1 / 0\n"),
        "## Dies",
        lab("fatal", before="os._exit(1)\n"),
        "## Second\n\n" + "A long introduction. " * 100,
        lab("same", "('second', x)"),
        "## A table",
        new_code_cell("import ipywidgets\nipywidgets.Button(description='Stock')"),
        "## Homework",
        new_code_cell("raise SystemExit", metadata={"tags": ["exercise"]}),
    ],
    "slow.ipynb": [
        new_code_cell(IMPORTS),
        lab("slow", before=WAIT.format("go")),
        lab("endless", before=WAIT.format("never")),
    ],
}
WEEK = """# Week 1

The risk is $R(\\alpha)$.

a.ipynb:line?x=3
other/b.ipynb:line
a.ipynb:line?x=9
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "other").mkdir()
    for name, cells in NOTEBOOKS.items():
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells), folder / name)
    for place, unit, word in [(folder, "cm", "here"), (folder / "other", "kg", "there")]:
        (place / "helper.py").write_text(f"unit = {unit!r}")
        (place / "word.txt").write_text(word)
    (folder / "week.md").write_text(WEEK)
    Image.new("RGB", (7, 7)).save(folder / "dot.png")
    return folder


@pytest.fixture(scope="module")
def projector(course):
    saved = {path: path.read_bytes() for path in course.rglob("*.ipynb")}
    with jupyter.Server("present", "week.md", "--folder", ".", cwd=course) as server:
        yield server
    assert {path: path.read_bytes() for path in saved} == saved


@pytest.fixture
def week(course):
    """The list that the projector began with, to edit."""
    yield course / "week.md"
    (course / "week.md").write_text(WEEK)


def visit(page, projector, name="", **options):
    page.goto(f"{projector.origin}/{name and 'show/'}{name}?token={projector.token}", **options)
    return page.locator(".lecturelib-shown")


def turn(page, key="PageDown"):
    """The lab of the slide that the key leads to."""
    page.keyboard.press(key)
    return jupyter.LabView(page.locator(".lecturelib-shown"))


def until(is_so):
    deadline = time.monotonic() + jupyter.PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def kernels(projector):
    return {child.pid for child in psutil.Process(projector.process.pid).children()}


def test_a_list_is_one_deck_whose_labs_have_their_own_settings_names_and_files(page, projector):
    slide = visit(page, projector)
    expect(slide.locator("mjx-container")).to_be_visible()
    assert projector.token not in page.url

    first = turn(page)
    expect(first.readout).to_have_text("('a', 'cm', 'here', 3)")
    first.press(first.sliders, "ArrowLeft")
    expect(first.readout).to_have_text("('a', 'cm', 'here', 2)")
    second = turn(page, "n")
    second.press(second.sliders, "Home")
    expect(second.readout).to_have_text("('b', 'kg', 'there', 0)")
    expect(turn(page).readout).to_have_text("('a', 'cm', 'here', 4)")
    expect(slide.locator(".problem")).to_have_text("“x” cannot be “9”, so it is “4”.")

    page.keyboard.press("o")
    page.get_by_role("dialog").get_by_role("button", name="Rising").first.click()
    expect(page.locator("#lecturelib-nav output")).to_have_text("2 of 4")
    expect(first.readout).to_have_text("('a', 'cm', 'here', 2)")
    assert "def " not in page.locator("body").inner_text()


@pytest.mark.slow
def test_a_question_its_answer_and_the_notes_fit_the_screen_with_the_lab(page, projector):
    slide = visit(page, projector, "a.ipynb")
    view = jupyter.LabView(slide)
    reply, notes = slide.get_by_text("Its slope is positive."), slide.get_by_text("The slope is")
    for width, height in [(1280, 720), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        for key, called in [("a", reply), ("w", notes)]:
            expect(called).to_be_hidden()
            expect(slide.get_by_text("It falls")).to_be_in_viewport(ratio=WHOLE)
            page.keyboard.press(key)
            for part in (called, slide.locator("h2"), view.controls, view.picture, view.readout):
                expect(part).to_be_in_viewport(ratio=WHOLE)
            box = view.picture.bounding_box()
            assert box["width"] > 0.7 * width
            assert box["width"] / box["height"] == pytest.approx(10 / 3.8, rel=0.01)
            page.keyboard.press(key)
    page.wait_for_function("p => p.width >= p.clientWidth", arg=view.picture.element_handle())
    size = "text => parseFloat(getComputedStyle(text).fontSize)"
    assert view.readout.evaluate(size) >= view.button("Reset").evaluate(size) >= 24

    slide.get_by_text("It falls").click()
    expect(slide.get_by_text("Look again.")).to_be_visible()
    view.press(view.sliders, "End")
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "lecturelib" in key] == []
    page.add_script_tag(path=book.ROOT / "node_modules" / "axe-core" / "axe.min.js")
    faults = page.evaluate("axe.run({runOnly: ['wcag2a', 'wcag2aa']})")["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []


@pytest.mark.slow
def test_no_slide_is_lost_and_each_fault_keeps_to_its_own(page, projector):
    slide = visit(page, projector, "faults.ipynb")
    problems = page.locator(".problem:visible")
    expect(slide).to_contain_text("A slide of text.")
    assert slide.get_by_alt_text("A dot").evaluate("picture => picture.naturalWidth") == 7
    expect(problems).to_have_count(0)

    first = turn(page)
    first.press(first.sliders, "End")
    expect(first.readout).to_have_text("('first', 4)")
    expect(slide.get_by_text("Which way?")).to_be_visible()
    expect(slide.locator("mjx-container[display]")).to_be_visible()
    expect(problems).to_have_text("UserWarning: Mind the $gap$")
    for said in ("ZeroDivisionError: division by zero", "Python itself stopped in this cell"):
        page.keyboard.press("PageDown")
        expect(problems.last).to_contain_text(said)
    expect(problems.first).to_contain_text(
        "faults.ipynb, cell 6: ZeroDivisionError"
    )  # a likely cause
    page.keyboard.press("PageDown")
    expect(slide.get_by_text("A long introduction.")).to_be_in_viewport(ratio=WHOLE)
    second = turn(page)
    second.press(second.sliders, "End")
    expect(second.readout).to_have_text("('second', 4)")
    expect(problems).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(slide.get_by_role("button", name="Stock")).to_be_visible()
    page.keyboard.press("o")
    expect(page.get_by_role("dialog")).to_contain_text("Left out of the slides: Homework.")


def test_an_ordinary_notebook_is_whole_and_live_and_gives_nothing_away(page, projector):
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda m: heard.append(str(m))))
    page.set_viewport_size({"width": 1920, "height": 1080})
    heard.append(page.goto(f"{projector.origin}/show/course.ipynb?token={projector.token}").text())
    slide = page.locator(".lecturelib-shown")
    problems = slide.locator(".problem")

    expect(slide.locator("mjx-container")).to_have_count(3)
    expect(slide.locator("mjx-container[display] mjx-mi").last).to_be_in_viewport(ratio=WHOLE)
    page.evaluate("document.fonts.ready")
    root = np.array(Image.open(io.BytesIO(slide.locator("mjx-msqrt").screenshot())).convert("L"))
    assert (root < 128).any(axis=1).mean() > 0.5  # the sign is painted, and not only its bar
    expect(problems).to_have_count(0)

    page.keyboard.press("n")
    expect(problems).to_have_count(4)
    said = problems.first.evaluate("formula => getComputedStyle(formula, '::after').content")
    assert "course.ipynb, cell 5" in said

    for _ in ("a plain figure", "that of ipywidgets' interact"):
        page.keyboard.press("n")
        expect(slide.locator("img")).to_be_in_viewport(ratio=WHOLE)
        assert slide.locator("img").bounding_box()["height"] > 0.6 * 1080
    slide.get_by_role("slider").press("ArrowRight")
    expect(slide).to_contain_text("k is 3")

    page.keyboard.press("n")
    slide.get_by_role("button", name="Press").click()
    expect(slide).to_contain_text("pressed")
    slide.get_by_role("combobox").focus()  # where a choice leaves the focus
    page.keyboard.press("ArrowDown")

    expect(slide.locator("h2")).to_have_text("Asked")
    later = [slide.get_by_text(words) for words in ("Square it.", "It is two.", "2.0")]
    for is_open in (True, False):
        page.keyboard.press("a")
        for part in later:
            expect(part).to_be_visible(visible=is_open)
    page.keyboard.press("o")
    assert not re.search("Square it|It is two", page.get_by_role("dialog").inner_text())
    page.keyboard.press("o")

    page.keyboard.press("n")
    expect(slide).to_contain_text(re.compile(r"def f.*Your answer.*assert.*answer goes", re.S))
    expect(problems).to_have_count(0)
    page.keyboard.press("n")
    expect(problems).to_contain_text(["course.ipynb, cell 22: ValueError", "ZeroDivisionError"])
    expect(slide.locator(".widget-output")).to_contain_text("ZeroDivisionError")

    assert any("pressed" in message for message in heard)
    assert [found for one in heard for found in re.findall(".{0,80}SECRET", one)] == []
    for told in (
        "course.ipynb: Answers are withheld in cell 17, 18, 19.",
        "course.ipynb, cell 5: There is no picture gone.png.",
        "course.ipynb, cell 5: The formula $\\frac{1}{$ cannot be typeset",
        "course.ipynb, cell 22: It fails with ValueError: invalid literal",
    ):
        assert told in projector.log.read_text()


@pytest.mark.slow
def test_a_notebook_with_many_output_widgets_does_not_hang(page, projector):
    """With nbclient alone, now and then such a cell never ends."""
    visit(page, projector, "many.ipynb")
    expect(page.get_by_text("lab 29")).to_be_attached()


@pytest.mark.slow
def test_a_lessons_lab_is_large_names_others_by_title_and_leaves_the_keys(page, projector, week):
    week.write_text("03:dilemma\n\n## After")
    page.set_viewport_size({"width": 1920, "height": 1080})
    slide = visit(page, projector)
    view = jupyter.LabView(slide)
    for key in ("Shift", "w"):  # with its question, and with its notes
        page.keyboard.press(key)
        page.wait_for_function("p => p.clientWidth > 1250", arg=view.picture.element_handle())
        for part in (view.controls, view.picture, view.readout):
            expect(part).to_be_in_viewport(ratio=WHOLE)
    expect(slide.get_by_text("in the lab “An estimate is random”")).to_be_visible()
    expect(slide.locator(".slides-notes li").last).to_be_in_viewport(ratio=WHOLE)

    reply, box = slide.locator("[data-right=true][open]"), view.boxes.first
    for typed, key, replies in [("3", "Enter", 1), ("many", "Enter", 0), ("7", "Escape", 1)]:
        view.type(box, typed, key)
        page.keyboard.press("a")
        expect(reply).to_have_count(replies)
        expect(box).to_have_value("3")

    for clicked in (view.sliders.first, view.button("Too rigid")):
        for forward, back in [("Space", "Shift+Space"), ("ArrowDown", "ArrowUp")]:
            clicked.click()
            page.keyboard.press(forward)
            expect(slide.locator("h2")).to_have_text("After")
            page.keyboard.press(back)
            expect(slide.locator("h2")).to_have_text("The dilemma ★")


@pytest.mark.slow
def test_a_reload_keeps_the_place_even_with_a_slip_in_the_list(page, projector, week):
    week.write_text("## One\n## Two\n")
    slide = visit(page, projector)
    page.keyboard.press("n")
    week.write_text("## One\n## Too\na.ipynb:lime\n")
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("week.md, line 3: a.ipynb has no lab lime")
    expect(slide.locator("h2")).to_have_text("Two")
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    week.write_text("## One\n## Too\n")
    page.reload()
    expect(slide.locator("h2")).to_have_text("Too")


@pytest.mark.slow
def test_a_slow_cell_is_waited_for_and_an_endless_one_can_be_skipped(page, projector, course):
    page.clock.install()
    slide = visit(page, projector, "slow.ipynb", wait_until="commit")
    skip = page.get_by_text("Skip this cell")
    expect(page.get_by_role("status")).to_have_text("Running slow.ipynb: cell 2 of 3")
    page.clock.fast_forward(10_000)
    expect(skip).to_be_visible()
    (course / "go").touch()
    until((course / "never.begun").exists)
    (course / "go").unlink()
    skip.dispatch_event("click")
    expect(jupyter.LabView(slide).readout).to_have_text("2")
    page.keyboard.press("PageDown")
    expect(slide.locator(".problem")).to_contain_text("KeyboardInterrupt")


@pytest.mark.slow
def test_there_is_one_kernel_for_each_open_tab(page, projector, course):
    until(lambda: not kernels(projector))
    begun = course / "go.begun"
    for _ in range(2):  # the second leaves a page that is still loading
        before = kernels(projector)
        begun.unlink(missing_ok=True)
        visit(page, projector, "slow.ipynb", wait_until="commit")
        until(begun.exists)
        until(lambda before=before: len(kernels(projector)) == 1 and kernels(projector) != before)
    jupyter.LabView(visit(page, projector, "a.ipynb"))
    before = kernels(projector)
    page.reload(wait_until="commit")
    until(lambda: len(kernels(projector)) == 1 and not kernels(projector) & before)
    page.close()
    until(lambda: not kernels(projector))


@pytest.mark.slow
def test_the_last_slide_leads_to_the_next_notebook_in_full_screen(page, projector):
    slide = visit(page, projector, "a.ipynb")
    jupyter.LabView(slide)
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("PageDown")
    expect(slide.get_by_role("link", name="course")).to_be_focused()
    before = kernels(projector)
    slide.get_by_role("link", name="The one that you began with").press("Enter")
    inner = page.frame_locator("iframe").locator(".lecturelib-shown")
    expect(inner.locator("mjx-container")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(inner.locator(".lecturelib-readout")).to_have_text("('a', 'cm', 'here', 3)")
    assert page.evaluate("[!!document.fullscreenElement, location.href]") == [
        True,
        f"{projector.origin}/#2",
    ]
    until(lambda: not kernels(projector) & before)


def test_nothing_is_served_without_the_token_and_no_file_even_with_it(page, projector):
    ours = ["", "show/a.ipynb", "voila/static/voila.js", "voila/templates/lab/static/index.css"]
    files = ["voila/files/dot.png", "dot.png", "show/dot.png", "voila/api/contents/a.ipynb"]
    for path in [*ours, *files, "tab/0", "api/kernels/0-0-0-0-0", "voila/labextensions/anywidget"]:
        for query in ("", "?token=wrong"):
            reply = page.request.get(f"{projector.origin}/{path}{query}")
            assert (reply.status, "with its token" in reply.text()) == (403, True), path
    assert page.request.get(f"{projector.origin}/{ours[2]}?token={projector.token}").ok
    assert {page.request.get(f"{projector.origin}/{path}").status for path in files} == {404}
    assert projector.addresses() <= {"127.0.0.1", "::1"}


@pytest.mark.slow
def test_without_a_notebook_there_is_a_list_of_lessons_and_routes(page):
    with jupyter.Server("present") as server:
        page.goto(server.first_page)
        expect(page.get_by_role("link", name="Lecture 3, in short")).to_be_visible()
        page.get_by_role("link", name="00 start here").click()
        expect(page.locator("h2:visible")).to_have_text("Start here")
        page.keyboard.press("o")
        page.get_by_role("dialog").get_by_role("button", name="Try a lab").click()
        view = jupyter.LabView(page.locator(".lecturelib-shown"))
        view.press(view.button("A good line"), "Enter")
        expect(view.readout).to_contain_text("Mistakes: 0 of 60")
        page.keyboard.press("t")
        expect(page.get_by_text("Each point is an example")).to_be_in_viewport()


def test_jupyterlab_too_needs_its_token_and_listens_on_localhost(server, monkeypatch):
    assert server.addresses() <= {"127.0.0.1", "::1"}
    monkeypatch.setattr(server, "token", "wrong")
    with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
        server.api("contents")
    refusal.value.close()
