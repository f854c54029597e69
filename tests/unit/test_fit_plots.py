import numpy as np
from matplotlib.figure import Figure

from lecturelib import validation
from lecturelib.live import plots


def test_many_points_are_thinned_and_the_extremes_are_kept():
    x, y = np.random.default_rng(0).standard_normal((2, 100_000))
    ax = Figure().subplots()
    count = plots.fit_points(ax, x, y, held_out=x > 1)
    training, held_out = (line.get_xydata()[:-1] for line in ax.lines)
    assert len(training) + len(held_out) == count <= 2000
    assert training[:, 0].min() == x.min()
    assert held_out[:, 0].min() > 1 >= training[:, 0].max()


def test_a_curve_that_leaves_by_the_top_gets_arrowheads():
    ax = Figure().subplots()
    ax.set_ylim(0, 2)
    plots.capped_curve(ax, [0, 1, 2], np.array([1, 3, 1e300]), color="black")
    assert ax.lines[-1].get_xydata()[:-1].tolist() == [[1, 2], [2, 2]]


def test_constant_columns_with_awkward_names_can_be_drawn():
    x, y, fig = np.zeros(10), np.zeros(10), Figure()
    errors, (left, right) = validation.errors_by_degree(x, y, 5), fig.subplots(1, 2)
    plots.fit_axes(left, x, y, ("$ per m^2_$", "<b>y</b>"))
    plots.fit_curve(left, errors.fits[0])
    plots.error_axes(right, errors)
    plots.error_curves(right, errors)
    plots.chosen_degree(right, errors, 0)
    fig.draw_without_rendering()
    assert left.get_xlabel() == "$ per m^2_$"
    assert right.get_ylim() == (0, 1)
