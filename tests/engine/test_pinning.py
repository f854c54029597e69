"""A lab that keeps frames sees other names as they were when it was made."""

import time

from lecturelib.live import Stepper, lab

CELL = """
@lab("A sum.", k=Stepper("k", last=lambda: len(rows), start="end"), keep_frames=keep)
def total(fig):
    return lambda k: f"{sum(rows[:k])} {input}"
"""


def made(keep, **names):
    names |= {"lab": lab, "Stepper": Stepper, "keep": keep, "rows": [1, 2], "input": "in"}
    exec(CELL, names)
    return names


def test_no_later_name_reaches_it():
    names = made(True)
    names |= {"rows": None, "sum": 0, "len": 0}
    assert names["total"].frame().readout == "3 in"


def test_a_builtin_that_was_lost_before_run_all_is_found_again():
    assert made(True, sum=0)["total"].frame().readout == "3 in"


def test_any_other_lab_follows_its_names():
    names = made(False)
    names["rows"] = [5]
    assert names["total"].frame().readout == "5 in"


def test_it_may_call_c_code_that_imports():
    @lab("A year.", keep_frames=True)
    def year(fig):
        return str(time.strptime("1801", "%Y").tm_year)

    assert year.frame().readout == "1801"
