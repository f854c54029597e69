"""A notebook that was written for ipywidgets' `interact`, with only its import changed."""

import pytest
from playwright.sync_api import expect

from tools import jupyter

IMPORTS = """
import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import clear_output, display

from lecturelib.live import fixed, interact, interact_manual

unit = "m"
"""
CALLED = """
def wave(height, span, rows):
    clear_output(wait=True)
    plt.figure(figsize=(6, 2))
    plt.subplot(1, 2, 1).plot(np.sin(np.linspace(*span)) * height)
    plt.show()
    print(height, unit, span)
    display(pd.DataFrame({"rows": rows}))


interact(wave, height=(1, 9), span=ipywidgets.IntRangeSlider(value=(2, 5), max=9), rows=fixed([7]))
"""
MANUAL = """
@interact_manual(n=(0, 4), colour=ipywidgets.ColorPicker(value="red"))
def slow(n, colour):
    return f"{2**n} {colour}"
"""
KEPT = """
from lecturelib.live import lab

rows = [1]


@lab("A sum.", x=(0, 2), keep_frames=True)
def total(fig):
    return lambda x: x + sum(rows)
"""


def opened(run, folder, name, *cells):
    jupyter.write_notebook(folder / f"{name}.ipynb", IMPORTS, *cells)
    notebook = run(f"{name}.ipynb")
    return notebook, jupyter.LabView(notebook.cells.nth(1))


@pytest.mark.slow
def test_a_call_shows_one_lab_whose_readout_is_what_it_prints(run, folder):
    notebook, lab = opened(run, folder, "called", CALLED, "unit = 'km'")
    expect(lab.root).to_have_count(1)
    assert lab.readout.inner_text() == "5 m (2, 5)\n   rows\n0     7"
    assert "mono" in lab.readout.evaluate("one => getComputedStyle(one).fontFamily")
    before = lab.pixels
    lab.press(lab.sliders.last, "ArrowRight")
    expect(lab.readout).to_contain_text("5 km (2, 6)")
    assert lab.pixels != before
    expect(lab.cell.locator("img:visible")).to_have_count(0)
    expect(notebook.errors).to_have_count(0)


@pytest.mark.slow
def test_a_manual_one_waits_for_its_button_and_follows_a_widget_of_any_kind(run, folder):
    _, lab = opened(run, folder, "manual", MANUAL, "'done'")
    lab.press(lab.sliders.first, "End")
    expect(lab.readout).to_contain_text("press “Run Interact”")
    lab.type(lab.cell.locator(".widget-colorpicker input[type=text]"), "blue")
    lab.button("Run Interact").click()
    expect(lab.readout).to_have_text("16 blue")


def test_no_kept_frame_outlasts_a_cell_that_may_have_changed_it(run, folder):
    notebook, lab = opened(run, folder, "changed", KEPT, "rows.append(10); print(len(rows))")
    for key in ("Home", "End"):
        lab.press(lab.sliders.first, key)
    expect(lab.readout).to_have_text("13")
    notebook.cells.last.locator(".cm-content").press("Control+Enter")
    expect(notebook.cells.last.locator(".jp-OutputArea-output")).to_have_text("3")
    lab.press(lab.sliders.first, "Home")
    expect(lab.readout).to_have_text("21")
