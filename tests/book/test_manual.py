import re

import pytest

from tools import book, sweep

PAGES = [book.ROOT / "README.md", *sorted(book.ROOT.glob("docs/*.md"))]


def test_the_example_lab_is_sound():
    page = (book.ROOT / "docs" / "writing-a-lab.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    assert sweep.faults(names["line_fit"]) == []
    assert names["line_fit"].frame(noise=0).readout.startswith("The fitted slope is 2.00")
    assert not names["line_fit"].frame(n=1).answered


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_make_targets_exist(page):
    text = page.read_text(encoding="utf-8")
    for file in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / file).exists(), file
    targets = re.findall(r"^([\w-]+):", (book.ROOT / "Makefile").read_text(), re.M)
    assert set(re.findall(r"(?:^|`)make ([a-z-]+)", text, re.M)) <= set(targets)
