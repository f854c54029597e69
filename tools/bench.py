"""Time every lab in a real JupyterLab, beside a floor and peers: python -m tools.bench [PREFIX ...]

The report is Markdown. docs/speed.md explains the method.
"""

import re
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

from lecturelib.live import Answers, Choice, Feed, Ladder, Points, Seed, Slider, Stepper, Toggle
from tools import book, jupyter

PRESSES, DRAG_SECONDS = 15, 1.2
PEERS = ["lecturelib", "interact", "ipympl", "bqplot"]


def timed(page, key):
    page.evaluate("stopwatch.arm()")
    page.keyboard.press(key)
    return page.evaluate("stopwatch.result")


def room(handle):
    """How many steps a slider can take towards its further end, and the key that goes there."""
    low, now, high = (float(handle.get_attribute(f"aria-value{k}")) for k in ("min", "now", "max"))
    return (high - now, "ArrowRight") if high - now >= now - low else (now - low, "ArrowLeft")


def key_times(handle, step, presses=PRESSES):
    """Milliseconds for each press. All go one way, so that no value has been shown before."""
    distance, key = room(handle)
    handle.focus()
    return [timed(handle.page, key) for _ in range(min(presses, round(distance / step)))]


def drag_rate(handle, step):
    """Frames painted per second, while the mouse goes to and fro by a step or more at a time."""
    page, box = handle.page, handle.bounding_box()
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    span = float(handle.get_attribute("aria-valuemax")) - float(
        handle.get_attribute("aria-valuemin")
    )
    stops, y = min(round(span / step), 40), box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, y)
    page.mouse.down()
    before, began, moves = page.evaluate("stopwatch.frames"), time.perf_counter(), 0
    while time.perf_counter() - began < DRAG_SECONDS:
        moves += 1
        page.mouse.move(track["x"] + track["width"] * abs(moves % (2 * stops) / stops - 1), y)
    rate = (page.evaluate("stopwatch.frames") - before) / (time.perf_counter() - began)
    page.mouse.up()
    page.wait_for_timeout(400)
    return rate


def step_of(control):
    return control.step if isinstance(control, Slider) and not control.log else 1


def control_times(view, widget, control, refits):
    if isinstance(control, Slider | Ladder | Stepper):
        handle = widget.locator(".noUi-handle")
        return key_times(handle, step_of(control), 3 if refits else PRESSES)
    if isinstance(control, Points):
        view.grips.first.focus()
        return [timed(view.page, key) for key in ["ArrowRight"] * 5 + ["ArrowUp"] * 5]
    if isinstance(control, Choice) and widget.locator("select").count():
        widget.locator("select").focus()
        at_end = control.start == control.options[-1]
        return [timed(view.page, "ArrowUp" if at_end else "ArrowDown")]
    if isinstance(control, Answers):
        widget.locator("button").first.focus()
        return [timed(view.page, "Enter") for _ in range(min(PRESSES, control.limit))]
    if isinstance(control, Seed):
        widget.focus()
    else:
        widget.locator("input, button:not(.mod-active)").first.focus()
    return [timed(view.page, "Space" if isinstance(control, Toggle) else "Enter")]


def measure_lab(view, lab):
    """(median ms of each quick control, longest ms of each that refits, frames per second)"""
    controls = {n: c for n, c in lab.controls.items() if not isinstance(c, Feed)}
    widgets = view.cell.locator(".lecturelib-row").first.locator("> *").all()
    quick, refits, rates = {}, {}, []
    for (name, control), widget in zip(controls.items(), widgets, strict=True):
        times = control_times(view, widget, control, lab._refits(name))
        if lab._refits(name):
            refits[name] = max(times)
        elif times:
            quick[name] = median(times)
            if not rates and isinstance(control, Slider | Ladder | Stepper):
                rates.append(drag_rate(widget.locator(".noUi-handle"), step_of(control)))
        view.press(view.button("Reset"), "Enter")
    return quick, refits, rates[0] if rates else None


def peak_megabytes(server):
    """Of the one kernel. Only Linux records the peak, so elsewhere this is the present size."""
    (kernel,) = (
        child
        for child in psutil.Process(server.process.pid).children()
        if "ipykernel_launcher" in child.cmdline()
    )
    status = Path(f"/proc/{kernel.pid}/status")
    if status.exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6
    return kernel.memory_info().rss / 1e6


@contextmanager
def opened(browser, server, name):
    page = jupyter.new_page(browser)
    page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    try:
        yield jupyter.Notebook(page, server, name)
    finally:
        page.context.close()
        server.stop_kernels()


def measure_peer(browser, server, folder, name):
    code = f"import sys; sys.path.append({str(book.ROOT)!r}); from tools import peers"
    jupyter.write_notebook(folder / f"{name}.ipynb", code, f"peers.{name}()")
    with opened(browser, server, f"{name}.ipynb") as notebook:
        notebook.run_all()
        handle = notebook.page.locator(".noUi-handle")
        handle.wait_for()
        notebook.page.wait_for_timeout(2000)
        return key_times(handle, 0.05, 40), drag_rate(handle, 0.05)


def measure(prefixes):
    labs, runs, peers = {}, {}, {}
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter.Server(folder) as server,
        jupyter.chromium() as browser,
    ):
        for i, path in enumerate(book.notebooks(*prefixes)):
            print(path.name, file=sys.stderr)
            models = book.labs(path)
            # Throughout the run, since a machine's speed drifts.
            for name in ["floor", *(PEERS if i % 4 == 0 else [])]:
                measured = measure_peer(browser, server, Path(folder), name)
                peers.setdefault(name, []).append(measured)
            with opened(browser, server, path.name) as notebook:
                runs[path.stem] = notebook.run_all(), peak_megabytes(server)
                for name, lab in models.items():
                    labs[f"{path.name[:2]} {name}"] = measure_lab(notebook.lab(name), lab)
    pooled = {
        name: (median(t for times, _ in rounds for t in times), median(r for _, r in rounds))
        for name, rounds in peers.items()
    }
    return labs, runs, pooled


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    print("\n" + "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines))


def listed(times):
    return ", ".join(f"{name} {ms:.0f}" for name, ms in times.items())


def report(labs, runs, peers):
    floor, ours = peers["floor"][0], peers["lecturelib"][0]
    ratios = {title: max(quick.values()) / floor for title, (quick, _, _) in labs.items() if quick}
    refits = {f"{title}: {n}": ms for title, (_, slow, _) in labs.items() for n, ms in slow.items()}
    slowest, longest = max(ratios, key=ratios.get), max(refits, key=refits.get)
    table(
        ["Measure", "Result", "Target"],
        [
            ["Median lab ÷ floor", f"{median(ratios.values()):.2f}", "at most 1.5"],
            [f"Slowest lab ÷ floor ({slowest})", f"{ratios[slowest]:.2f}", "at most 2.5"],
            ["interact ÷ lecturelib", f"{peers['interact'][0] / ours:.1f}", "at least 7"],
            ["ipympl ÷ lecturelib", f"{peers['ipympl'][0] / ours:.1f}", "at least 2.5"],
            [f"Longest refit ({longest})", f"{refits[longest] / 1000:.2f} s", "about 1 s"],
            ["Longest Run All", f"{max(s for s, _ in runs.values()):.1f} s", "about 10 s"],
            ["Largest kernel", f"{max(mb for _, mb in runs.values()):.0f} MB", "under 500 MB"],
        ],
    )
    table(
        ["ROC picture", "ms", "÷ floor", "Frames/s"],
        [[n, f"{ms:.0f}", f"{ms / floor:.2f}", f"{rate:.0f}"] for n, (ms, rate) in peers.items()],
    )
    table(
        ["Notebook", "Run All, s", "Peak MB"],
        [[name, f"{seconds:.1f}", f"{mb:.0f}"] for name, (seconds, mb) in runs.items()],
    )
    rows = []
    for title, (quick, slow, rate) in labs.items():
        ratio = f"{ratios[title]:.2f}" if quick else ""
        rows.append([title, ratio, f"{rate:.0f}" if rate else "", listed(quick), listed(slow)])
    table(["Lab", "÷ floor", "Frames/s", "Median ms", "Refits, longest ms"], rows)


if __name__ == "__main__":
    report(*measure(sys.argv[1:]))
