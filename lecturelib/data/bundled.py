"""Real data sets that need no download. Each is loaded once, and cannot be written to."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturelib._inputs import Floats, Ints, NoAnswer


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """`X` has one row per example and one named column per measurement. `y` is the outcome."""

    X: Floats
    y: NDArray[Any]
    columns: tuple[str, ...]
    outcomes: tuple[str, ...]  # the names of the columns of `y`

    def __post_init__(self) -> None:
        self.X.flags.writeable = self.y.flags.writeable = False

    def __repr__(self) -> str:
        return f"<Dataset: {len(self.X):,} examples of {len(self.columns)} measurements>"

    def column(self, name: str) -> Floats:
        if name not in self.columns:
            raise NoAnswer(f"There is no column {name!r}. Choose from {list(self.columns)}.")
        return self.X[:, self.columns.index(name)]


def ct_ratings() -> tuple[Ints, Ints]:
    """(labels, ratings) of 109 CT scans, +1 if abnormal (Hanley and McNeil, 1982)."""
    scans = {-1: [33, 6, 6, 11, 2], 1: [3, 2, 2, 11, 33]}  # how many were rated 1, 2, … 5
    labels = np.repeat(list(scans), [sum(counts) for counts in scans.values()])
    return labels, np.concatenate([np.repeat([1, 2, 3, 4, 5], counts) for counts in scans.values()])


@cache
def breast_cancer() -> Dataset:
    """30 measurements of cell nuclei in 569 biopsies, +1 if malignant (Wolberg et al., 1995)."""
    from sklearn.datasets import load_breast_cancer

    bunch = load_breast_cancer()
    malignant = np.where(bunch.target == 0, 1, -1)  # scikit-learn codes benign as 1
    return Dataset(bunch.data, malignant, tuple(map(str, bunch.feature_names)), ("malignant",))


@cache
def digits() -> Dataset:
    """1,797 handwritten digits of 8 × 8 pixels from 0 to 1 (Alpaydin and Kaynak, 1998)."""
    from sklearn.datasets import load_digits

    bunch = load_digits()
    return Dataset(bunch.data / 16, bunch.target, tuple(bunch.feature_names), ("digit",))


@cache
def diabetes() -> Dataset:
    """Ten measurements of 442 patients, and their illness a year later (Efron et al., 2004)."""
    from sklearn.datasets import load_diabetes

    bunch = load_diabetes(scaled=False)
    blood = ("cholesterol", "LDL", "HDL", "cholesterol/HDL", "log triglycerides", "glucose")
    columns = ("age", "sex", "BMI", "blood pressure", *blood)
    return Dataset(bunch.data, bunch.target, columns, ("progression",))


@cache
def linnerud() -> Dataset:
    """Three exercises and three body measurements of 20 men (Linnerud, in Tenenhaus, 1998)."""
    from sklearn.datasets import load_linnerud

    bunch = load_linnerud()
    exercises, body = ("chin-ups", "sit-ups", "jumps"), ("weight", "waist", "pulse")
    return Dataset(bunch.data, bunch.target, exercises, body)
