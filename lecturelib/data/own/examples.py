"""What the pickers hold until the reader brings a file."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from lecturelib.data.bundled import breast_cancer
from lecturelib.data.own.photographs import Photograph

if TYPE_CHECKING:
    import pandas as pd

PICKS = {"x": "worst area", "y": "mean radius"}  # a pair that needs a curve


@cache
def table() -> pd.DataFrame:
    import pandas as pd

    biopsies = breast_cancer()
    made = pd.DataFrame(biopsies.X, columns=list(biopsies.columns))
    made.insert(0, "diagnosis", np.where(biopsies.y == 1, "malignant", "benign"))
    return made


@cache
def photograph() -> Photograph:
    from skimage.data import coffee

    return Photograph(coffee(), ())
