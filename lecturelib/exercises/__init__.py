"""Checked exercises, and questions."""

# Each notebook has one module here, and one in _steps.

import pkgutil
from importlib import import_module
from typing import Any

from lecturelib.exercises._attempts import Attempt
from lecturelib.exercises._kinds import Exercise, Function, Number, Setting, is_blank
from lecturelib.exercises._question import Question
from lecturelib.exercises._verdict import Verdict
from lecturelib.live import Feed

__all__ = ["Function", "Number", "Question", "Setting", "check", "latest"]

_feeds: dict[Function, Feed] = {}


def check(name: str | Exercise, answer: Any) -> Verdict:
    """Judge `answer`. The verdict shows itself in a notebook, and has `.right` and `.message`.

    `name` is that of one of our exercises, or an exercise of your own.
    """
    exercise = _find(name)
    verdict = Verdict.blank() if is_blank(answer) else exercise._judge(answer)
    if isinstance(exercise, Function):
        for other, feed in _feeds.items():  # another step may call the one that has just changed
            if other is not exercise and feed._followers and feed.value._status != "blank":
                theirs = feed.value._answer
                feed.publish(Attempt(other, theirs, other._judge(theirs).status))
        latest(exercise).publish(
            Attempt(exercise, answer, verdict.status) if callable(answer) else Attempt(exercise)
        )
    return verdict


def latest(name: str | Function) -> Feed:
    """A lab's control, whose value is the function last given to `check` for this exercise.

    Call it as you would that function, and put its `.remark` in the readout. Until the reader has
    written one, the right one stands in. One that fails, or never ends, gets a sentence.
    """
    exercise = _find(name)
    if not isinstance(exercise, Function):
        raise TypeError(f"Only a Function can drive a lab, not a {type(exercise).__name__}.")
    return _feeds.setdefault(exercise, Feed(Attempt(exercise)))


def _find(name: str | Exercise) -> Exercise:
    if isinstance(name, Exercise):
        return name
    topics = [m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_")]
    topic, _, short = str(name).partition(".")
    if topic not in topics:
        raise ValueError(f"There is no exercise {name!r}. A name starts with one of {topics}.")
    exercises: dict[str, Exercise] = import_module(f"{__name__}.{topic}").EXERCISES
    if short not in exercises:
        exercises = exercises | import_module(f"{__name__}._steps.{topic}").STEPS
    if short not in exercises:
        known = [f"{topic}.{other}" for other in exercises]
        raise ValueError(f"There is no exercise {name!r}. Choose from {known}.")
    return exercises[short]
