"""A built site on a plain file server, under a sub-path, and what a reader does there."""

import gzip
import json
import os
import re
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from lecturekit.site import serving
from tools import book, jupyter

SUB_PATH = "/a/course/"
PHONE = {
    "width": 390,
    "height": 844,
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 3,
}


def pyodide():
    """The copy that $PYODIDE names, or else the one beside the checkout, or None."""
    folder = Path(os.environ.get("PYODIDE") or book.ROOT.parent / "shared" / "pyodide")
    return folder if folder.is_dir() else None


class Files(serving.Files):
    def translate_path(self, path):
        ours = path.startswith(SUB_PATH) and not any(part in path for part in self.server.barred)
        file = Path(super().translate_path(path[len(SUB_PATH) - 1 :] if ours else "/missing"))
        if file.is_file():
            self.server.sent[path] = file.stat().st_size, time.time()
        return str(file)

    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()


@contextmanager
def served(folder, to_any_site=False, port=0):
    """Paths with any of `.barred` are not found. `.sent` has (size, time) for the others."""
    with serving.Server(folder, port, Files) as server:
        server.headers = {"Access-Control-Allow-Origin": "*"} if to_any_site else {}
        server.root, server.barred, server.sent = server.address + SUB_PATH[1:], [], {}
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def labs(path):
    """The notebook's labs that are live in the book, as native Python makes them."""
    cells = [c for c in book.code_cells(path) if "jupyter-only" not in book.tags(c)]
    return {name: book.labs(path)[name] for cell in cells for name in book.labs_in(cell.source)}


def built_labs(site, path):
    """By name, what the build left in a notebook's page: each a BookLab of browser/types.d.ts."""
    page = (site / f"{path.stem}.html").read_text(encoding="utf-8")
    found = re.findall(r'class="book-lab"><script type="application/json">(.*?)</script>', page)
    return {lab["description"]["name"]: lab for lab in map(json.loads, found)}


def built_replies(site, screen):
    """The frames that the build drew for one of a lab's screens, less their pictures."""
    yield screen["opening"]
    for name in screen["packs"]:
        pack = gzip.decompress((site / name).read_bytes())
        index = pack[4 : 4 + int.from_bytes(pack[:4], "little")]
        yield from (reply for reply, _ in json.loads(index))


def lab(page, name):
    """A lab of the book, in sight. Python may not have started."""
    return jupyter.LabView(page.locator(f".book-lab:has([data-lab={name}])"), rest=False)


def live(view):
    expect(view.root).to_have_attribute("data-health", "live")
    view.rest()
    return view


def live_lab(page, name):
    return live(lab(page, name))


def every_live_lab(page):
    """In order, by scrolling a page or by turning a deck's slides."""
    for place in page.locator(".book-lab").all():
        for _ in range(page.locator(".slides-slide").count()):
            if place.is_hidden():
                page.keyboard.press("n")
        yield live(jupyter.LabView(place, rest=False))


@contextmanager
def more_patience():
    """JupyterLite's Python compiles all that it imports, which takes a minute on a busy machine."""
    expect.set_options(timeout=4000 * jupyter.PATIENCE)
    try:
        yield
    finally:
        expect.set_options(timeout=1000 * jupyter.PATIENCE)


class LiteNotebook(jupyter.Notebook):
    """The notebook that a page is opening in JupyterLite."""

    def __init__(self, page, path):
        self.page = page
        self._sources = [cell.source for cell in book.code_cells(path)]
        self.cells = page.locator(".jp-CodeCell")
        self.errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        with more_patience():
            expect(self.cells).to_have_count(len(self._sources))
            expect(page.get_by_text("Python (Pyodide)").first).to_be_attached()

    def run_all(self):
        with more_patience():
            return super().run_all()

    def run(self, words, source):
        """Write over the first code cell that has these words, and run it."""
        cell = self.cells.nth(next(i for i, code in enumerate(self._sources) if words in code))
        self.page.mouse.wheel(0, 0)  # or Run All would keep the page where it was
        cell.evaluate("cell => cell.scrollIntoView()")
        cell.locator(".cm-content").fill(source)
        self.page.keyboard.press("Control+Enter")
        return cell


def wait_until(page, condition):
    deadline = time.monotonic() + jupyter.PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It did not come to pass."
        page.wait_for_timeout(250)


def wait_until_saved(page, words):
    """Until JupyterLite has put these words in the browser's store, unasked."""
    wait_until(page, lambda: words in page.evaluate(SAVED))


SAVED = """async () => {
  const result = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
  const { name } = (await indexedDB.databases()).find(({ name }) => name.includes("JupyterLite"));
  const store = await result(indexedDB.open(name));
  const files = await result(store.transaction("files").objectStore("files").getAll());
  store.close();
  const text = ({ content }) => content?.cells?.map((cell) => cell.source) ?? content;
  return JSON.stringify(files.map(text));
}"""
