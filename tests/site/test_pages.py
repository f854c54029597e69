"""Every page of the book, as text."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from lecturekit.site.browser.drawing import PACK_BYTES
from tools import book, reader

AXE = book.ROOT / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = (
    "async () => (await axe.run()).violations.map((v) => [v.id, v.nodes[0].html.slice(0, 200)])"
)
ROC = "01_precision_recall_roc.html"
TOO_WIDE = "document.documentElement.scrollWidth > 390"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.places, self.links, self.text = set(), [], path.read_text(encoding="utf-8")
        self.feed(self.text)
        labs = set(re.findall(r'"description":\{"name":"(\w+)"', self.text))
        assert not labs & self.places, "A lab and a heading have the same address."
        self.places |= labs

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.places.add(attributes.get("id"))
        if tag != "base":
            self.links += [attributes[key] for key in ("href", "src") if key in attributes]


def test_links_lead_somewhere_and_formulas_are_typeset(built):
    paths = [*built.glob("*.html"), *built.glob("labs/*.html")]  # whose base is the site's root
    pages = {path.relative_to(built).as_posix(): Page(path) for path in paths}
    broken = []
    for name, page in pages.items():
        for link in (urlsplit(link) for link in page.links if ":" not in link.split("#")[0]):
            target, place = unquote(link.path) or name, link.fragment.split("?")[0]
            if not (built / target).exists() or (
                place and target in pages and place not in pages[target].places
            ):
                broken.append((name, link.geturl()))
        assert '<code class="problem"' not in page.text, name
    assert broken == []
    assert pages[ROC].text.count("<mjx-container") > 50


def test_the_reference_has_inherited_methods_and_nothing_private(built):
    live, edges = (Page(built / f"reference-{name}.html") for name in ("live", "edges"))
    assert {"lecturelib.live.Lab.save", "lecturelib.live.ink.Ink.line"} <= live.places
    assert "lecturelib.edges.Detector" in edges.places
    assert "_schema" not in edges.text


def test_the_reference_sets_a_docstrings_sections_and_finds_no_stray_markup(built):
    texts = {path.name: path.read_text(encoding="utf-8") for path in built.glob("reference-*.html")}
    assert "<strong>scores</strong>: " in texts["reference-roc.html"]
    assert "highlight-default" in texts["reference-roc.html"]  # an example
    assert [name for name, text in texts.items() if re.search('"problematic"|Args:', text)] == []


def test_questions_and_saved_outputs_need_no_python(page, server):
    server.barred.append("pyodide/")
    page.goto(f"{server.root}{ROC}#two_populations")
    first, second = (page.locator(f".name-01-{name}") for name in ("many_rules", "two_populations"))
    lab = reader.lab(page, "two_populations")
    expect(second).to_have_attribute("data-outcome", "")  # a link to its start is no move
    lab.button("A fine detector").click()
    expect(second).to_have_attribute("data-outcome", "skipped")
    first.locator("summary").first.click()
    expect(first.get_by_text("✗")).to_have_count(2)
    expect(first.get_by_text("✗").first).to_be_visible()
    page.reload()
    expect(page.locator(".lecturelib-review")).to_contain_text("0 right, 1 wrong and 1 skipped")

    expect(page.locator("main")).not_to_contain_text("Run All")
    expect(reader.lab(page, "your_roc").readout).to_contain_text("ours stands in")
    expect(page.locator("pre", has_text="from sklearn")).to_be_visible()
    expect(page.locator(".output", has_text="scikit-learn")).to_be_visible()


def weight(sent):
    """A draft's packs of frames count as if they were full."""
    least = {name: PACK_BYTES * bool(re.search(r"/labs/.*\.bin", name)) for name in sent}
    return sum(max(size, least[name]) for name, (size, _) in sent.items())


@pytest.mark.slow
def test_no_page_overflows_a_phone_or_is_heavy_as_it_opens(phone, page, server, built):
    for screen in (phone, page):  # so that the pictures further down never come
        screen.add_init_script("const go = setTimeout; setTimeout = (f, t) => t > 2e3 || go(f, t)")
    last = ("lecture", "practice")  # since they go on fetching
    for path in sorted(built.glob("*.html"), key=lambda path: path.stem.startswith(last)):
        for screen in (phone, page):
            server.sent.clear()
            lesson = path.stem[0].isdigit() or path.stem == "index"
            if screen is phone or lesson:
                screen.goto(server.root + path.name, wait_until="networkidle" if lesson else "load")
                # A deck fetches every lab at once, and the practice page is nothing without Python.
                is_eager = screen.locator("[data-slides], .book-practice-lessons").count()
                assert is_eager or weight(server.sent) < 1.5e6, path.name
        phone.evaluate(
            "for (const one of document.querySelectorAll('main details')) one.open = true"
        )
        assert not phone.evaluate(TOO_WIDE), path.name


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize(
    "name",
    ["index", "01"]
    + [pytest.param(name, marks=pytest.mark.slow) for name in ["09", "teaching", "reference-roc"]],
)
def test_axe_finds_no_fault(new_page, server, built, name, theme):
    server.barred.append("pyodide/")
    page = new_page(color_scheme=theme, width=1300 if theme == "light" else 390)
    page.goto(server.root + next(built.glob(f"{name}*.html")).name)
    for fold in (".book-code", ".lecturelib-question > details"):
        page.evaluate("fold => document.querySelectorAll(fold)[1]?.toggleAttribute('open')", fold)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(FAULTS) == []


def test_search_the_theme_the_contents_and_the_code(phone, server):
    server.barred.append("pyodide/")
    phone.goto(server.root)
    phone.get_by_role("button", name="Dark theme").tap()
    phone.get_by_role("link", name="Search").tap()
    phone.wait_for_url("**/search.html")
    expect(phone.locator("html")).to_have_attribute("data-theme", "dark")
    phone.get_by_role("searchbox").fill("Fawcett")
    phone.keyboard.press("Enter")
    phone.locator("#search-results").get_by_role("link", name="Further reading").first.tap()
    phone.get_by_role("button", name="Contents").tap()
    phone.locator("#contents").get_by_role("link", name="Start here").tap()
    phone.wait_for_url("**/00_start_here.html")
    phone.locator(".book-code", has_text="def first_lab").get_by_text("Code of this lab").tap()
    expect(phone.locator("pre", has_text="def first_lab")).to_be_visible()
