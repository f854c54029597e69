"""The rhythm of a lesson: idea, prediction, lab, notes, and at the end a quiz and a method."""

import builtins
import re
import statistics

import pytest

from lecturelib.live import keep_frames
from tools import book

LESSONS = pytest.mark.parametrize("path", book.lessons(), ids=lambda path: path.stem)
ALL = pytest.mark.parametrize("path", book.notebooks(), ids=lambda path: path.stem)
ENDING = ["Summary", "Quiz", "Exercises", "Build it", "In scikit-learn", "Further reading"]
FOLDS = {"What to notice": "notes", "Why": "why", "Hint": "answer", "Solution": "answer"}


def lab_cells(path):
    return [cell for cell in book.code_cells(path) if book.labs_in(cell.source)]


@ALL
def test_each_lab_lies_between_its_question_and_its_notes(path):
    cells = book.read(path).cells
    for i, cell in enumerate(cells):
        if cell in lab_cells(path) and not book.tags(cell) & {"build", "jupyter-only"}:
            (name,) = book.labs_in(cell.source)
            question = book.questions(path)[f"{path.name[:2]}-{name}"]
            assert cells[i - 1].source == question.markdown()
            assert question.text.startswith("**Predict.** ")
            assert book.tags(cells[i + 1]) == {"notes"}


@ALL
def test_each_fold_has_a_cell_and_a_tag_of_its_own(path):
    for cell in book.read(path).cells:
        if "<details>" in cell.source and "question" not in book.tags(cell):
            titles = re.findall(r"<summary>([^:<]*)", cell.source)
            assert {FOLDS[title] for title in titles} == book.tags(cell), titles
            assert cell.source.startswith("<details>") and cell.source.endswith("</details>")


@ALL
def test_questions_are_plain_and_their_answers_cannot_be_guessed(path):
    questions = book.questions(path)
    assert len(questions) == sum("question" in book.tags(c) for c in book.read(path).cells)
    for name, question in questions.items():
        assert name.startswith(path.name[:2] + "-")
        assert 2 <= len(question.options) <= 4
        # The list of wrong answers shows these as text, and the site typesets nothing in an option.
        assert not re.search(r"[$`]", question.text), name
        assert not re.search(r"[$`*]", "".join(question.options)), name
        assert len(set(question.options.values())) == len(question.options)
    places = [list(one.options).index(one.right) for one in questions.values()]
    lengths = [sorted(map(len, one.options)) for one in questions.values()]
    longest = [len(q.right) > n[-2] for q, n in zip(questions.values(), lengths, strict=True)]
    if len(questions) > 4:
        assert max(map(places.count, places)) <= len(questions) / 2
        assert sum(longest) <= len(questions) / 2


@LESSONS
def test_a_lesson_ends_as_the_others_do(path):
    cells = book.read(path).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.findall(r"(?m)^## (.*)", text)[-len(ENDING) :] == ENDING
    assert sum("-quiz-" in name for name in book.questions(path)) in (5, 6)
    assert sum(book.tags(cell) == {"review"} for cell in cells) == 1
    assert "(10_reference.ipynb" in text


@LESSONS
def test_a_lab_needs_only_the_imports_and_no_later_name_can_break_it(path):
    imports = book.code_cells(path)[0].source
    for cell in lab_cells(path):
        exec(imports, names := {})
        exec(cell.source, names)
        keep_frames(False)
        (name,) = book.labs_in(cell.source)
        lab, imported = names[name], re.findall(r"\w+", imports)
        names |= dict.fromkeys({*names, *dir(builtins)} - {*imported, "__builtins__"})
        assert lab.frame().readout == cell.outputs[1].data["text/plain"]
        lab.close()


def test_the_median_lab_fits_a_screen():
    cells = [cell for path in book.lessons() for cell in lab_cells(path)]
    assert statistics.median(len(cell.source.splitlines()) for cell in cells) <= 40
