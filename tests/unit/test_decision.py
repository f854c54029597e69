import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from lecturelib import decision, roc


def test_the_bayes_point_of_two_gaussians():
    model, T_star = roc.Binormal(2), decision.bayes_threshold(0.1, 1, 5)
    T = T_star / 2 + 1
    assert (T_star, T) == pytest.approx((0.5877866649021191, 1.2938933324510595))
    assert model.log_ratio(T) == pytest.approx(T_star)
    assert decision.risk(model.fpr(T), model.tpr(T), 0.1, 1, 5) == pytest.approx(0.2080964719576775)


@pytest.mark.parametrize("seed", range(10))
def test_least_risk_is_where_the_roc_has_slope_e_to_the_threshold(seed):
    prior, loss_fp, loss_fn, d = np.random.default_rng(seed).uniform([0.2, 1, 1, 1], [0.8, 4, 4, 3])
    model = roc.Binormal(d)
    T = minimize_scalar(
        lambda T: decision.risk(model.fpr(T), model.tpr(T), prior, loss_fp, loss_fn), bounds=(-4, 6)
    ).x
    near = [T - 1e-5, T + 1e-5]
    slope = np.diff(model.tpr(near))[0] / np.diff(model.fpr(near))[0]
    assert np.log(slope) == pytest.approx(
        decision.bayes_threshold(prior, loss_fp, loss_fn), abs=1e-4
    )


@pytest.mark.parametrize(
    ("arguments", "cause"), [((0,), "prior"), ((1,), "prior"), ((0.5, 0), "loss_fp")]
)
def test_a_threshold_that_would_be_infinite_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        decision.bayes_threshold(*arguments)
