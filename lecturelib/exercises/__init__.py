"""Check an answer to an exercise. Each notebook's exercises are in one module here."""

import pkgutil
from importlib import import_module
from typing import Any

from lecturelib.exercises._kinds import Exercise, is_blank
from lecturelib.exercises._verdict import Verdict

__all__ = ["check"]


def check(name: str, answer: Any) -> Verdict:
    """Judge `answer`. The verdict shows itself in a notebook, and has `.right` and `.message`."""
    exercise = _find(name)
    return Verdict.blank() if is_blank(answer) else exercise.judge(answer)


def _find(name: str) -> Exercise:
    topics = [m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_")]
    topic, _, short = str(name).partition(".")
    if topic not in topics:
        raise ValueError(f"There is no exercise {name!r}. A name starts with one of {topics}.")
    exercises: dict[str, Exercise] = import_module(f"{__name__}.{topic}").EXERCISES
    if short not in exercises:
        known = [f"{topic}.{other}" for other in exercises]
        raise ValueError(f"There is no exercise {name!r}. Choose from {known}.")
    return exercises[short]
