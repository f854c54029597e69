"""Ways into a lab: its links, its own page in a frame, and the browser's Back."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import ExifTags, Image
from playwright.sync_api import expect

from lecturekit.site import lite
from tests.site.test_building import course, publish  # noqa: F401
from tests.site.test_labs import ROC, native, says
from tests.site.test_pages import AXE, FAULTS
from tools import jupyter, reader

LESSON = f"{ROC.stem}.html"
CLIPBOARD = "navigator.clipboard.readText()"
SPARE = "innerHeight - document.querySelector('main').getBoundingClientRect().height"
NAMESAKE = """from lecturelib.live import lab

@lab("A \\"<dot>\\".", x=(0, 4))
def {name}(fig, x):
    return f"{words} {{x}}"
"""


@pytest.fixture
def without_python(server):
    server.barred.append("pyodide/")
    return server


def embed_code(page, lab):
    lab.choose("Copy embed code")
    expect(lab.notice).to_contain_text("Copied")
    return page.evaluate(CLIPBOARD)


def framed(page, elsewhere, folder, code):
    """The frame, on a page of another origin."""
    head = (
        '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    )
    (folder / "course.html").write_text(head + code, encoding="utf-8")
    page.goto(f"{elsewhere.root}course.html")
    frame = page.locator("iframe").element_handle().content_frame()
    expect(frame.locator(".lecturelib-picture")).to_have_attribute("width", re.compile("^[1-9]"))
    return frame


def test_embed_code_gives_the_lab_as_it_stands_and_leads_to_the_lesson(
    page, without_python, tmp_path
):
    page.goto(f"{without_python.root}{LESSON}#two_populations?T=2")
    code = embed_code(page, reader.lab(page, "two_populations"))
    assert f'src="{without_python.root}labs/two_populations.html?T=2' in code
    with reader.served(tmp_path) as elsewhere:
        frame = framed(page, elsewhere, tmp_path, code)
        readout = frame.locator(".lecturelib-readout")
        expect(readout).to_have_js_property("textContent", native(ROC, "two_populations", T=2))
        expect(frame.locator("[data-python]")).to_have_attribute("data-python", "idle")
        assert 0 <= frame.evaluate(SPARE) < 150
        frame.get_by_role("slider").first.press("ArrowRight")
        with page.context.expect_page() as lesson:
            frame.get_by_role("link", name="Precision, recall").click()
        lesson.value.wait_for_url(f"**/{LESSON}#two_populations?T=2.05")


@pytest.mark.slow
def test_each_lab_of_a_lesson_fits_its_frame_at_any_width(page, phone, without_python, tmp_path):
    page.goto(f"{without_python.root}{LESSON}")
    codes = {name: embed_code(page, reader.lab(page, name)) for name in reader.labs(ROC)}
    spare = {}
    with reader.served(tmp_path) as elsewhere:
        for name, code in codes.items():
            for screen, width in [(page, 1200), (page, 700), (page, 540), (phone, 374)]:
                column = f'<div style="width: {width}px">{code}</div>'
                spare[name, width] = framed(screen, elsewhere, tmp_path, column).evaluate(SPARE)
    assert {key: room for key, room in spare.items() if room < 0} == {}


@pytest.mark.slow
def test_python_draws_a_setting_in_a_frame(page, server, tmp_path):
    address = f"{server.root}labs/two_populations.html?T=2&amp;d=2.5"
    with reader.served(tmp_path) as elsewhere:
        frame = framed(page, elsewhere, tmp_path, f'<iframe src="{address}" width=900 height=600>')
        readout = native(ROC, "two_populations", T=2, d=2.5)
        expect(frame.locator(".lecturelib-readout")).to_have_js_property("textContent", readout)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_fault_in_a_labs_page(new_page, without_python, theme):
    page = new_page(color_scheme=theme, width=1300 if theme == "light" else 390)
    page.goto(f"{without_python.root}labs/two_populations.html")
    reader.lab(page, "two_populations")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(FAULTS) == []


@pytest.mark.slow
def test_namesakes_have_a_page_each_and_a_photograph_its_shape(course, page, capsys, monkeypatch):  # noqa: F811
    monkeypatch.setattr(lite, "build", lambda *_: {})
    for path in course.glob("*.ipynb"):
        path.unlink()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # on its side
    Image.new("RGB", (40, 30)).save(course / "photo.jpg", exif=exif)
    for notebook, name in [("week 1", "dot"), ("week #2", "dot"), ("week 3", "Dot")]:
        source = NAMESAKE.format(name=name, words=notebook)
        cells = [new_markdown_cell(f"# {notebook}\n\n![A photo](photo.jpg)"), new_code_cell(source)]
        nbformat.write(new_notebook(cells=cells), course / f"{notebook}.ipynb")
    assert publish(course) == 0
    assert "page is labs/Dot-week_3.html" in capsys.readouterr().out
    assert "aspect-ratio: auto 30 / 40" in (course.parent / "out/week 1.html").read_text("utf-8")
    with reader.served(course.parent / "out") as server, reader.served(course) as elsewhere:
        for notebook, name in [("week 1", "dot"), ("week #2", "dot"), ("week 3", "Dot")]:
            page.goto(f"{server.root}{notebook.replace('#', '%23')}.html#{name}?x=3")
            frame = framed(page, elsewhere, course, embed_code(page, reader.lab(page, name)))
            expect(frame.locator(".lecturelib-readout")).to_have_text(f"{notebook} 3")
            expect(page.locator("iframe")).to_have_attribute("title", 'A "<dot>".')
            with page.context.expect_page() as lesson:
                frame.get_by_role("link").click()
            expect(lesson.value.locator("h1")).to_contain_text(notebook)


@pytest.mark.slow
def test_a_drag_before_python_is_in_the_link_and_outlasts_a_reload(page, server, built):
    pages = (
        path for path in sorted(built.glob("labs/*.html")) if '"places"' in path.read_text("utf-8")
    )
    server.barred.append("pyodide.asm.wasm")
    page.goto(f"{server.root}labs/{next(pages).name}")
    lab = jupyter.LabView(page.locator(".book-lab"), rest=False)
    start = lab.handles.first.get_attribute("aria-label")
    lab.drag(lab.handles.first, 30, 20)
    lab.choose("Copy link")
    expect(lab.notice).to_contain_text("Nothing is copied yet")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.wait_for_function("history.state?.labs")
    page.reload()
    lab.choose("Copy link")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    server.barred.clear()
    page.get_by_role("button", name="Try again").click()
    expect(lab.notice).to_contain_text("Copied")
    expect(lab.handles.first).not_to_have_attribute("aria-label", start)
    dragged = lab.handles.first.get_attribute("aria-label")
    page.goto(page.evaluate(CLIPBOARD))
    name = page.url.partition("#")[2].partition("?")[0]
    expect(reader.lab(page, name).handles.first).to_have_attribute("aria-label", dragged)


def test_a_link_that_needs_python_says_so_and_leaves_the_question_open(new_page, server):
    page = new_page(service_workers="block")
    held = []
    page.context.route("**/pyodide.mjs", lambda route: held.append(route))
    page.goto(f"{server.root}{LESSON}#two_populations?T=2&d=2.55")
    lab, question = reader.lab(page, "two_populations"), page.locator(".name-01-two_populations")
    expect(lab.notice).to_contain_text("Python is starting")
    expect(lab.root.get_by_text("Working…")).to_be_visible()
    assert not lab.readout.text_content().strip()
    expect(question).to_have_attribute("data-outcome", "")
    question.locator("summary").last.click()
    lab.button("Reset").click()
    says(lab, native(ROC, "two_populations"))
    page.reload()
    expect(question).to_have_attribute("data-outcome", "right")


@pytest.mark.slow
@pytest.mark.parametrize("address", ["", "#two_populations?T=2"])
def test_back_returns_to_my_settings(page, without_python, address):
    page.goto(f"{without_python.root}{LESSON}{address}")
    lab = reader.lab(page, "two_populations")
    lab.button("A fine detector").click()
    mine = [box.input_value() for box in lab.boxes.all()]
    for link, address in [("Summary", "**#summary"), ("Teaching", "**/teaching.html")]:
        page.locator("#contents").get_by_role("link", name=link).click()
        page.wait_for_url(address)
        page.go_back()
        expect(lab.button("A fine detector")).to_have_attribute("aria-current", "true")
        assert [box.input_value() for box in lab.boxes.all()] == mine
        expect(lab.root).to_be_in_viewport()
    page.goto(f"{without_python.root}{LESSON}#two_populations?T=3")  # a new link still counts
    says(lab, native(ROC, "two_populations", T=3))


def test_a_link_that_names_no_heading_gets_a_sentence_in_sight(page, without_python):
    notice = page.locator(".book-notice")
    page.goto(f"{without_python.root}{LESSON}#summary")
    expect(page.locator("#summary h2")).to_be_in_viewport()
    expect(notice).to_be_empty()
    page.goto(f"{without_python.root}{LESSON}#long-gone")
    expect(notice).to_contain_text("no section or lab called “long-gone”")
    expect(notice).to_be_in_viewport(ratio=1)


def test_offline_a_lab_further_down_says_what_it_lacks_and_then_comes(page, without_python):
    without_python.barred.append("real_scores")  # or the page may have it already, for printing
    page.goto(f"{without_python.root}{LESSON}#many_rules")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.context.set_offline(True)
    lab = reader.lab(page, "real_scores")
    expect(lab.notice).to_contain_text("picture could not be fetched")
    expect(page.get_by_text("still work")).to_have_count(0)
    page.context.set_offline(False)  # which a browser may say before requests get through
    page.wait_for_timeout(1000)
    expect(lab.picture).to_have_attribute("width", "0")
    without_python.barred.pop()
    expect(lab.picture).to_have_attribute("width", "1000")
    expect(lab.notice).to_be_empty()
