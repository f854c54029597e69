"""The lessons' problems, in one file for each notebook.

They work in exact fractions, so that a seed gives the same text on every computer.
"""

import re
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from random import Random

from lecturelib.exercises.comparing import SAME
from lecturelib.exercises.problem import Problem, Version

TOPICS = {
    "01": "roc",
    "02": "dimension",
    "03": "bias_variance",
    "04": "decision",
    "05": "regression",
    "06": "perceptron",
    "07": "logistic",
    "08": "mlp",
    "08b": "training",
}
Make = Callable[[Random], Version | None]


def problems(lesson: str | int) -> list[Problem]:
    """A lesson's problems, which have fresh numbers each time that they are drawn.

    Args:
        lesson: The notebook's number, from "01" to "08", or "08b".

    Returns:
        The problems. Each has a `.name`, a `.title`, the `.lab` that teaches it, and `.draw`.

    Examples:
        >>> from lecturelib.exercises import problems
        >>> problem = problems("01")[0]
        >>> problem
        <Problem roc.precision: Precision from a confusion matrix>
        >>> version = problem.draw(seed=1)
        >>> version.check(round(version.answer, 3)).right
        True
    """
    number = re.sub(r"^(?=\d(?!\d))", "0", str(lesson).lower().partition("_")[0])
    if number not in TOPICS:
        raise ValueError(f"There are no problems for {lesson!r}. Choose from {list(TOPICS)}.")
    module = import_module(f"{__name__}.{TOPICS[number]}")
    return [thing for thing in vars(module).values() if isinstance(thing, Problem)]


def problem(title: str, lab: str) -> Callable[[Make], Problem]:
    """Students' work is kept under the names of the file and the function, so both must last."""

    def named(make: Make) -> Problem:
        @wraps(make)
        def without_zero(rng: Random) -> Version | None:  # which a guess would get right
            version = make(rng)
            return version if version and abs(version.answer) > SAME else None

        topic = make.__module__.rpartition(".")[2]
        return Problem(without_zero, name=f"{topic}.{make.__name__}", title=title, lab=lab)

    return named
