"""What `check` does with answers that are not even wrong in the usual ways."""

import numpy as np
import pytest

from lecturelib.exercises import check


def test_the_smallest_failing_case_is_shown():
    verdict = check("roc.pairs", lambda labels, scores: 1.0)
    assert "labels = [1, -1], scores = [1, 1], your function gives 1." in verdict.message
    assert "should give 0.5" in verdict.message


def test_an_error_is_reported_as_text_and_not_raised():
    def broken(labels, scores):
        raise KeyError("<b>$x$</b>")

    verdict = check("roc.pairs", broken)
    assert "raises KeyError" in verdict.message
    assert "&lt;b&gt;$x$" in verdict._repr_html_()


def test_a_function_cannot_spoil_the_cases():
    def spoils(labels, scores):
        scores[:] = 0

    before = check("roc.pairs", lambda labels, scores: 0).message
    assert "End it with `return`" in check("roc.pairs", spoils).message
    assert check("roc.pairs", lambda labels, scores: 0).message == before


@pytest.mark.parametrize("name", ["roc.screening", "roc.pairs", "roc.least_risk"])
@pytest.mark.parametrize(
    "answer",
    ["0.154", [], [1, 2], {}, np.nan, np.inf, 10**400, 1j, np.eye(2), len, object()],
    ids=lambda a: type(a).__name__,
)
def test_an_answer_of_the_wrong_kind_gets_a_sentence(name, answer):
    verdict = check(name, answer)
    assert verdict.status == "wrong"
    assert verdict.message.endswith(".")


def test_a_rounded_number_is_right_and_a_rough_one_is_close():
    assert check("roc.screening", 0.154).right
    assert "close" in check("roc.screening", 0.15).message


@pytest.mark.parametrize(("name", "choice"), [("rock.pairs", "'roc'"), ("roc.x", "roc.pairs")])
def test_an_unknown_name_lists_the_choices(name, choice):
    with pytest.raises(ValueError, match=choice):
        check(name, 1)
