"""Special functions, from `math`. Importing SciPy's would cost a page of the site 50 MB."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics.checks import Floats

log_gamma = np.vectorize(math.lgamma, otypes=[float])
_erfc = np.vectorize(math.erfc, otypes=[float])


def normal_cdf(z: ArrayLike) -> Floats:
    """Φ(z), which keeps its digits far into the lower tail."""
    with np.errstate(under="ignore"):
        return _erfc(np.divide(z, -math.sqrt(2))) / 2


def log_power(base: ArrayLike, exponent: ArrayLike) -> Floats:
    """log(base ** exponent), where 0 ** 0 is 1."""
    with np.errstate(divide="ignore"):
        return np.multiply(exponent, np.log(np.where(np.equal(exponent, 0), 1.0, base)))
