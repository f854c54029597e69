import numpy as np
import pytest

from lecturelib import NoAnswer, perceptron
from lecturelib.data.gaps import with_margin


@pytest.mark.parametrize("gamma", [0.05, 0.4, 1.5, 2])
@pytest.mark.parametrize("n", [4, 41])
def test_the_margin_and_the_radius_are_exact(gamma, n):
    X, y = with_margin(gamma, n, seed=n)
    assert (y * X.sum(axis=1)).min() / np.sqrt(2) == pytest.approx(gamma)
    assert np.linalg.norm(X, axis=1).max() == pytest.approx(2)
    assert perceptron.margin(X, y).gamma == pytest.approx(gamma)


def test_the_points_slide_as_the_margin_changes():
    (X, y), (wider, labels) = with_margin(0.2, 30), with_margin(0.21, 30)
    assert (y == labels).all()
    assert np.abs(wider - X).max() < 0.02
    assert np.abs(with_margin(0.2, 30, seed=1)[0] - X).max() > 1


@pytest.mark.parametrize(("gamma", "n", "cause"), [(0, 9, "gamma"), (3, 9, "gamma"), (1, 3, "n ")])
def test_impossible_sets_are_refused(gamma, n, cause):
    with pytest.raises(NoAnswer, match=cause):
        with_margin(gamma, n)
