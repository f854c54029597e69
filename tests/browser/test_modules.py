"""Our JavaScript runs as real modules, whether a host serves files or takes one text."""

import pytest
from playwright.sync_api import expect

from lecturekit.site import files
from lecturelib.live import view
from tools import reader

# Two modules have a `count` of their own, and two share one `counter`.
SOURCES = {
    "app/entry.js": """import {
  next as first,
} from "../parts/counter.js";
import * as more from "../parts/more.js";
import "./effect.js";
const count = 'import { no } from "./such.js";</script>';
export default [first(), more.second(), more.word, count, globalThis.effect];
""",
    "app/effect.js": "globalThis.effect = true;\n",
    "parts/counter.js": "let count = 0;\nexport const next = () => ++count;\nexport default 'é';\n",
    "parts/more.js": 'export { next as second, default as word } from "./counter.js";\n',
}
EXPECTED = [1, 2, "é", 'import { no } from "./such.js";</script>', True]
IMPORTED = """async (text) => {
  const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const module = await import(url);
  URL.revokeObjectURL(url);
  return module.default;
}"""


@pytest.fixture
def entry(tmp_path):
    for name, source in SOURCES.items():
        files.write(tmp_path / name, source)
    return tmp_path / "app" / "entry.js"


def test_as_one_text_and_an_edit_takes_effect_without_a_reload(page, entry):
    assert "</script>" not in view.bundled(entry)
    assert page.evaluate(IMPORTED, view.bundled(entry)) == EXPECTED
    counter = entry.parents[1] / "parts" / "counter.js"
    files.write(counter, SOURCES["parts/counter.js"].replace("= 0", "= 10"))
    assert page.evaluate(IMPORTED, view.bundled(entry))[:2] == [11, 12]


@pytest.mark.slow
def test_a_lab_hears_python_though_its_modules_are_slow_to_load(page, start):
    page.add_init_script("""globalThis.Blob = class extends Blob {
      constructor(parts, options) {
        const isSlow = `${parts}`.startsWith("// The browser's half of widget.py");
        const pause = "await new Promise((go) => setTimeout(go, 2500));";
        globalThis.wasSlowed ||= isSlow;
        super(isSlow ? [pause, ...parts] : parts, options);
      }
    }""")
    _, lab, _ = start("sliders")
    assert page.evaluate("wasSlowed")
    before = lab.readout.text_content()
    lab.sliders.first.press("End")
    expect(lab.readout).not_to_have_text(before)


def test_as_files(page, entry, tmp_path):
    names = files.write_modules(tmp_path / "site", entry)
    with reader.served(tmp_path / "site") as server:
        page.goto(server.root)
        address = server.root + names[-1]
        assert page.evaluate("async (url) => (await import(url)).default", address) == EXPECTED
