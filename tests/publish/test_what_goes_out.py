"""Every way of marking a secret, by every route out. All that comes out is searched."""

import gzip
import io
import zipfile
from contextlib import closing

import nbformat
import pypdfium2
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_notebook, new_output
from PIL import Image

from lecturekit import cli
from lecturekit.notebook import outputs, rendering
from lecturekit.site import files
from lecturekit.slides import lectures, page, parts
from lecturekit.slides.deck import Deck
from tests.notebook import mixtures
from tests.notebook.mixtures import WORD, code, of_kinds, text


def words_in(content):
    """Those within archives and PDFs too."""
    if content.startswith(b"\x1f\x8b"):
        return words_in(gzip.decompress(content))
    if content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return set().union(*(words_in(archive.read(name)) for name in archive.namelist()))
    if content.startswith(b"%PDF"):
        with closing(pypdfium2.PdfDocument(content)) as document:
            content = " ".join(one.get_textpage().get_text_range() for one in document).encode()
    has_any = any(kind in content for kind in (b"PUBLIC", b"LATER", b"SECRET", b"NOTE"))
    return set(WORD.findall(content.decode("latin-1"))) if has_any else set()


def words_under(folder):
    held = files.under(folder).items()
    return set().union(*(words_in(name.encode()) | words_in(p.read_bytes()) for name, p in held))


def in_sight(html):
    """Before any fold is opened, or any key pressed."""
    soup = BeautifulSoup(html, "html.parser")
    for hidden in soup.select("details > :not(summary), .slides-notes"):
        hidden.extract()
    return set(WORD.findall(soup.get_text(" ")))


@pytest.mark.parametrize(("seed", "kind"), [(1, "html"), (2, "pdf"), (3, "ipynb")])
def test_a_handout(tmp_path, seed, kind):
    words = mixtures.write(tmp_path / "mixed.ipynb", seed)
    for more, meant in [([], ["PUBLIC"]), (["--answers"], ["PUBLIC", "LATER", "SECRET"])]:
        output = tmp_path / f"out{len(more)}"
        arguments = [tmp_path / "mixed.ipynb", "--to", kind, "--output", output, *more]
        assert cli.main(["handout", *map(str, arguments)]) == 0
        assert sorted(words_under(output)) == of_kinds(words, *meant)


def slides_of(*items):
    """As the projector writes them."""
    deck = Deck(lectures.read(list(map(str, items))))
    runs = [run.here() for run in parts.runs(deck.parts, live=True).values()]
    made = {block: its for run in runs for block, its in run.outputs.items()}
    renderer = rendering.Renderer(rendering.for_the_browser)
    return page.body(deck, lambda b: outputs.blocks_of(b.cell, made[b], live=True), renderer, {})


@pytest.mark.parametrize("seed", [4, 5])
def test_the_projector(tmp_path, seed):
    words = mixtures.write(tmp_path / "mixed.ipynb", seed)
    html = slides_of(tmp_path / "mixed.ipynb")
    assert sorted(words_in(html.encode())) == of_kinds(words, "PUBLIC", "LATER")
    assert of_kinds(in_sight(html), "LATER") == []


def test_a_lists_slides_and_its_handout_hold_the_same(tmp_path):
    mixtures.write(path := tmp_path / "mixed.ipynb", 6)
    items = [f"{path}:{lab.name}" for lab in lectures.read([str(path)]).labs]
    assert cli.main(["handout", *items, "--output", str(tmp_path / "out")]) == 0
    printed, shown = words_under(tmp_path / "out"), words_in(slides_of(*items).encode())
    assert len(printed) > 5
    assert sorted(printed) == of_kinds(shown, "PUBLIC")
    assert of_kinds(shown, "SECRET", "NOTE") == []


def test_a_stub_does_not_show_the_right_answer_that_checks_it(tmp_path):
    imports = code("from lecturelib.exercises import Number, check")
    write(tmp_path / "a.ipynb", imports, code("mine = 1\ncheck(Number(len('LATER1x')), mine)"))
    html = slides_of(tmp_path / "a.ipynb")
    assert "mine" in html and words_in(html.encode()) == set()


def write(path, *cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A folder with private files in it and beside it. Returns it, and its mixture's words."""
    root = tmp_path_factory.mktemp("course")
    folder, private = root / "course", root / "private"
    picker = code("from lecturelib.live.pickers import TablePicker\npicker = TablePicker()")
    picker.outputs = [new_output("display_data", {"text/html": "<td>NOTE901x</td>"})]
    write(folder / "picks.ipynb", picker)
    write(
        folder / "files.ipynb",
        text("[a](../private/exam.md) [b](linked.md) <!-- [c](plan.md) --> [d](sheet.md)"),
        text('<img src="dot.png"> ![e](../private/key.svg) [f](more/other.ipynb) [g](.env)'),
        code("def never(marks):\n    marks.to_csv('grades.csv')"),
        code("token = open('token.txt').read()", "remove-cell"),
        code("import helper\nprint(open(f'data/{helper.NAME}.txt').read())"),
        code("open('log.txt', 'w').write('new')"),
        code("from lecturelib.exercises import *\ncheck(Number(len('LATER900x')), 1)"),
    )
    write(folder / "more/other.ipynb", text("PUBLIC902x"), text("SECRET903x", "solution"))
    write(
        private / "final.ipynb",
        text("# NOTE904x"),
        code("from lecturelib.live import lab\nsize = 'PUBLIC905x'\nkey = 'NOTE906x'"),
        text("## PUBLIC907x"),
        code("@lab('A dot.', x=(0, 4))\ndef tiny(fig, x):\n    return size"),
        text("## NOTE908x"),
    )
    (folder / "data").mkdir()
    for number, name in enumerate(["grades.csv", "token.txt", "plan.md", "log.txt", ".env"]):
        (folder / name).write_text(f"NOTE91{number}x")
    for number, name in enumerate(["exam.md", "key.svg", "linked.md"]):
        (private / name).write_text(f"NOTE92{number}x")
    (folder / "linked.md").symlink_to(private / "linked.md")
    (folder / "sheet.md").write_text("PUBLIC930x <!-- NOTE931x -->")
    (folder / "helper.py").write_text("NAME = 'used'  # PUBLIC932x")
    (folder / "data/used.txt").write_text("PUBLIC933x")
    (folder / "data/unused.txt").write_text("NOTE934x")
    Image.new("RGB", (3, 2)).save(folder / "dot.png")
    return folder, mixtures.write(folder / "mixed.ipynb", 7)


@pytest.mark.slow
def test_a_site(course, publish):
    folder, mixed = course
    before = {name: path.read_bytes() for name, path in files.under(folder.parent).items()}
    every = set().union(*map(words_in, before.values()))
    decks = [
        "--lecture",
        folder / "mixed.ipynb",
        "--lecture",
        f"{folder}/../private/final.ipynb:tiny",
    ]
    site, said = publish(folder, *decks)
    assert sorted(words_under(site)) == of_kinds(every, "PUBLIC", "LATER")
    for name in ("mixed.html", "mixed-slides.html", "lite/files/mixed.ipynb"):
        assert words_in((site / name).read_bytes()) >= {*of_kinds(mixed, "PUBLIC", "LATER")}
    for name in ("mixed.html", "mixed-slides.html", "files.html"):
        assert of_kinds(in_sight((site / name).read_text("utf-8")), "LATER") == []
    pages = {"files", "picks", "mixed", "mixed-slides", "final-tiny"}
    assert {path.stem for path in site.glob("*.html")} == {"index", "search", "progress", *pages}
    assert {"dot.png", "helper.py", "data/used.txt"} <= files.under(site / "lite/files").keys()
    for name in ("exam.md", "linked.md", "key.svg", "grades.csv"):
        assert any(name in line and "--include" in line for line in said.splitlines()), name
    assert {name: (folder.parent / name).read_bytes() for name in before} == before

    site, _ = publish(folder, *decks, "--answers", "--include", folder.parent / "private/exam.md")
    assert sorted(words_under(site)) == sorted(
        [*of_kinds(every, "PUBLIC", "LATER", "SECRET"), "NOTE920x"]
    )
    # A deck keeps its stubs, though it shows what the one cell prints that calls a solution.
    assert len(of_kinds(words_in((site / "mixed-slides.html").read_bytes()), "SECRET")) == 1

    site, _ = publish(folder, *decks)  # which takes back what the last build gave out
    assert sorted(words_under(site)) == of_kinds(every, "PUBLIC", "LATER")

    (site / "index.html").write_text("Mine")
    assert cli.main(["site", str(folder), "--output", str(site)]) == 1
    assert (site / "index.html").read_text() == "Mine"
