from decimal import Decimal

import numpy as np
import pytest

from lecturelib.live import plots


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (25_750, "25,750"),
        (np.int64(10**7), "10⁷"),
        (-2.5e9, "-2.5×10⁹"),
        (np.inf, "inf"),
        pytest.param(9_996 * 10**400, "10⁴⁰⁴", id="rounded up"),
        pytest.param(11 * 10**10_000, "1.1×10¹⁰⁰⁰¹", id="huge"),
    ],
)
def test_a_number_of_any_size_is_written_rightly(number, text):
    assert plots.written(number) == text


def test_decimals():
    assert [plots.written(n, 2) for n in (1901.466, -1e-9)] == ["1,901.47", "0.00"]


def test_a_share_keeps_three_digits_however_small():
    shares = 0, 0.5236, 0.00249, 1e-8, Decimal("2.345678e-5000")
    assert [*map(plots.percent, shares)] == ["0%", "52.4%", "0.249%", "10⁻⁸", "2.35×10⁻⁵⁰⁰⁰"]
