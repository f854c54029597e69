"""The book's labs: before Python starts, once it has, and if it cannot."""

import io
import json
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tools import book, reader
from tools.firefox import firefox, until

START, ROC = book.notebooks("00", "01")
LESSONS = [START, *book.lessons()]


def native(path, name, **settings):
    return book.labs(path)[name].frame(**settings).readout


def says(view, readout):
    expect(view.readout).to_have_js_property("textContent", readout)


def pixels_of(part):
    """Less its rounded corners."""
    return np.array(Image.open(io.BytesIO(part.screenshot())))[8:-8]


@pytest.fixture
def with_points(built):
    """(page, name) of the lab with points to drag that needs the fewest cells to be run."""
    _, page, name = min(
        (lab["cell"], lab["page"], name)
        for path in LESSONS
        for name, lab in reader.built_labs(built, path).items()
        if any(handle.get("places") for handle in lab["screens"][0]["opening"]["handles"])
    )
    return page, name


@pytest.mark.parametrize("path", LESSONS, ids=book.number)
def test_every_start_and_preset_reads_in_pyodide_as_it_does_natively(built, path):
    """The build drew them with the very files that the page's worker runs."""
    labs = reader.built_labs(built, path)
    assert list(labs) == list(reader.labs(path))
    theirs, ours = {}, {}
    for name, lab in reader.labs(path).items():
        about, replies = labs[name]["description"], labs[name]["screens"][0]
        replies = list(reader.built_replies(built, replies))
        for title, texts in [("", about["start"]), *about["presets"]]:
            theirs[name, title] = next(r["readout"] for r in replies if r["settings"] == texts)
            ours[name, title] = lab.frame(**lab.presets.get(title, {})).readout
    assert theirs == ours

    program = json.loads((built / labs[name]["program"]).read_text(encoding="utf-8"))
    assert not [part for part, _ in program["parts"] if "pandas" in part]
    assert not [*built.glob("python/*sklearn*"), *built.glob("python/*skimage*")]
    always = [program["stdlib"], program["wasm"], *program["indexes"], "pyodide/pyodide.asm.mjs"]
    runtime = sum((built / file).stat().st_size for file in always)
    assert runtime + sum(size for _, size in program["parts"]) < 28e6  # 2 MB are for the page


@pytest.mark.parametrize(
    "path",
    [path if path == ROC else pytest.param(path, marks=pytest.mark.thorough) for path in LESSONS],
    ids=book.number,
)
@pytest.mark.slow
def test_every_start_and_preset_reads_so_in_the_page(page, server, path):
    """First from the frames drawn beforehand, and then without them, from the page's Python."""
    frames = [f"labs/{name}." for name in reader.labs(path)]
    for barred, find in [(["pyodide/"], reader.lab), (frames, reader.live_lab)]:
        server.barred[:] = barred
        page.goto("about:blank")
        page.goto(f"{server.root}{path.stem}.html")
        for name, lab in reader.labs(path).items():
            view = find(page, name)
            says(view, lab.frame().readout)
            for title, preset in lab.presets.items():
                presets = view.root.get_by_role("group", name="Presets")
                presets.get_by_role("button", name=title, exact=True).press("Enter")
                says(view, lab.frame(**preset).readout)


def test_only_the_lesson_that_filters_a_photograph_fetches_scipy(built):
    """One stray import costs a page 5 MB of downloads, and 50 MB of memory."""

    def parts(path):
        (program,) = {lab["program"] for lab in reader.built_labs(built, path).values()}
        return str(json.loads((built / program).read_text())["parts"])

    assert [book.number(path) for path in LESSONS if "scipy" in parts(path)] == ["04"]


@pytest.mark.slow
def test_a_slider_works_without_python_which_can_be_tried_again(page, server):
    server.barred.append("pyodide.asm.wasm")
    page.goto(f"{server.root}{ROC.stem}.html#two_populations?T=2")
    lab = reader.lab(page, "two_populations")
    expect(page.get_by_text("Python could not be loaded")).to_be_visible()
    says(lab, native(ROC, "two_populations", T=2))
    lab.sliders.first.press("ArrowRight")
    says(lab, native(ROC, "two_populations", T=2.05))
    beforehand = lab.pixels
    lab.boxes.nth(1).fill("2.5")
    lab.boxes.nth(1).press("Enter")
    expect(lab.notice).to_contain_text("This setting needs Python")

    server.barred.clear()
    page.get_by_role("button", name="Try again").click()
    says(lab, native(ROC, "two_populations", T=2.05, d=2.5))
    expect(lab.notice).to_be_empty()

    # Python goes on with the same pixels. It also fetches parts that nobody foresaw, to save.
    server.barred.append("labs/two_populations.")
    page.goto(f"{server.root}index.html#two_populations?T=2.05")
    lab = reader.live_lab(page, "two_populations")
    assert lab.pixels == beforehand
    with page.expect_download() as download:
        lab.choose("Save picture as PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_lab_far_from_sight_frees_its_canvas_and_looks_the_same(page, server):
    server.barred.append("pyodide/")  # so that the frame is one that lies over the still
    page.goto(f"{server.root}{ROC.stem}.html#two_populations?T=2")
    lab = reader.lab(page, "two_populations")
    says(lab, native(ROC, "two_populations", T=2))
    # At the picture's own width, and with nothing over it.
    page.add_style_tag(content=".lecturelib-lab { width: 1000px } [data-python] { opacity: 0 }")
    stage = lab.root.locator(".lecturelib-stage")
    before = pixels_of(stage)
    page.keyboard.press("End")
    expect(lab.picture).to_have_attribute("width", "0")
    # The page fetches its pictures for printing, before or after the reader has moved on.
    expect(stage.locator("img")).to_have_attribute("loading", "eager")
    assert np.array_equal(pixels_of(stage), before)
    lab.press(lab.sliders.first, "ArrowRight")
    expect(stage.locator("img")).to_be_hidden()
    expect(lab.picture).to_have_attribute("width", "1000")


@pytest.mark.slow
def test_frames_that_were_freed_are_drawn_again(new_page, server):
    """At double density, these photographs soon fill the page's store of frames."""
    page = new_page(device_scale_factor=2)
    page.goto(f"{server.root}{ROC.stem}.html#boxes")
    lab = reader.live_lab(page, "boxes")

    def walk(key):
        for _ in range(30):
            lab.press(lab.sliders.first, key)
            lab.rest()

    walk("ArrowRight")
    there = lab.pixels
    walk("ArrowLeft")
    says(lab, native(ROC, "boxes"))
    page.evaluate("scrollTo(0, 0)")
    expect(lab.picture).to_have_attribute("width", "0")
    walk("ArrowRight")
    assert lab.pixels == there


def test_a_move_restyles_its_lab_and_not_the_page(browser, page, server):
    """One careless `:has()` makes every change to the page restyle thousands of elements."""
    server.barred.append("pyodide/")
    page.goto(f"{server.root}{ROC.stem}.html#two_populations?T=2")
    lab = reader.lab(page, "two_populations")
    expect(page.get_by_text("Python could not be loaded")).to_be_visible()
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    lab.press(lab.sliders.first, "ArrowRight")
    lab.root.evaluate("lab => lab.append(document.createElement('p')) ?? lab.offsetTop")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [one["args"].get("elementCount", 0) for one in events]
    assert 0 < max(restyled) < 500


def test_a_printer_gets_the_labs_that_the_reader_never_came_to(page, server):
    page.goto(f"{server.root}{ROC.stem}.html")
    page.wait_for_function("[...document.images].every((image) => image.complete)")
    widths = re.findall(rb"/Subtype /Image\s+/Width (\d+)", page.pdf())
    assert widths.count(b"1000") >= len(reader.labs(ROC))


@pytest.mark.slow
def test_a_copied_link_brings_back_dragged_points(page, server, with_points):
    address, name = "{}{}#{}".format(server.root, *with_points), with_points[1]
    page.goto(address)
    lab = reader.live_lab(page, name)
    start = lab.pixels
    with lab.redrawing():
        lab.drag(lab.handles.first, 20, 15)
    lab.rest()
    dragged = lab.pixels
    lab.choose("Copy link")
    expect(lab.notice).to_contain_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{address}?")

    page.goto("about:blank")
    page.goto(link)
    expect(lab.root).to_be_in_viewport()
    lab = reader.live_lab(page, name)
    assert start != lab.pixels == dragged


def test_a_bad_link_is_repaired_and_stays_text(page, server):
    markup, address = "<img src=x onerror=alert(1)>", f"{server.root}{START.stem}.html"
    page.goto(f"{address}#first_lab?noise=1e99&{markup.replace('=', '%3D')}=1")
    lab = reader.live_lab(page, "first_lab")
    expect(lab.notice).to_contain_text(f"no control “{markup}”")
    expect(lab.notice).to_contain_text("cannot be “1e99”")
    says(lab, native(START, "first_lab", noise=1))
    page.goto(f"{address}#<b>%zz</b>?T=1")
    expect(page.locator(".book-notice")).to_contain_text("This page has no lab called")
    strays = ".book-notice *, .book-lab img:not(.lecturelib-stand-by)"
    expect(page.locator(strays)).to_have_count(0)


def centred(handle):
    """How far the page has scrolled, once this is in the middle of the screen."""
    return handle.evaluate("one => (one.scrollIntoView({block: 'center'}), scrollY)")


def test_on_a_phone_a_slider_goes_to_the_frames_that_there_are(phone, server):
    server.barred.append("pyodide.mjs")
    phone.goto(f"{server.root}{ROC.stem}.html#two_populations")
    lab = reader.lab(phone, "two_populations")
    expect(phone.get_by_text("Python could not be loaded")).to_be_visible()
    top = centred(lab.sliders.first)
    lab.touch_drag(lab.sliders.first, 53, -40)
    expect(lab.sliders.first).to_have_value(re.compile(r"^[3-6]"))
    says(lab, native(ROC, "two_populations", T=float(lab.sliders.first.input_value())))
    expect(lab.notice).to_be_empty()
    assert phone.evaluate("scrollY") == top
    assert lab.picture.evaluate("canvas => canvas.width") == 480  # the stacked picture


@pytest.mark.slow
def test_on_a_phone_a_point_moves_and_the_page_stays(phone, server, with_points):
    phone.goto("{}{}#{}".format(server.root, *with_points))
    lab = reader.live_lab(phone, with_points[1])
    assert lab.picture.evaluate("canvas => canvas.width") > 700  # Python's is sharper
    handle = lab.handles.first
    top, before = centred(handle), handle.bounding_box()["y"]
    with lab.redrawing():
        lab.touch_drag(handle, 5, -20)
    lab.rest()
    assert handle.bounding_box()["y"] - before == pytest.approx(-20, abs=4)
    assert phone.evaluate("scrollY") == top


def test_a_link_leads_to_a_live_lab_in_firefox(server):
    with firefox() as browser:
        browser.get(f"{server.root}{ROC.stem}.html#two_populations?T=2&d=2.5")

        def find(selector):
            return browser.find_element("css selector", f"[data-lab=two_populations] {selector}")

        def reads(**settings):
            readout = native(ROC, "two_populations", **settings)
            return until(browser, lambda: find(".lecturelib-readout").text == readout)

        assert reads(T=2, d=2.5)
        find("[type=range]").send_keys("\ue014")  # the right arrow
        assert reads(T=2.05, d=2.5)
