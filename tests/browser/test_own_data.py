"""The reader's own files, from the upload button to a moving lab."""

import io

import nbformat
import numpy as np
import pandas as pd
from PIL import Image
from playwright.sync_api import expect

from lecturelib.data.own import files
from lecturelib.saving import WIDGET_VIEW
from tools import jupyter

NAME = "09_your_own_data.ipynb"
PICKER = "from lecturelib.live import TablePicker\ntable = TablePicker()"


def picker(notebook, name):
    index = next(i for i, source in enumerate(notebook._sources) if f"{name}()" in source)
    cell = notebook.cells.nth(index)
    cell.evaluate("cell => cell.scrollIntoView()")
    expect(cell.locator(".lecturelib-status")).to_be_visible()
    return cell.locator(".lecturelib-picker")


def upload(picker, file):
    with picker.page.expect_file_chooser() as chooser:
        picker.get_by_role("button", name="Upload a").click()
    chooser.value.set_files(file)


def named(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_upload_a_table_and_a_photograph_and_drag_their_sliders(run, page):
    rng, y = np.random.default_rng(0), np.arange(200) % 2
    table = pd.DataFrame({"<b>x</b>": rng.normal(2 * y), "$ per m^2_$": rng.normal(y)})
    table["W" * 150], table["kind"] = rng.normal(size=200), np.where(y, "$a$", "<i>b</i>")
    content = table.to_csv(sep=";", decimal=",", index=False).encode("utf-16")
    notebook = run(NAME)
    tables = picker(notebook, "TablePicker")
    upload(tables, named("<u>$mine$.csv", content))
    expect(tables).to_contain_text("<u>$mine$.csv: 200 rows and 4 columns.")
    expect(tables.locator("th").nth(1)).to_have_text("$ per m^2_$")
    tables.get_by_label("positive").select_option(label="$a$")

    lab = notebook.lab("your_scores")
    expect(lab.readout).to_contain_text("of “$a$” and flags")
    expect(lab.readout).to_contain_text("“<b>x</b>” above")
    pixels, readout = lab.pixels, lab.readout.inner_text()
    with lab.redrawing():
        lab.drag(lab.sliders.first, -80)
    expect(lab.readout).not_to_have_text(readout)
    assert lab.pixels != pixels
    expect(notebook.lab("your_classifier").readout).to_contain_text("of 60 held-out rows")

    page.set_viewport_size({"width": 700, "height": 1000})
    tables = picker(notebook, "TablePicker")
    for part in tables.locator("select:visible, button:visible, .lecturelib-preview").all():
        box = part.bounding_box()
        assert box["width"] > 40 and box["x"] + box["width"] <= 700
    assert tables.locator("b, u, mjx-container").count() == 0

    file = io.BytesIO()
    Image.new("LA", (60, 40), (90, 255)).save(file, "png")
    photos = picker(notebook, "PhotographPicker")
    upload(photos, named("flat.png", file.getvalue()))
    expect(photos).to_contain_text("flat.png: 60 × 40 pixels.")
    expect(notebook.lab("your_edges").readout).to_contain_text("calls 0.0% of your pixels")
    expect(notebook.errors).to_have_count(0)


def test_large_uploads_a_path_an_option_and_saving(run, page, folder, tmp_path):
    jupyter.write_notebook(folder / "picker.ipynb", PICKER)
    notebook = run("picker.ipynb")
    tables = picker(notebook, "TablePicker")

    line = b"0.123456789012345,0.987654321098765,0.55555555555555,1\n"
    assert len(line) * 200_000 > 10 * 2**20  # more than one message can carry
    (tmp_path / "large.csv").write_bytes(line * 200_000)
    upload(tables, tmp_path / "large.csv")
    expect(tables).to_contain_text("large.csv: 200,000 rows and 4 columns.")

    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(files.MOST_BYTES + 1)
    upload(tables, tmp_path / "huge.csv")
    expect(tables).to_contain_text("huge.csv was not uploaded. The file is 201 MB")

    (folder / "doubt.csv").write_text("x;y\n1,500;1\n2,250;2\n")
    tables.get_by_label("file", exact=True).fill("doubt.csv")
    page.keyboard.press("Enter")
    expect(tables).to_contain_text("“1,500” may mean 1500 or 1.5")
    tables.get_by_label("decimal").select_option(index=2)
    expect(tables.locator("td").first).to_have_text("1.5")

    with page.expect_response(lambda r: r.request.method == "PUT" and "picker.ipynb" in r.url):
        notebook.menu("File", "Save Notebook")
    (output,) = nbformat.read(folder / "picker.ipynb", 4).cells[0].outputs
    assert WIDGET_VIEW not in output.data and "569 rows" in output.data["text/html"]
