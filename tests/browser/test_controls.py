"""What only a browser can show about the controls, on small labs made for the purpose."""

import itertools
import json
import re

import pytest
from playwright.sync_api import expect

from lecturelib.saving import WIDGET_VIEW
from tools import jupyter

LABS = {
    "sliders": """
@lab("A dot.", x=Slider("across", 0, 1, step=0.01, start=0.1), y=Slider("up", -0.3, 1, start=0.1),
     presets={"Far": {"x": 0.7, "y": 0.9}})
def sliders(fig):
    ax = axes(fig)
    def draw(x, y):
        time.sleep(0.03)
        ax.plot(x, y, "o")
        if x == 1:
            raise RuntimeError("<b>too far</b>")
        return f"at {x}, {y}"
    return draw
""",
    "slow": """
@lab("A dot.", x=Slider("across", 0, 10, step=1, refits=True))
def slow(fig):
    ax = axes(fig)
    def draw(x):
        time.sleep(1.5 * (x > 0))
        ax.plot(x / 10, 0.5, "o")
        return f"at {x}"
    return draw
""",
    "points": """
@lab("Two points.", points=Points("points", [(0.2, 0.2, 1), (0.8, 0.8, -1)],
     xlim=(0, 1), ylim=(0, 1)))
def points(fig):
    ax = axes(fig)
    def draw(points):
        plots.examples(ax, points.xy, points.labels)
        x, y, label = points.rows[0]
        return f"{x:.1f} {y:.1f} {label:+.0f}"
    return draw
""",
    "history": """
seen = []
@lab("A history.", step=Stepper("step", 12, interval=0.01))
def history(fig):
    ax = axes(fig)
    def draw(step):
        time.sleep(0.06)
        seen.append(step)
        ax.plot(step / 12, 0.5, "o")
        return " ".join(map(str, seen))
    return draw
""",
    "buttons": """
@lab("Words.", word=Choice("word", ["plain", "<b>$x$</b>"]), loud=Toggle("loud"), seed=Seed(),
     said=Answers("Say", ["yes", "no"]), menu=Choice("menu", range(30)))
def buttons(fig):
    return lambda word, loud, seed, said, menu: f"{word} {loud} {seed} {'-'.join(said)} {menu}"
""",
}
PREAMBLE = """
import time
from lecturelib.live import *
def axes(fig):
    return fig.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1))
"""
numbers = itertools.count()


@pytest.fixture
def start(run, folder):
    def start(name, *more):
        path = folder / f"{name}-{next(numbers)}.ipynb"
        jupyter.write_notebook(path, PREAMBLE, LABS[name], *more)
        notebook = run(path.name)
        return notebook, notebook.lab(name), path

    return start


def test_a_preset_is_one_frame_and_a_fast_drag_ends_on_its_last_value(start, page):
    _, lab, _ = start("sliders")
    at_start, first = lab.pixels, lab.frame
    lab.press(lab.button("Far"), "Enter")
    expect(lab.readout).to_have_text("at 0.7, 0.9")
    expect(lab.cell.locator(".widget-readout")).to_have_text(["0.70", "0.90"])
    lab.press(lab.sliders.first, "ArrowLeft")
    expect(lab.readout).to_have_text("at 0.69, 0.9")
    assert lab.frame == first + 2

    lab.drag(lab.sliders.first, -600, steps=120)
    expect(lab.readout).to_have_text("at 0.0, 0.9")
    lab.drag(lab.sliders.first, 130, steps=60)
    final = float(lab.cell.locator(".widget-readout").first.inner_text())
    assert final > 0.2
    expect(lab.readout).to_have_text(f"at {final}, 0.9")
    lab.press(lab.button("Reset"), "Space")
    expect(lab.readout).to_have_text("at 0.1, 0.1")
    assert lab.pixels == at_start
    expect(lab.sliders.first).to_have_attribute("aria-label", "across")


def test_an_error_shows_in_the_panel_and_the_next_move_recovers(start):
    _, lab, _ = start("sliders")
    lab.press(lab.sliders.first, "End")
    expect(lab.error).to_contain_text("RuntimeError: <b>too far</b>")
    lab.press(lab.sliders.first, "ArrowLeft")
    expect(lab.readout).to_have_text("at 0.99, 0.1")
    expect(lab.error).to_be_hidden()


def test_reset_during_a_slow_frame_is_not_undone(start, page):
    _, lab, _ = start("slow")
    for _ in range(3):
        lab.sliders.first.press("ArrowRight")
    lab.button("Reset").click()
    expect(lab.readout).not_to_have_text("at 0")
    expect(lab.readout).to_have_text("at 0")
    page.wait_for_timeout(2500)  # a move that was held back would have been drawn by now
    assert lab.readout.inner_text() == "at 0"
    assert lab.cell.locator(".widget-readout").inner_text() == "0"


def test_a_slow_lab_says_that_it_is_working(start):
    _, lab, _ = start("slow")
    working = lab.cell.get_by_text("Working…")
    expect(working).to_be_hidden()
    lab.sliders.first.press("ArrowRight")
    expect(working).to_be_visible()
    expect(lab.readout).to_have_text("at 1")
    expect(working).to_be_hidden()


def test_points_move_and_flip_by_mouse_keyboard_and_touch(start, page):
    _, lab, _ = start("points")
    grip, picture = lab.grips.first, lab.picture.bounding_box()
    lab.drag(grip, 0.3 * picture["width"], -0.4 * picture["height"])
    expect(lab.readout).to_have_text("0.5 0.6 +1")
    grip.click()
    expect(lab.readout).to_have_text("0.5 0.6 -1")

    grip.press("Shift+ArrowRight")
    grip.press("Enter")
    expect(lab.readout).to_have_text("0.6 0.6 +1")

    grip.tap()
    expect(lab.readout).to_have_text("0.6 0.6 -1")
    finger, box = page.context.new_cdp_session(page), grip.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, down in [("Start", 0), ("Move", 0.1), ("Move", 0.3), ("End", None)]:
        touches = [] if down is None else [{"x": x, "y": y + down * picture["height"]}]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(lab.readout).to_have_text("0.6 0.3 -1")


def test_play_draws_every_step_although_frames_are_slow(start):
    _, lab, _ = start("history")
    lab.button("Play").click()
    expect(lab.readout).to_have_text(" ".join(map(str, range(13))))
    expect(lab.button("Play")).to_be_visible()
    lab.button("Back").click()
    expect(lab.readout).to_have_text(re.compile(" 12 11$"))


def test_buttons_work_by_keyboard_and_text_stays_text(start):
    _, lab, _ = start("buttons")
    lab.press(lab.cell.locator(".widget-toggle-button").last, "Enter")
    lab.press(lab.cell.get_by_role("checkbox"), "Space")
    for text in ("New sample", "no", "no", "yes"):
        lab.press(lab.button(text), "Enter")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        lab.press(lab.cell.get_by_role("combobox"), key)
    expect(lab.readout).to_have_text("<b>$x$</b> True 1 no-no-yes 1")


def test_a_dense_screen_gets_more_pixels(browser, server, folder):
    page = jupyter.new_page(browser, device_scale_factor=2)
    jupyter.write_notebook(folder / "dense.ipynb", PREAMBLE, LABS["sliders"])
    notebook = jupyter.Notebook(page, server, "dense.ipynb")
    notebook.run_all()
    expect(notebook.lab("sliders").picture).to_have_js_property("naturalWidth", 2000)
    page.context.close()


def test_a_saved_lab_reopens_as_a_still_and_runs_again(start, run, page, server):
    notebook, lab, path = start("sliders", "import ipywidgets; ipywidgets.Label('not ours')")
    notebook.menu("File", "Save Notebook")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    _, ours, theirs = json.loads(path.read_text(encoding="utf-8"))["cells"]
    assert WIDGET_VIEW not in json.dumps(ours)
    assert WIDGET_VIEW in json.dumps(theirs)

    page.goto("about:blank")
    server.stop_kernels()
    cell = jupyter.Notebook(page, server, path.name).cells.nth(1)
    expect(cell.locator(".jp-RenderedImage img")).to_have_js_property("naturalWidth", 1000)
    expect(cell.locator(".jp-OutputArea")).to_contain_text("at 0.1, 0.1")
    expect(cell).not_to_contain_text("model not found")

    lab = run(path.name).lab("sliders")
    lab.press(lab.sliders.first, "ArrowRight")
    expect(lab.readout).to_have_text("at 0.11, 0.1")
