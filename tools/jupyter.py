"""A real server, started by the `lecturelib` command, and Chromium to drive it."""

import ast
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
from jupyter_client import BlockingKernelClient
from playwright.sync_api import expect, sync_playwright

from tools import book

PATIENCE = float(os.environ.get("PATIENCE", 90))  # seconds: only a failure waits this long
expect.set_options(timeout=1000 * PATIENCE)


def _as_a_student_has_it(settings):
    """Turn off the extensions that nbgrader brings to a developer's Jupyter."""
    parts = ["assignment_list", "course_list", "formgrader", "validate_assignment"]
    off = dict.fromkeys(["notebook", *(f"nbgrader.server_extensions.{p}" for p in parts)], False)
    in_page = dict.fromkeys(["@jupyter/nbgrader", "@jupyter-notebook/lab-extension"], True)
    (settings / "labconfig").mkdir(parents=True)
    for name, content in [
        ("jupyter_server_config.json", {"ServerApp": {"jpserver_extensions": off}}),
        ("labconfig/page_config.json", {"disabledExtensions": in_page}),
    ]:
        (settings / name).write_text(json.dumps(content))


class Server:
    """`lecturelib ARGUMENTS` on a free port, with settings of its own."""

    def __init__(self, *arguments, cwd=None, command=(sys.executable, "-m", "lecturelib")):
        self._home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        home = Path(self._home.name)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._port = probe.getsockname()[1]
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        self.log = home / "log"
        _as_a_student_has_it(home / "JUPYTER_CONFIG_DIR")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, *map(str, arguments), "--no-browser", f"--port={self._port}"],
                env=os.environ | {name: str(home / name) for name in folders},
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        deadline, address = time.monotonic() + PATIENCE, r"(http://localhost:\d+)\S*token=(\w+)"
        while not (self._listens() and (found := re.search(address + r"\s", self.log.read_text()))):
            if self.process.poll() is not None or time.monotonic() > deadline:
                log = self.log.read_text()
                self.__exit__()
                raise RuntimeError(f"The server did not start:\n{log}")
            time.sleep(0.1)
        self.origin, self.token = found.groups()
        self.first_page = found[0].strip()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._home.cleanup()

    def _listens(self):
        """Jupyter prints its address a moment before it does."""
        try:
            socket.create_connection(("localhost", self._port)).close()
        except OSError:
            return False
        return True

    def addresses(self):
        """Where it listens."""
        sockets = psutil.Process(self.process.pid).net_connections()
        return {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} or {"nowhere"}

    def stop_kernels(self):
        for session in json.loads(self.api("sessions")):
            self.api(f"sessions/{session['id']}", "DELETE")

    def evaluate(self, expression):
        """The value of an expression in the one kernel that is running."""
        (kernel,) = json.loads(self.api("kernels"))
        client = BlockingKernelClient()
        runtime = self.log.with_name("JUPYTER_RUNTIME_DIR")
        client.load_connection_file(runtime / f"kernel-{kernel['id']}.json")
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        try:
            asked = {"value": f"repr({expression})"}
            reply = client.execute("", user_expressions=asked, reply=True, timeout=PATIENCE)
        finally:
            client.stop_channels()
        value = reply["content"]["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return ast.literal_eval(ast.literal_eval(value["data"]["text/plain"]))

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.origin}/api/{path}", None, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return reply.read()


@contextmanager
def chromium():
    """The browser named by $CHROMIUM, or one on the PATH, or else Playwright's own."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


def new_page(browser, width=1300, height=1000, **options):
    """A page that reaches localhost only. `page.refused` lists what else it asked for."""
    page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
    page.set_default_timeout(1000 * PATIENCE)
    page.refused = []

    def refuse(route):
        page.refused.append(route.request.url)
        route.abort()

    page.route(lambda url: urlsplit(url).hostname != "localhost", refuse)
    return page


def keep_busy(page, once="body"):
    """Jupyter draws cells when the page is idle. Once this selector matches, it is not, until the
    page's `becomeIdle()` is called.
    """
    page.add_init_script(f"({KEEP_BUSY})({json.dumps(once)})")


def write_notebook(path, *sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


class Notebook:
    """A notebook that is open in JupyterLab."""

    def __init__(self, page, server, name):
        self.page = page
        cells = json.loads(server.api(f"contents/{name}"))["content"]["cells"]
        self._sources = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
        page.add_init_script(DISMISS_NEWS)
        page.goto(f"{server.origin}/lab/tree/{name}?reset&token={server.token}")
        self.cells = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-CodeCell")
        self.errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
        if page.locator("#filebrowser").is_visible():
            page.locator('.jp-SideBar [data-id="filebrowser"]').click()

    def menu(self, title, *items):
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(title, exact=True).click()
        for item in items:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def run_all(self):
        """Return when a new kernel has run the last cell. Stored stills are cleared first."""
        self.menu("Edit", "Clear Outputs of All Cells")
        # A cell has run when it has a number or, since a folded one shows none, an output.
        last = self.cells.last
        number = last.locator(".jp-InputPrompt", has_text=re.compile(r"\d"))
        has_run = number.or_(last.locator(".jp-OutputArea-child")).or_(self.errors)
        expect(has_run).to_have_count(0)
        began = time.perf_counter()
        self.menu("Run", "Run All Cells")
        expect(has_run.first).to_be_attached()
        return time.perf_counter() - began

    def lab(self, name):
        """The lab whose function has this name."""
        index = next(i for i, source in enumerate(self._sources) if name in book.labs_in(source))
        return LabView(self.cells.nth(index))


class LabView:
    """One lab on a page, scrolled into sight, with its picture loaded."""

    def __init__(self, cell, rest=True):
        self.cell, self.page = cell, cell.page
        self.root = cell.locator(".lecturelib-lab")
        self.controls = cell.locator(".lecturelib-inputs")
        self.picture = cell.locator(".lecturelib-picture")
        self.readout = cell.locator(".lecturelib-readout")
        self.error = cell.locator(".lecturelib-error")
        self.notice = cell.locator(".lecturelib-notice")
        self.sliders = cell.get_by_role("slider")
        self.boxes = cell.locator(".lecturelib-value")
        self.handles = cell.locator(".lecturelib-handle")
        self.lines = cell.locator(".lecturelib-line:visible")
        cell.page.mouse.wheel(0, 0)  # or Run All would keep the page where it was
        cell.evaluate("cell => cell.scrollIntoView({block: 'end'})")
        expect(self.root).to_have_attribute("data-frame", re.compile(r"\d"))
        self.root.evaluate("root => root.scrollIntoView({block: 'end'})")
        self.root.evaluate(TWO_FRAMES)  # in which it learns its width
        if rest:
            self.rest()

    def rest(self):
        """Wait until Python has heard every move, and the picture is the last one's."""
        expect(self.root).to_have_attribute("data-settled", "true")

    @property
    def frame(self):
        """How many frames the lab has shown."""
        return int(self.root.get_attribute("data-frame"))

    @property
    def pixels(self):
        """A checksum of the picture as the browser decoded it."""
        return self.picture.evaluate(CHECKSUM)

    def button(self, text):
        return self.cell.get_by_role("button", name=text, exact=True)

    @contextmanager
    def redrawing(self):
        """Wait, after the block, for a new frame to be shown."""
        before = self.frame
        yield
        expect(self.root).not_to_have_attribute("data-frame", str(before))

    def press(self, control, key):
        control.focus()
        self.root.evaluate(TWO_FRAMES)  # in which JupyterLab makes this cell the active one
        with self.redrawing():
            control.press(key)

    def type(self, box, text, key="Enter"):
        box.fill(text)
        box.press(key)
        self.rest()

    def choose(self, item):
        """Use the lab's menu."""
        self.root.locator("summary").click()
        self.button(item).click()

    def drag(self, handle, dx, dy=0, steps=10):
        """From the middle of `handle`, which for a slider is the middle of its track."""
        box = handle.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=steps)
        self.page.mouse.up()

    def touch_drag(self, handle, dx, dy=0):
        finger, box = self.page.context.new_cdp_session(self.page), handle.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, share in [("Start", 0), ("Move", 0.4), ("Move", 1), ("End", None)]:
            at = [] if share is None else [{"x": x + share * dx, "y": y + share * dy}]
            finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})


DISMISS_NEWS = """addEventListener("DOMContentLoaded", () => {
  document.head.insertAdjacentHTML("beforeend", "<style>.Toastify { display: none }</style>");
})"""

KEEP_BUSY = """(once) => {
  const whenIdle = requestIdleCallback;
  const idle = new Promise((go) => (window.becomeIdle = go));
  window.requestIdleCallback = (task, options) =>
    document.querySelector(once)
      ? idle.then(() => whenIdle(task, options))
      : whenIdle(() => task({ timeRemaining: () => 3 }), options); // a cell at a time
}"""

TWO_FRAMES = "() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"

CHECKSUM = """(picture) => {
  const sheet = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  sheet.drawImage(picture, 0, 0);
  const { data } = sheet.getImageData(0, 0, picture.width, picture.height);
  return new Uint32Array(data.buffer).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
}"""
