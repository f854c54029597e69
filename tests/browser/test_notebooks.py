"""Run All in a real JupyterLab, and move a control in every lab."""

import pytest
from playwright.sync_api import expect

from tools import book


def move_something(lab):
    """Use the keyboard on each control in turn, until the picture changes."""
    before = lab.pixels
    for grip in lab.grips.all()[:1]:
        lab.press(grip, "Shift+ArrowLeft")
    for slider in lab.sliders.all():
        if lab.pixels == before:
            at_top = slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemax")
            lab.press(slider, "Home" if at_top else "End")
    for button in lab.cell.locator(".lecturelib-controls button:not(.mod-active)").all():
        if lab.pixels == before:
            lab.press(button, "Enter")
    assert lab.pixels != before


@pytest.mark.parametrize("path", book.notebooks(), ids=lambda path: path.stem)
def test_every_lab_moves_and_fits_a_narrow_window(run, page, path):
    page.set_viewport_size({"width": 700, "height": 1000})
    notebook = run(path.name)
    for name in book.lab_names(path):
        lab = notebook.lab(name)
        expect(lab.cell.locator(".lecturelib-controls")).to_be_visible()
        for part in lab.cell.locator("img, button, select, .noUi-target").all():
            if box := part.bounding_box():
                assert 0 <= box["x"] < box["x"] + box["width"] <= 700, name
        for track in lab.cell.locator(".noUi-target").all():
            assert track.bounding_box()["width"] >= 60, name
        assert lab.frame == 1, f"{name} was drawn again before anything moved"
        move_something(lab)
        expect(lab.error).to_be_hidden()
        expect(lab.readout).not_to_be_empty()
        assert len(lab.picture.get_attribute("alt")) > 40
    expect(notebook.errors).to_have_count(0)


@pytest.mark.parametrize("title", ["The dilemma", "Model x, or only y given x?"])
def test_a_link_on_the_first_page_leads_to_its_lab(run, page, title):
    run("00_start_here.ipynb")
    page.locator(".jp-MarkdownCell", has_text="In the notes").first.scroll_into_view_if_needed()
    page.get_by_role("link", name=title).first.click()
    expect(page.locator("h2:visible", has_text=title)).to_be_in_viewport()
