import numpy as np
import pytest
from scipy import optimize

from lecturelib import NoAnswer, landscapes, mlp

X = np.linspace(-3, 3, 31)
Y = (abs(X + 1.4) < 0.9) | (abs(X - 1.8) < 0.5)
WINDOW = landscapes.Window(X, Y)


def test_a_waves_gradient_is_the_slope_of_its_batchs_energies():
    wave, theta = landscapes.Wave([1, 2, 3], [0.5, -1, 0]), np.array([0.3, 2])
    assert wave.energies([np.pi / 2]).ravel() == pytest.approx([1 / 8, 1 / 2, 1 / 2])
    slopes = (wave.energies(theta + 1e-6) - wave.energies(theta - 1e-6)) / 2e-6
    assert wave.gradient(theta, [0, 2]) == pytest.approx(slopes[[0, 2]].mean(axis=0))
    assert wave.gradient(theta, [[1], [2]]) == pytest.approx([slopes[1, 0], slopes[2, 1]])


def test_a_window_is_a_network_with_two_free_biases():
    b = np.array([-1, 0.7])
    net = mlp.Network([[3], [3]], -3 * b, [8, -8], -4)
    assert WINDOW.output(b, X) == pytest.approx(net.probability(X))
    assert WINDOW.loss([b, b]) == pytest.approx([net.loss(X, Y, "squared error")] * 2)
    assert WINDOW.gradient(b) == pytest.approx(-3 * net.gradient(X, Y, "squared error").Omega0)


def test_the_loss_rises_all_round_a_minimum_and_two_ways_from_a_saddle():
    minima, saddles = WINDOW.stationary_points()
    turns = np.linspace(0, 2 * np.pi, 200)
    ring = 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])
    assert len(minima) == len(saddles) == 3
    for point in minima:
        assert (WINDOW.loss(point + ring) > WINDOW.loss(point)).all()
    for point in saddles:
        assert np.diff(WINDOW.loss(point + ring) > WINDOW.loss(point)).sum() == 4
    best = optimize.brute(WINDOW.loss, [(-3, 3)] * 2, Ns=10)
    assert minima[0] == pytest.approx(best, abs=1e-3)


def test_a_loss_with_no_valley_has_no_stationary_points():
    minima, saddles = landscapes.Window(X, np.ones(31)).stationary_points()
    assert minima.shape == saddles.shape == (0, 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: landscapes.Wave([1, 2], [1]), "lengths differ"),
        (lambda: landscapes.Window([1, np.nan], [1, 0]), "NaN"),
        (lambda: WINDOW.loss([1, 2, 3]), "length 2"),
    ],
)
def test_input_with_no_answer_is_refused_with_its_cause(call, cause):
    with pytest.raises(NoAnswer, match=cause):
        call()
