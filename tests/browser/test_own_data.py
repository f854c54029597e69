"""The reader's own files, from the upload button to a moving lab."""

import base64
import io
import shutil

import nbformat
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from lecturelib.app.saving import WIDGET_VIEW
from lecturelib.data.own import examples, files
from lecturelib.data.own.usable import Positive
from lecturelib.data.project import splits
from lecturelib.live.pickers import memory
from tools import jupyter

NAME = "09_your_own_data.ipynb"
PICKER = "from lecturelib.live import TablePicker\ntable = TablePicker()"
FOREST = RandomForestClassifier(random_state=0)


@pytest.fixture(autouse=True)
def forget_the_picks(folder):
    """Other tests open these notebooks too, and expect the examples."""
    yield
    shutil.rmtree(folder / memory.FOLDER, ignore_errors=True)


def picker(notebook, name):
    index = next(i for i, source in enumerate(notebook._sources) if f"{name}()" in source)
    cell = notebook.cells.nth(index)
    cell.page.mouse.wheel(0, 0)  # or Run All would keep the page where it was
    cell.evaluate("cell => cell.scrollIntoView()")
    expect(cell.locator(".lecturelib-status")).to_be_visible()
    return cell.locator(".lecturelib-picker")


def upload(picker, file):
    with picker.page.expect_file_chooser() as chooser:
        picker.get_by_role("button", name="Upload a").click()
    chooser.value.set_files(file)


def saved(notebook, path):
    with notebook.page.expect_response(lambda r: r.request.method == "PUT" and ".ipynb" in r.url):
        notebook.menu("File", "Save Notebook")
    return nbformat.read(path, 4)


def thumbnail(encoded):
    """A still at one small size, since it is drawn as wide as the lab was."""
    picture = Image.open(io.BytesIO(base64.b64decode(encoded))).convert("L")
    return np.asarray(picture.resize((50, 19), Image.Resampling.BOX), float)


def named(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


@pytest.mark.slow
def test_upload_a_table_and_a_photograph_and_drag_their_sliders(run, page):
    rng, y = np.random.default_rng(0), np.arange(200) % 2
    table = pd.DataFrame({"<b>x</b>": rng.normal(2 * y), "$ per m^2_$": rng.normal(y)})
    table["W" * 150], table["kind"] = rng.normal(size=200), np.where(y, "$a$", "<i>b</i>")
    content = table.to_csv(sep=";", decimal=",", index=False).encode("utf-16")
    notebook = run(NAME)
    tables = picker(notebook, "ProjectPicker")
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
    tables = picker(notebook, "ProjectPicker")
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


@pytest.mark.slow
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
    tables.get_by_role("button", name="1.5", exact=True).click()
    expect(tables.locator("td").first).to_have_text("1.5")

    tables.get_by_role("button", name="Untidy example").click()
    expect(tables).to_contain_text("900 rows")
    tables.get_by_label("go back to").select_option(label="doubt.csv")
    expect(tables.locator("td").first).to_have_text("1.5")

    (output,) = saved(notebook, folder / "picker.ipynb").cells[0].outputs
    assert WIDGET_VIEW not in output.data and "doubt.csv: 2 rows" in output.data["text/html"]

    notebook.run_all()
    tables = picker(notebook, "TablePicker")
    expect(tables.get_by_label("file", exact=True)).to_have_value("doubt.csv")
    expect(tables.locator("td").first).to_have_text("1.5")

    (folder / "hurried.csv").write_text("x,y\n1,2\n")
    tables.get_by_label("file", exact=True).fill("hurried.csv")  # and no Enter
    notebook.menu("Run", "Run All Cells")
    expect(notebook.cells.first.locator(".jp-InputPrompt")).to_contain_text("[3]")
    expect(picker(notebook, "TablePicker")).to_contain_text("hurried.csv: 1 row")


@pytest.mark.slow
def test_from_an_untidy_file_to_a_saved_comparison(run, page, server, folder, tmp_path):
    examples.parcels().to_csv(tmp_path / "mine.csv", index=False)
    lesson = nbformat.read(folder / NAME, 4)
    (lineup,) = (cell for cell in lesson.cells if cell.source.startswith("# from sklearn"))
    lineup.source = lineup.source.replace("# ", "")
    nbformat.write(lesson, folder / "project.ipynb")

    notebook = run("project.ipynb")
    tables = picker(notebook, "ProjectPicker")
    upload(tables, tmp_path / "mine.csv")
    expect(tables).to_contain_text("A copy is kept")
    tables.get_by_role("button", name="Read again").click()
    expect(tables).to_contain_text("upload it again")
    tables.get_by_label("positive").select_option(label="late")
    tables.get_by_label("column").select_option(label="sent")
    use = tables.get_by_label("use", exact=True)
    use.focus()
    use.select_option(label="left out")
    expect(tables).to_contain_text("“sent” (your choice)")
    expect(use).to_be_focused()
    expect(notebook.lab("your_classes").readout).to_contain_text("“sent” (your choice)")
    readout = notebook.lab("your_models").readout.inner_text()

    table = pd.read_csv(tmp_path / "mine.csv").drop(columns="sent")
    split = splits.split(table, "arrived", Positive("late"))
    for name, model in {"logistic": LogisticRegression(tol=1e-8), "forest": FOREST}.items():
        scores = model.fit(split.training.X, split.training.y).predict_proba(split.held_out.X)
        assert f"“{name}” {roc_auc_score(split.held_out.y, scores[:, 1]):.3f}" in readout

    def check_what_is_saved(name):
        cells = [c for c in saved(notebook, folder / name).cells if c.cell_type == "code"]
        outputs = [output.get("data", {}) for cell in cells for output in cell.outputs]
        words = "\n".join(output.get("text/plain", "") for output in outputs)
        assert "mine.csv: 900 rows" in words and "malignant" not in words and "biops" not in words
        assert " ".join(readout.split()) in " ".join(words.split())
        assert not any(WIDGET_VIEW in output for output in outputs)
        return [output["image/png"] for output in outputs if "image/png" in output]

    before = check_what_is_saved("project.ipynb")
    (tmp_path / "mine.csv").unlink()
    server.stop_kernels()
    (folder / "project.ipynb").rename(folder / "to hand in.ipynb")
    notebook = run("to%20hand%20in.ipynb")
    assert notebook.lab("your_models").readout.inner_text() == readout
    after = check_what_is_saved("to hand in.ipynb")
    assert len(before) == len(after) == 7
    for one, other in zip(before, after, strict=True):
        assert np.abs(thumbnail(one) - thumbnail(other)).mean() < 1
    expect(notebook.errors).to_have_count(0)
