"""Frames drawn ahead: which, how many, and when they are forgotten."""

import pytest
from playwright.sync_api import expect

from tests.browser.labs import LABS, PREAMBLE
from tools import jupyter

SHELVES = "['files', 'bitmaps'].map((name) => globalThis[Symbol.for(`lecturelib.${name}`)])"
# The first slider, a step of the second, and the preset that needs no new sample.
AHEAD = {(x, 0, 0) for x in range(21)} | {(0, 1, 0), (9, 9, 0)}


def drawn_by_then(page, server, wanted):
    for _ in range(300):
        if wanted <= set(drawn := server.evaluate("drawn")):
            return drawn
        page.wait_for_timeout(200)
    raise AssertionError(f"{wanted - set(drawn)} were never drawn.")


@pytest.mark.slow
def test_a_page_draws_ahead_then_goes_quiet_and_needs_no_python_for_a_kept_frame(
    start, page, server
):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    _, lab, _ = start("kept")
    drawn_by_then(page, server, AHEAD)
    page.wait_for_timeout(500)
    assert sent
    sent.clear()
    page.wait_for_timeout(1500)
    assert sent == []
    assert sorted(server.evaluate("drawn")) == sorted(AHEAD)

    lab.press(lab.sliders.first, "End")
    lab.rest()
    kept = lab.pixels
    assert server.evaluate("(kept.values['x'], drawn.count((20, 0, 0)))") == (20, 1)
    with lab.redrawing():
        server.evaluate("kept.set()")
    assert server.evaluate("drawn.count((20, 0, 0))") == 2
    assert lab.pixels == kept


def test_frames_are_forgotten_with_a_feed_or_a_width(start, page, server):
    _, lab, _ = start("kept")
    drawn_by_then(page, server, AHEAD)
    server.evaluate("word.publish('new')")
    expect(lab.readout).to_have_text("at 0, 0, new")
    lab.press(lab.sliders.first, "End")
    assert lab.readout.inner_text() == "at 20, 0, new"
    page.set_viewport_size({"width": 500, "height": 1000})
    expect(lab.picture).to_have_js_property("width", 480)
    lab.press(lab.sliders.first, "Home")
    assert lab.picture.get_attribute("width") == "480"


@pytest.mark.slow
def test_a_lab_out_of_sight_or_not_opted_in_is_never_drawn_ahead(run, folder, page, server):
    tall = "print('\\n' * 80)"
    jupyter.write_notebook(folder / "far.ipynb", PREAMBLE, LABS["history"], tall, LABS["kept"])
    lab = run("far.ipynb").lab("history")
    for key in ("ArrowRight", "ArrowLeft"):
        lab.press(lab.sliders.first, key)
    page.wait_for_timeout(1500)
    assert server.evaluate("(seen, drawn)") == ([0, 1, 0], [(0, 0, 0)])


@pytest.mark.slow
def test_a_page_keeps_its_budgets_and_frees_a_closed_labs_frames(run, folder, page, server):
    noisy = """
import numpy as np
drawn = []
@lab("Noise, which no PNG can shrink.", x=Slider("x", 0, 11, step=1), height=20, keep_frames=True)
def noisy(fig):
    ax = axes(fig)
    def draw(x):
        drawn.append(x)
        plots.raster(ax, np.random.default_rng(x).integers(256, size=(2000, 1000, 3), dtype="u1"))
        return x
    return draw
"""
    jupyter.write_notebook(folder / "noisy.ipynb", PREAMBLE, noisy)
    notebook = run("noisy.ipynb")
    lab, sizes = notebook.lab("noisy"), f"{SHELVES}.map((shelf) => shelf.size / 1e6)"
    for x in range(1, 12):  # 80 MB as files
        lab.sliders.first.press("ArrowRight")
        expect(lab.readout).to_have_text(str(x))
    files, bitmaps = page.evaluate(sizes)
    assert 50 < files <= 60 and 30 < bitmaps <= 40
    lab.sliders.first.press("Home")
    expect(lab.readout).to_have_text("0")
    with_no_lab = notebook.cells.last.locator(".cm-content")
    with_no_lab.fill("noisy.close()")
    with_no_lab.press("Control+Enter")
    page.wait_for_function(f"{sizes}.every((size) => size === 0)")


@pytest.mark.slow
def test_a_lab_draws_no_image_whose_pixels_the_browser_would_cache(start, page):
    _, lab, _ = start("sliders")
    lab.picture.evaluate("""(canvas) => {
      window.sources = new Set();
      canvas.getContext("2d").drawImage = (source) => sources.add(source.constructor.name);
    }""")
    lab.press(lab.sliders.first, "ArrowRight")
    assert page.evaluate("[...sources]") == ["ImageBitmap"]


@pytest.mark.slow
def test_in_a_sweep_a_near_frame_stands_in_until_the_exact_one_comes(run, folder, page, server):
    fine = LABS["kept"].replace("0, 20, step=1", "0, 1000, step=1")
    fine = fine.replace("drawn.append", "assert x % 5 == 0 or asked; drawn.append")  # keeps gaps
    jupyter.write_notebook(folder / "fine.ipynb", PREAMBLE, "asked = []", fine)
    lab = run("fine.ipynb").lab("kept")
    drawn_by_then(page, server, {(50, 0, 0)})
    server.evaluate("asked.append(True)")
    lab.readout.evaluate(
        """(words) => new MutationObserver(() => (window.read ??= []).push(words.textContent))
             .observe(words, { childList: true })"""
    )
    lab.sliders.first.fill("51")
    lab.rest()
    assert page.evaluate("read") == ["at 50, 0, old", "at 51, 0, old"]
