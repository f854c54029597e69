"""Each line of notebook 06's derivations."""

import numpy as np
import pytest
import sympy as sp

from lecturelib import data, perceptron


def test_the_distance_to_a_hyperplane():
    w, p, other = (sp.Matrix(sp.symbols(f"{name}:3", real=True)) for name in "wpq")
    t, w0, length = sp.Symbol("t", real=True), -w.dot(p), sp.sqrt(w.dot(w))
    x = p + t * w / length
    assert sp.expand(w.dot(other) + w0 + w.dot(p - other)) == 0
    assert sp.simplify((w.dot(x) + w0) / length - t) == 0
    assert sp.cancel((x - p).dot(x - p)) == t**2
    aside = w.cross(other)  # any direction within the hyperplane only makes the way longer
    assert sp.expand((x - p).dot(aside)) == 0


@pytest.mark.parametrize(("gamma", "shift"), [(0.1, 0), (0.3, 1)])
def test_the_mistake_bound(gamma, shift):
    X, y = data.with_margin(gamma, 40)
    X = X + shift
    run, best = perceptron.history(X, y), perceptron.margin(X, y)
    v, z, u = run.weights, (y[:, None] * np.c_[X, np.ones(40)])[run.rows], np.r_[best.w, best.w0]
    k, squares, slack = np.arange(len(v)), np.sum(v**2, axis=1), 1e-9
    overlaps = np.sum(v[:-1] * z, axis=1)
    assert run.converged and run.updates > 5 and not v[0].any()
    assert u @ u == pytest.approx(1)
    assert v[1:] == pytest.approx(v[:-1] + z)

    assert (z @ u >= best.gamma - slack).all()
    assert (v @ u >= k * best.gamma - slack).all()

    assert np.diff(squares) == pytest.approx(2 * overlaps + np.sum(z**2, axis=1))
    assert (overlaps <= slack).all()
    assert (np.diff(squares) <= best.R**2 + slack).all()
    assert (squares <= k * best.R**2 + slack).all()

    assert (v @ u <= np.sqrt(squares) + slack).all()
    assert run.updates <= (best.R / best.gamma) ** 2
