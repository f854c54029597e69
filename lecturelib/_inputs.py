"""Turn what a caller passes into clean arrays, or say why the question has no answer."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


class NoAnswer(ValueError):
    """The input has no answer. A lab shows this message in place of its picture."""


def numbers(values: ArrayLike, name: str) -> Floats:
    """`values` as finite floats, of any shape."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("they are complex")
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise NoAnswer(
            f"{name} must be real numbers, in rows of one length ({error}). "
            "Convert or remove the other entries."
        ) from None
    if not np.isfinite(array).all():
        kind = "NaN (a missing value)" if np.isnan(array).any() else "an infinite value"
        raise NoAnswer(f"There is {kind} in {name}. Remove those rows or fill them in.")
    return array


def vector(values: ArrayLike, name: str) -> Floats:
    """`values` as one finite number per example: shape (N,), with N ≥ 1."""
    return _flat(numbers(values, name), name)


def matrix(values: ArrayLike, name: str = "X") -> Floats:
    """`values` as one row per example: shape (N, d). A flat list is one column."""
    array = numbers(values, name)
    if array.size == 0:
        raise NoAnswer(f"{name} is empty. Give at least one row and one column.")
    if array.ndim > 2:
        raise NoAnswer(f"{name} has shape {array.shape}. Give a table with one row per example.")
    return array if array.ndim == 2 else array.reshape(-1, 1)


def same_length(**arrays: NDArray[Any]) -> None:
    """Refuse arrays that do not have one entry per example each."""
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(array)}" for name, array in arrays.items())
        raise NoAnswer(f"The lengths differ: {lengths}. Give one of each per example.")


def signs(labels: ArrayLike, positive: object = None) -> Ints:
    """Labels of exactly two classes as ±1. Pairs other than ±1, 0/1 or booleans need `positive`."""
    # As objects, so that a NaN among words does not turn into the word "nan".
    array = _flat(np.asarray(labels, None if hasattr(labels, "dtype") else object), "labels")
    classes = set(array.tolist())
    if any(_is_missing(label) for label in classes):
        raise NoAnswer("A label is missing (NaN or None). Remove those rows or label them.")
    listed = ", ".join(sorted(map(repr, classes))[:6]) + (", …" if len(classes) > 6 else "")
    if len(classes) == 1:
        raise NoAnswer(f"There is only one class ({listed}). Give examples of both classes.")
    if len(classes) > 2:
        raise NoAnswer(
            f"There are {len(classes)} classes ({listed}), and two are needed. "
            "To set one against the rest, pass `labels == that_one`."
        )
    if positive is None:
        if classes not in ({-1, 1}, {0, 1}):
            raise NoAnswer(f"The labels are {listed}. Say which is the target with positive=.")
        positive = 1
    if positive not in classes:
        raise NoAnswer(f"positive={positive!r} is not a label. Choose one of {listed}.")
    return np.where(array == positive, 1, -1)


def within(value: ArrayLike, name: str, low: float, high: float = np.inf) -> None:
    """Refuse a parameter outside [low, high]."""
    array = numbers(value, name)
    if ((array < low) | (array > high)).any():
        allowed = f"at least {low:g}" if high == np.inf else f"between {low:g} and {high:g}"
        raise NoAnswer(f"{name} must be {allowed}, not {value!s}.")


def above_zero(value: ArrayLike, name: str) -> None:
    """Refuse a parameter that is zero or negative."""
    if (numbers(value, name) <= 0).any():
        raise NoAnswer(f"{name} must be above 0, not {value!s}.")


def _flat(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.size == 0:
        raise NoAnswer(f"There are no rows in {name}. Give at least one example.")
    if array.ndim == 0 or array.size != len(array):
        raise NoAnswer(f"{name} has shape {array.shape}. Give a flat list, one per example.")
    return array.reshape(-1)


def _is_missing(label: Any) -> bool:
    try:
        return label is None or bool(label != label)
    except TypeError:  # pandas.NA refuses to be true or false
        return True
