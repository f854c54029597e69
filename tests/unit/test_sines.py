import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecturelib import NoAnswer, data


def test_the_sine():
    assert_allclose(data.sine([0.2, (1 - np.pi / 2) / 5]), [0, 2], atol=1e-12)


@pytest.mark.parametrize("random_x", [False, True])
def test_the_trials_are_numpys_fits_to_their_datasets(random_x):
    runs = data.sine_trials(12, random_x=random_x)
    x, y = runs.dataset(7, sigma=0.5)
    assert_allclose(runs.fits(x, 3, 0.5)[7], np.polyval(np.polyfit(x, y, 3), x))


def test_more_points_keep_the_earlier_ones():
    few, more = (np.array(data.sine_trials(N, random_x=True).dataset(0, 1)) for N in (12, 15))
    assert_allclose(more[:, :12], few)


def test_one_point_is_refused():
    with pytest.raises(NoAnswer, match="N must be a whole number, at least 2"):
        data.sine_trials(1)
