"""Every exercise of every notebook: blank, as its printed solution, and answered wrongly."""

import ast
import itertools
import re
import runpy
from importlib import import_module
from pathlib import Path

import pytest

from lecturelib.exercises import check
from lecturelib.exercises._kinds import NO_DIAGNOSIS
from tools import book


def exercises(path):
    """(name, the exercise's cell, the folded text below it)"""
    cells = book.read(path).cells
    return [
        (re.search(r'check\(\s*"(.*?)"', cell.source)[1], cell, below.source)
        for cell, below in itertools.pairwise(cells)
        if "exercise" in cell.metadata.get("tags", ())
    ]


def verdict_after(path, cell, solution=""):
    names = dict(book.run(path))
    *_, call = ast.parse(cell.source).body
    exec(solution, names)
    return eval(ast.unparse(call), names)


EACH = pytest.mark.parametrize(
    ("path", "name", "cell", "below"),
    [pytest.param(p, *e, id=f"{p.stem}-{e[0]}") for p in book.notebooks() for e in exercises(p)],
)


@pytest.mark.parametrize("path", book.notebooks(*(f"0{n}" for n in range(1, 9))), ids=str)
def test_a_lesson_sets_all_the_exercises_of_one_topic(path):
    names = [name for name, _, _ in exercises(path)]
    topic = names[0].partition(".")[0]
    known = import_module(f"lecturelib.exercises.{topic}").EXERCISES
    assert names == [f"{topic}.{short}" for short in known]
    assert len(names) in (3, 4)


@EACH
def test_left_blank_or_raising_it_does_not_stop_run_all(path, name, cell, below):
    assert verdict_after(path, cell).status == "blank"
    assert "raises-exception" in cell.metadata.tags


@EACH
def test_the_printed_solution_is_right(path, name, cell, below):
    assert below.startswith("<details><summary>Hint</summary>")
    solution = re.search(r"<summary>Solution</summary>.*?```python\n(.*?)```", below, re.S)[1]
    verdict = verdict_after(path, cell, solution)
    assert verdict.right, verdict.message


@EACH
def test_each_plausible_mistake_gets_its_own_diagnosis(path, name, cell, below):
    topic, _, short = name.partition(".")
    wrong = runpy.run_path(Path(__file__).with_name(f"wrong_{topic}.py"))["WRONG"][short]
    assert len(wrong) >= 2
    for words, answer in wrong.items():
        verdict = check(name, answer)
        assert verdict.status == "wrong"
        assert NO_DIAGNOSIS not in verdict.message
        assert [other for other in wrong if other in verdict.message] == [words], verdict.message
