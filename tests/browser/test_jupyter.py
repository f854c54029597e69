"""A lab in its host: saving, restarting, stock widgets, the menu and the screen."""

import json
import re

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from lecturelib.app.saving import WIDGET_VIEW
from tests.browser.labs import LABS, PREAMBLE
from tools import book, jupyter

AXE = book.ROOT / "node_modules" / "axe-core" / "axe.min.js"


@pytest.mark.slow
def test_after_a_restart_a_lab_says_to_run_the_cells(start, page):
    notebook, lab, _ = start("kept")
    notebook.menu("Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(lab.notice).to_contain_text("Run All Cells")
    expect(lab.sliders.first).to_be_disabled()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    notebook.run_all()
    lab = notebook.lab("kept")
    lab.press(lab.sliders.first, "ArrowRight")
    expect(lab.readout).to_have_text("at 1, 0, old")


@pytest.mark.slow
def test_after_a_shutdown_kept_frames_do_not_pass_for_a_live_lab(start, server):
    _, lab, _ = start("kept")
    server.stop_kernels()
    lab.sliders.first.dispatch_event("input")
    expect(lab.notice).to_contain_text(re.compile("run all cells|run the cells", re.I))


@pytest.mark.slow
def test_while_another_cell_runs_a_lab_says_so_and_then_catches_up(start, page, folder):
    flag = folder / "carry-on"
    wait = f"import os\nwhile os.path.exists({str(flag)!r}): time.sleep(0.05)"
    notebook, lab, _ = start("sliders", wait)
    flag.touch()
    notebook.cells.last.locator(".cm-content").press("Control+Enter")
    lab.sliders.first.press("ArrowRight")
    expect(lab.notice).to_contain_text("Another cell may be running")
    lab.sliders.first.press("ArrowRight")
    flag.unlink()
    lab.rest()
    assert (lab.readout.inner_text(), lab.notice.inner_text()) == ("at 0.12, 0.1", "")


@pytest.mark.slow
def test_a_stock_slider_and_its_twin_move_together(run, folder, page):
    cell = """
import ipywidgets
stock = ipywidgets.IntSlider(3, max=9, description="stock")
display(stock)
@lab("A number.", n=stock)
def twin(fig, n):
    return f"n is {n}"
"""
    jupyter.write_notebook(folder / "stock.ipynb", PREAMBLE, cell)
    lab = run("stock.ipynb").lab("twin")
    stock, twin = lab.cell.locator(".noUi-handle"), lab.root.get_by_role("slider", name="stock")
    stock.press("ArrowRight")
    expect(lab.readout).to_have_text("n is 4")
    assert twin.input_value() == "4"
    twin.press("End")
    expect(lab.cell.locator(".widget-readout")).to_have_text("9")


@pytest.mark.slow
def test_a_typo_shows_the_authors_line_and_none_of_the_engine(run, folder):
    typo = LABS["sliders"].replace("ax.plot(", "ax.plott(")
    jupyter.write_notebook(folder / "typo.ipynb", PREAMBLE, typo)
    notebook = run("typo.ipynb")
    expect(notebook.errors).to_contain_text("ax.plott(")
    assert "lecturelib/live" not in notebook.errors.inner_text().replace("\\", "/")
    expect(notebook.lab("sliders").error).to_contain_text("In draw: ax.plott(")


@pytest.mark.slow
def test_the_menu_saves_the_picture_and_copies_the_settings(start, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    _, lab, _ = start("kept")
    lab.press(lab.button("Far"), "Enter")
    lab.choose("Copy settings as code")
    expect(lab.notice).to_have_text("Copied: kept.set(x=9, y=9, seed=0)")
    assert page.evaluate("navigator.clipboard.readText()") == "kept.set(x=9, y=9, seed=0)"
    for kind, mark in [("PDF", b"%PDF"), ("SVG", b"<svg"), ("PNG", b"PNG")]:
        with page.expect_download() as saved:
            lab.choose(f"Save picture as {kind}")
        assert saved.value.suggested_filename == f"kept.{kind.lower()}"
        assert mark in saved.value.path().read_bytes()[:300]
    with Image.open(saved.value.path()) as picture:
        assert picture.getpixel((round(9 / 20 * 3000), 3))[:3] == (31, 119, 180)
    lab.choose("Full screen")
    expect(lab.root).to_have_js_property("clientWidth", page.viewport_size["width"])


@pytest.mark.slow
def test_the_menu_takes_a_link_in_a_box_of_its_own(start, page):
    notebook, lab, _ = start("kept")
    menu, box = lab.root.locator("summary"), lab.root.get_by_label("Paste a link")
    lab.choose("Open a link…")
    page.keyboard.type("\nxdd")  # none of these is JupyterLab's command, nor yet a link
    box.dispatch_event("focusout")  # as on going to another window, which leaves the focus here
    expect(box).to_be_visible()
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    expect(box).to_have_count(0)
    expect(notebook.cells).to_have_count(2)

    lab.choose("Open a link…")
    expect(box).to_have_value("")
    page.keyboard.type(" lesson.html#kept?x=7&y=2 \n")
    expect(lab.readout).to_have_text("at 7, 2, old")
    expect(menu).to_be_focused()
    expect(lab.button("Copy link")).to_be_hidden()
    lab.choose("Open a link…")
    page.keyboard.type("lesson.html#<b>another</b>?x=1\n")
    expect(lab.notice).to_contain_text("<b>another</b>")
    expect(lab.readout).to_have_text("at 7, 2, old")


@pytest.mark.slow
def test_a_lab_keeps_its_own_keys_and_passes_on_the_editors(start, page):
    _, lab, _ = start("kept")
    page.evaluate("heard = []; document.addEventListener('keydown', ({key}) => heard.push(key))")
    for key in ("ArrowRight", "F", "F2", "x"):
        lab.sliders.first.press(key)
    assert page.evaluate("heard") == ["F2"]


def test_axe_finds_no_fault_in_either_theme(start, page):
    notebook, lab, _ = start("everything")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    check = "async (lab) => (await axe.run(lab)).violations.map((v) => [v.id, v.nodes[0].html])"
    for theme in ("JupyterLab Dark", "JupyterLab Light"):
        notebook.menu("Settings", "Theme", theme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        lab.choose("Open a link…")
        assert lab.root.evaluate(check) == []
    lab.sliders.first.evaluate("slider => slider.removeAttribute('aria-label')")
    assert [fault for fault, _ in lab.root.evaluate(check)] == ["label"]


@pytest.mark.slow
def test_a_dense_screen_gets_more_pixels(browser, server, folder):
    page = jupyter.new_page(browser, device_scale_factor=2)
    jupyter.write_notebook(folder / "dense.ipynb", PREAMBLE, LABS["sliders"])
    notebook = jupyter.Notebook(page, server, "dense.ipynb")
    notebook.run_all()
    expect(notebook.lab("sliders").picture).to_have_js_property("width", 2000)
    page.context.close()
    server.stop_kernels()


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


@pytest.mark.slow
def test_a_lab_keeps_the_focus_and_its_place_when_the_last_cell_is_drawn_late(run, page, folder):
    path = folder / "long.ipynb"
    jupyter.write_notebook(path, PREAMBLE, LABS["sliders"])
    content = nbformat.read(path, 4)
    content.cells += [nbformat.v4.new_markdown_cell(f"Paragraph {n}\n\n" * 9) for n in range(60)]
    nbformat.write(content, path)
    jupyter.keep_busy(page)
    slider = run(path.name).lab("sliders").sliders.first
    slider.focus()
    foot = page.locator(".jp-Cell").last
    expect(foot).not_to_contain_text("Paragraph 59")
    page.evaluate("becomeIdle()")
    expect(foot).to_contain_text("Paragraph 59")
    page.wait_for_timeout(1000)
    expect(slider).to_be_focused()
    expect(slider).to_be_in_viewport()
