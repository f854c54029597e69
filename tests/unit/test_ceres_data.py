import numpy as np
import pytest

from lecturelib import data


def test_the_observations_hold_nothing_from_1802():
    piazzi, later = data.piazzi(), data.ceres_in_1802()
    assert (piazzi.days.shape, piazzi.sky.shape, piazzi.earth.shape) == ((19,), (19, 2), (19, 3))
    assert (np.diff(piazzi.days) > 0).all()
    assert piazzi.days[-1] < 42
    assert later.days.tolist() == [365]
    with pytest.raises(ValueError, match="read-only"):
        piazzi.sky[0] = 0


def test_the_earth_is_near_the_sun_in_winter_and_returns_in_a_year():
    piazzi, later = data.piazzi(), data.ceres_in_1802()
    assert np.linalg.norm(piazzi.earth, axis=1) == pytest.approx(0.985, abs=0.003)
    assert later.earth[0] == pytest.approx(piazzi.earth[0], abs=0.02)


def test_the_values_are_those_of_the_source(outside_data):
    if not (path := outside_data / "ceres_1801.csv").exists():
        pytest.skip(f"There is no {path}")
    source = np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(2, 8))
    ours = [
        np.c_[part.days, part.sky, part.earth] for part in (data.piazzi(), data.ceres_in_1802())
    ]
    assert np.array_equal(np.vstack(ours), source)


def test_the_earths_drawn_positions_agree_with_the_tables_a_year_apart():
    for table in (data.piazzi(), data.ceres_in_1802()):
        assert np.abs(data.earth_positions(table.days) - table.earth).max() < 0.002
