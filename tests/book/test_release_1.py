"""Release 1's notebooks, as students keep them, give the same words on today's library.

release_1.json was recorded at commit 8c5ed53, and never changes. For each notebook it has the code
cells, and each lab's readout at its start and at its presets.
"""

import json
import re
from pathlib import Path

import pytest

from lecturelib.live import Lab

RECORDED = json.loads(Path(__file__).with_name("release_1.json").read_text(encoding="utf-8"))
# These presets make a network's training diverge. Such a run magnifies rounding, so its losses and
# scores differ from one processor to another. All else in their readouts must still agree.
CHAOTIC = {
    ("train_it", "Too fast"): r"\d+\.\d+",
    ("batch_sizes", "Bold steps"): r"\d+(?=% \(diverged)",
}


def replayed(cells):
    names = {"__name__": "__notebook__"}
    for cell in cells:
        exec(cell, names)
    readouts = {}
    for name, lab in names.items():
        if isinstance(lab, Lab):
            settings = {"start": {}} | lab.presets
            readouts[name] = {title: lab.frame(**s).readout for title, s in settings.items()}
            lab.close()
    return readouts


def repeatable(readouts):
    words = {(lab, title): text for lab in readouts for title, text in readouts[lab].items()}
    return words | {key: re.sub(CHAOTIC[key], "…", words[key]) for key in CHAOTIC if key in words}


@pytest.mark.parametrize("name", RECORDED)
def test_the_notebook_reads_as_it_did(name):
    assert repeatable(replayed(RECORDED[name]["cells"])) == repeatable(RECORDED[name]["readouts"])
