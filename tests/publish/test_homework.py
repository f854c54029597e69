"""The assignment that we ship, through nbgrader's own commands."""

import csv
import html
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from lecturekit import cli
from lecturelib import exercises

RIGHT = {
    "share": "share = 0.138",
    "threshold": "my_T = 1.2",
    "cost": """def mean_cost(labels, scores, T, miss):
    return np.mean([miss * (s <= T) if y == 1 else s > T for y, s in zip(labels, scores)])""",
}
STUDENTS = {
    "right": RIGHT,
    "partly": RIGHT | {"cost": RIGHT["cost"].replace("<=", "<").replace("s > T", "s >= T")},
    "wrong": {
        "share": "share = 0.8",
        "threshold": "my_T = 3",
        # A lab that called this would never end.
        "cost": "def mean_cost(labels, scores, T, miss):\n    while len(labels) > 99: pass\n"
        "    return 7",
    },
    "blank": {},
}


def nbgrader(folder, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page.read_text(encoding="utf-8")))


def by_id(notebook):
    return {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    assert cli.main(["homework", "--output", str(course)]) == 0
    nbgrader(course, "generate_assignment", "fraud")
    return course


def test_the_release_has_no_solution_and_runs_to_its_end_with_its_labs(course):
    notebook = nbformat.read(course / "release/fraud/fraud.ipynb", 4)
    text = "\n".join(cell.source for cell in notebook.cells)
    assert not any(secret in text for secret in ["499", "my_T = 1", "misses =", "from_counts"])
    NotebookClient(notebook).execute()
    cells = by_id(notebook)
    assert "image/png" in cells["alarms"].outputs[0].data
    assert "Not answered" in cells["cost-by-hand"].outputs[0].data["text/plain"]
    assert "Write mean_cost" in cells["costs"].outputs[1].data["text/plain"]


@pytest.mark.slow
def test_submissions_are_collected_and_marked(course, tmp_path):
    places = [f"--Exchange.root={tmp_path}", f"--Exchange.cache={tmp_path / 'cache'}"]
    nbgrader(course, "release_assignment", "fraud", *places)
    (desk := tmp_path / "desk").mkdir()
    nbgrader(desk, "fetch_assignment", "fraud", "--course=course", *places)
    fetched = nbformat.read(desk / "fraud/fraud.ipynb", 4)
    for student, answers in STUDENTS.items():
        notebook = nbformat.from_dict(fetched)
        for name, answer in answers.items():
            by_id(notebook)[name].source = answer
        for old in desk.glob("fraud/*.ipynb"):
            old.unlink()
        file = "fraud (1).ipynb" if student == "partly" else "fraud.ipynb"
        nbformat.write(notebook, desk / "fraud" / file)
        nbgrader(desk, "submit", "fraud", "--course=course", f"--student={student}", *places)
    nbgrader(course, "collect", "fraud", *places)
    nbgrader(course, "autograde", "fraud")
    nbgrader(course, "export")

    with (course / "grades.csv").open() as file:
        marks = {
            row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)
        }
    wanted = {"right": "10.0", "partly": "5.0", "wrong": "0.0", "blank": "0.0"}
    assert marks == {student: (mark, "10.0") for student, mark in wanted.items()}

    def marked(student, name):
        (output,) = by_id(nbformat.read(course / "autograded" / student / path, 4))[name].outputs
        return output

    path = Path("fraud/fraud.ipynb")
    assert "That is the recall" in marked("wrong", "share-marks").evalue
    assert "equals T is not above it" in marked("partly", "cost-marks").evalue
    assert "not drawn during marking" in marked("wrong", "costs").text

    nbgrader(course, "generate_feedback", "fraud")
    pages = {name: text_of(course / "feedback" / name / "fraud/fraud.html") for name in STUDENTS}
    assert "That is the recall" in pages["wrong"]
    assert "equals T is not above it" in pages["partly"]
    source = nbformat.read(course / "source" / path, 4)
    hidden = re.findall(
        r"BEGIN HIDDEN TESTS(.*?)###", "".join(c.source for c in source.cells), re.S
    )
    lines = [line.strip() for line in "".join(hidden).splitlines() if len(line.strip()) > 8]
    secrets = [line for line in lines if not any(line in cell.source for cell in fetched.cells)]
    assert "counts = roc.curve(labels, scores).at(T)" in secrets
    assert [line for line in secrets for page in pages.values() if line in page] == []


@pytest.mark.parametrize("ignored", ["T = 2", "miss = 5", "miss = len(labels)", "T = abs(T)"])
def test_every_argument_matters_to_the_marks(course, ignored):
    cells = by_id(nbformat.read(course / "source/fraud/fraud.ipynb", 4))
    answer = RIGHT["cost"].replace("\n", f"\n    {ignored}\n", 1)
    with pytest.raises(AssertionError, match="Not yet"):
        exec("\n".join([cells["imports"].source, answer, cells["cost-marks"].source]), {})


def test_a_course_that_is_there_is_kept(tmp_path, capsys):
    (tmp_path / "nbgrader_config.py").write_text("mine")
    cli.main(["homework", "--output", os.fspath(tmp_path)])
    assert (tmp_path / "nbgrader_config.py").read_text() == "mine"
    assert "Kept your" in capsys.readouterr().out


def test_a_released_assignment_keeps_its_numbers(tmp_path, capsys):
    command = ["homework", str(tmp_path / "mine.ipynb"), "--output", str(tmp_path)]
    cli.main(["new", "mine", "--output", str(tmp_path)])
    (tmp_path / "release/homework_mine").mkdir(parents=True)
    (source := tmp_path / "source/homework_mine/homework_mine.ipynb").parent.mkdir(parents=True)
    source.write_text("as released")
    assert cli.main(command) == 1
    assert "is released" in capsys.readouterr().err and source.read_text() == "as released"


@pytest.mark.slow
def test_a_lessons_homework_is_marked_under_any_name_and_gives_nothing_away(tmp_path, capsys):
    assert cli.main(["homework", "01", "--output", str(tmp_path)]) == 0
    seed, name = re.search(r"seed is (\d+)", capsys.readouterr().out)[1], "homework_01"
    versions = [one.draw(f"homework {seed} 0") for one in exercises.problems("01")]
    nbgrader(tmp_path, "generate_assignment", name)
    released = tmp_path / "release" / name / f"{name}.ipynb"

    def hand_in(student, file, answers):
        notebook = nbformat.read(released, 4)
        cells = [cell for cell in notebook.cells if cell.metadata.nbgrader.solution]
        for cell, answer in zip(cells, answers, strict=False):
            cell.source = cell.source.replace("...", str(answer))
        (folder := tmp_path / "submitted" / student / name).mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, folder / file)
        return folder

    right = [round(one.answer, one.places) for one in versions]
    diagnosis, mistake = next(iter(versions[0].mistakes.items()))
    hand_in("renamed", f"{name} (1).ipynb", right)
    shutil.copy(released, hand_in("twice", f"{name} (1).ipynb", right[:2]))
    hand_in("wrong", f"{name}.ipynb", [round(mistake, 3), 12345])
    (hand_in("damaged", "work.ipynb", []) / "work.ipynb").write_text("{")
    with pytest.raises(AssertionError, match="damaged"):
        nbgrader(tmp_path, "autograde", name)
    nbgrader(tmp_path, "export")
    with (tmp_path / "grades.csv").open() as file:
        marks = {row["student_id"]: row["score"] for row in csv.DictReader(file)}
    assert marks == {"renamed": f"{len(right)}.0", "twice": "2.0", "wrong": "0.0", "damaged": ""}

    nbgrader(tmp_path, "generate_feedback", name, "--student", "wrong")
    feedback = tmp_path / "feedback/wrong" / name / f"{name}.html"
    assert diagnosis in text_of(feedback)
    cells = nbformat.read(released, 4).cells
    for version in versions:
        assert any(version.question in cell.source for cell in cells)
    secrets = [seed, "mistakes =", *(repr(v.answer) for v in versions if len(repr(v.answer)) > 8)]
    for file in (released, feedback):
        assert [one for one in secrets if one in file.read_text(encoding="utf-8")] == []
