"""The three kinds of exercise. A usual mistake is known by the results that it gives."""

import copy
import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecturelib._inputs import Floats
from lecturelib.exercises._verdict import Verdict

NO_DIAGNOSIS = "It is none of the usual mistakes. The hint below may help."


@dataclass(frozen=True)
class Number:
    """A number to work out, within a relative `tolerance`. `mistakes` maps diagnoses to values."""

    right: float
    mistakes: Mapping[str, float]
    moral: str
    tolerance: float = 0.01

    def judge(self, answer: Any) -> Verdict:
        given = _floats(answer)
        if given is None or given.size != 1:
            return Verdict("wrong", f"The answer is one number, and you gave {_shown(answer)}.")
        mistakes = dict(self.mistakes)
        if 0 < self.right < 1:
            mistakes.setdefault("That is a percentage. Divide it by 100.", 100 * self.right)
        if self._near(given, self.right):
            return Verdict("right", self.moral)
        for diagnosis, value in mistakes.items():
            if self._near(given, value):
                return Verdict("wrong", diagnosis)
        if self.tolerance and np.isclose(given, self.right, rtol=5 * self.tolerance, atol=0).all():
            return Verdict("wrong", "That is close. Round only at the end, and keep three digits.")
        return Verdict("wrong", f"The answer is not {_shown(answer)}. {NO_DIAGNOSIS}")

    def _near(self, given: Floats, value: float) -> bool:
        return bool(np.isclose(given, value, rtol=self.tolerance, atol=0 if value else 1e-9).all())


@dataclass(frozen=True)
class Function:
    """A function to write. `cases` are tuples of arguments, smallest first.

    `mistakes` maps diagnoses to wrong functions. One is named if it agrees on every case.
    """

    right: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Callable[..., Any]]
    moral: str

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return Verdict("wrong", "Give the function itself: its name, without brackets.")
        results = self._results(answer)
        if all(result is ... for result in results):
            return Verdict.blank()
        if all(result is None for result in results):
            return Verdict("wrong", "Your function gives nothing back. End it with `return`.")
        for case, result, wanted in zip(
            self.cases, results, self._results(self.right), strict=True
        ):
            if not _agree(result, wanted):
                return Verdict("wrong", self._report(case, result, wanted, results))
        return Verdict("right", f"It passes all {len(self.cases)} cases. {self.moral}")

    def _report(self, case: tuple[Any, ...], result: Any, wanted: Any, results: list[Any]) -> str:
        names = inspect.signature(self.right).parameters
        given = ", ".join(f"{n} = {_shown(v)}" for n, v in zip(names, case, strict=False))
        did, advice = f"gives {_shown(result)}", NO_DIAGNOSIS
        if isinstance(result, Exception):
            did = f"raises {type(result).__name__} ({result})"
            advice = "Call it on this case in a new cell, to see where."
        for diagnosis, mistake in self.mistakes.items():
            if all(map(_agree, results, self._results(mistake))):
                advice = diagnosis
                break
        return f"With {given}, your function {did}. It should give {_shown(wanted)}.\n{advice}"

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        results = []
        for case in self.cases:
            try:
                with warnings.catch_warnings(action="ignore"):
                    results.append(function(*copy.deepcopy(case)))
            except Exception as error:  # the reader's code may raise anything
                results.append(error)
        return results


@dataclass(frozen=True)
class Setting:
    """Values of a lab's controls to find: one number, or a tuple in the order of `names`.

    `fault` takes them, and says what is wrong with them, or None if they do the job.
    """

    names: Sequence[str]
    fault: Callable[..., str | None]
    moral: str

    def judge(self, answer: Any) -> Verdict:
        given = _floats(answer)
        if given is None or given.size != len(self.names) or not np.isfinite(given).all():
            wanted = "one number" if len(self.names) == 1 else f"{len(self.names)} numbers"
            names = ", ".join(self.names)
            return Verdict("wrong", f"Give {wanted} ({names}). You gave {_shown(answer)}.")
        try:
            with warnings.catch_warnings(action="ignore"):
                fault = self.fault(*given.ravel().tolist())
        except (ValueError, ArithmeticError) as error:
            fault = f"That setting is out of the lab's reach. {error}"
        return Verdict("wrong", fault) if fault else Verdict("right", self.moral)


Exercise = Number | Function | Setting


def is_blank(answer: Any) -> bool:
    parts = answer if isinstance(answer, tuple | list) else [answer]
    return any(part is ... or part is None for part in parts)


def _floats(value: Any) -> Floats | None:
    """All the numbers in `value`, which may be a tuple of arrays of several shapes."""
    if isinstance(value, tuple | list) and value:
        parts = [_floats(part) for part in value]
        flat = [part.ravel() for part in parts if part is not None]
        return np.concatenate(flat) if len(flat) == len(parts) else None
    if value is None or isinstance(value, str | bytes) or np.iscomplexobj(value):
        return None
    try:
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None


def _agree(result: Any, wanted: Any) -> bool:
    a, b = _floats(result), _floats(wanted)
    if b is not None and not np.isfinite(b).all() and isinstance(result, ArithmeticError):
        return True  # Python raises where NumPy gives nan or inf
    if a is None or b is None:
        return isinstance(result, Exception) and isinstance(wanted, Exception)
    return a.size == b.size and np.allclose(a.ravel(), b.ravel(), 1e-6, 1e-12, equal_nan=True)


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple | list):
        parts = ", ".join(map(_shown, value[:12])) + ", …" * (len(value) > 12)
        return f"({parts})" if isinstance(value, tuple) else f"[{parts}]"
    if callable(value):
        return "a function"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)[:200]
