"""What a phone, or an older Safari, needs of a page."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from lecturekit.notebook import fonts, mathjax, rendering
from lecturekit.site import files
from tests.site.test_pages import ROC
from tools import jupyter, reader, webkit
from tools.firefox import until

AS_AN_IPHONE = """delete Element.prototype.requestFullscreen;
delete Document.prototype.fullscreenEnabled;"""
SMALLEST_TYPE = """(slide) => Math.min(...[...slide.querySelectorAll("h2, p, li, summary, button")]
  .map((one) => Number.parseFloat(getComputedStyle(one).fontSize)))"""
OUT_OF_SIGHT = """() => [...document.querySelectorAll(".steps mjx-mtd:nth-child(4)")]
  .filter((reason) => [...reason.querySelectorAll("mjx-c")].some((letter) =>
    letter.getBoundingClientRect().right > reason.closest(".steps").getBoundingClientRect().right))
  .map((reason) => reason.closest("details, section").textContent.slice(0, 60))"""


@pytest.mark.parametrize(
    "lessons", [ROC, pytest.param("[0-9]*.html", marks=pytest.mark.slow)], ids=["01", "all"]
)
def test_every_reason_of_a_derivation_is_in_sight(phone, server, built, lessons):
    server.barred.append("pyodide/")
    reasons = 0
    for path in built.glob(lessons):
        phone.goto(server.root + path.name)
        phone.evaluate("for (const one of document.querySelectorAll('details')) one.open = true")
        phone.evaluate("document.body.offsetHeight, document.fonts.ready")
        assert phone.evaluate(OUT_OF_SIGHT) == [], path.name
        reasons += phone.locator(".steps mjx-mtd:nth-child(4)").count()
    assert reasons > 5


def test_a_deck_can_be_read_and_used_on_an_iphone(phone, server):
    server.barred.append("pyodide/")
    phone.add_init_script(AS_AN_IPHONE)
    phone.goto(f"{server.root}lecture3.html#2")
    slide, keys = phone.locator(".lecturelib-shown"), phone.locator("#lecturelib-nav")
    for width, height in [(390, 844), (844, 390)]:
        phone.set_viewport_size({"width": width, "height": height})
        slide.evaluate(jupyter.TWO_FRAMES)
        assert slide.evaluate(SMALLEST_TYPE) >= 14
        assert slide.evaluate("slide => slide.scrollWidth") <= width
        expect(keys).to_be_in_viewport(ratio=1)
        keys.get_by_role("button", name="Next slide").tap()
    view = jupyter.LabView(slide, rest=False)
    assert view.picture.bounding_box()["width"] > 500
    view.root.locator("summary").tap()
    expect(view.button("Copy embed code")).to_be_visible()
    expect(phone.get_by_role("button", name="Full screen")).to_have_count(0)
    phone.keyboard.press("f")  # an error in the page would fail the test


def test_no_style_has_a_content_that_safari_before_17_4_drops(built):
    sheets = [path.read_text(encoding="utf-8") for path in built.glob("_static/*.css")]
    contents = [one for sheet in sheets for one in re.findall(r"\bcontent: (.*);", sheet)]
    assert any("↔" in one for one in contents)  # a line's knob
    assert [one for one in contents if re.search(r'"\s*/\s*"[^"]*"$', one)] == []


@pytest.mark.slow
@pytest.mark.skipif(not webkit.has_webkit(), reason=webkit.NEEDS)
def test_in_webkit_a_hat_sits_on_its_letter(tmp_path):
    letters = ["w", "y", r"\theta", r"\sigma"]
    hats = (mathjax.typeset(rf"\hat {one}", False) for one in letters)
    body = "".join(f"<p>{hat}</p>" for hat in hats)
    look = "p { margin: 0; font-size: 80px; line-height: 2; background: white }"
    head = f"<style>{fonts.styles()} {look}</style>"
    page = {"index.html": rendering.page("Hats", head, body).encode()}
    for name, content in (fonts.files("") | page).items():
        files.write(tmp_path / name, content)
    with reader.served(tmp_path) as server, webkit.webkit() as browser:
        browser.get(server.root)
        until(browser, lambda: browser.execute_script("return document.fonts.status == 'loaded'"))

        def painted():
            """WebKit's picture is blank until it paints, and that of one element may be black."""
            shot = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("L")
            return shot if shot.getextrema() == (0, 255) else None

        whole = np.array(until(browser, painted))
        for line in browser.find_elements("css selector", "p"):
            left, top, width, height = (round(line.rect[k]) for k in ("x", "y", "width", "height"))
            pixels = whole[top : top + height, left : left + width]
            (gap,) = (step for step in np.diff(np.flatnonzero((pixels < 128).any(1))) if step > 1)
            assert gap < 0.15 * 80  # TeX leaves a tenth of the type's size
