"""What the prose of notebook 04 says, held against its labs."""

import re

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import multivariate_normal, norm

from lecturelib import decision, roc


def says(lab, preset=None, **settings):
    return lab.frame(**lab.presets.get(preset, {}) | settings).readout


def aucs(lesson, preset=None, **settings):
    readout = says(lesson.which_filter, preset, **settings)
    return [float(auc) for auc in re.findall(r"AUC (\d\.\d\d)", readout)]


def test_the_shorter_bars_make_the_best_of_the_sixteen_rules(lesson):
    readout = says(lesson.sixteen_rules, "The best rule")
    assert "− − + +. Its risk is 0.060 + 0.120 + 0.070 + 0.070 = 0.320" in readout
    assert "The Bayes rule is − − + +, with risk 0.320" in readout
    assert "Your rule is − + − +" in says(lesson.sixteen_rules)


def test_the_priors_visit_just_the_five_rules_on_the_roc_of_the_likelihood_ratio(lesson):
    p, q = lesson.p_edge, lesson.p_non_edge
    visited = {
        tuple(decision.bayes_rule(p, q, prior, 1, 2) == 1) for prior in np.arange(5, 96) / 100
    }
    assert visited == set(map(tuple, lesson.rules[[0, 1, 3, 7, 15]]))
    counts = np.rint(10 * np.r_[p, q]).astype(int)
    curve = roc.curve(np.repeat([1, -1], 10), np.repeat(np.tile(p / q, 2), counts))
    assert np.array(sorted(visited)) @ np.c_[q, p] == pytest.approx(np.c_[curve.fpr, curve.tpr])


def test_a_wrong_prior_costs_little_or_much_and_minimax_has_a_price(lesson):
    assert "is 0.123, and the Bayes risk is 0.123" in says(lesson.worst_case, "The right prior")
    assert "is 0.154, and the Bayes risk is 0.151" in says(lesson.worst_case, prior=0.2)
    assert "your risk is 0.469" in says(lesson.worst_case, "A nasty surprise")
    assert decision.risk(0.5, 0.5, [0.15, 0.7]) == pytest.approx([0.5, 0.5])  # a coin
    safe = says(lesson.worst_case, "Play safe")
    assert "worst case is 0.227" in safe
    assert "risk 0.227 at every prior" in safe
    hardest = says(lesson.worst_case, assumed=0.38, loss_fn=3, reveal=True)
    assert re.search(r"worst case is 0\.37.*has risk 0\.36[5-9]", hardest, re.S)


def test_empirical_risk_flatters_and_both_risks_close_in(lesson):
    few, many = (np.array([lesson.learn_from(N, s)[3] for s in range(150)]) for N in (10, 1000))
    bayes = norm.sf(1)
    assert "with risk 0.159" in says(lesson.empirical_risk)
    assert np.mean(few[:, 0] < bayes) > 0.5
    assert np.mean(few[:, 0] == 0) > 0.25
    assert min(few[:, 1].min(), many[:, 1].min()) >= bayes
    assert few[:, 0].mean() < many[:, 0].mean() < bayes < many[:, 1].mean() < few[:, 1].mean()
    assert many.mean(axis=0) == pytest.approx([bayes, bayes], abs=0.01)


def test_how_many_pixels_are_edges(lesson):
    is_edge = lesson.photo.labels == 1
    assert f"{is_edge[lesson.training].mean():.0%}" == "6%"
    assert lesson.training.sum() == 185_000


def test_with_equal_losses_no_pixel_is_an_edge(lesson):
    readout = says(lesson.edge_detector, "Equal losses")
    assert "T* = 2.75" in readout
    assert "finds 0% of edges and flags 0%" in readout
    ratios = lesson.detect("gradient", 1)[0].ratios
    assert ratios.max() < 2
    assert np.corrcoef(ratios, np.arange(32))[0, 1] > 0.95


def test_shadows_make_false_alarms_and_the_bench_makes_misses(lesson):
    found, y = lesson.detect("gradient", 1)[1] > 1.2, lesson.photo.labels
    floor, bench = np.s_[420:490, 600:741], np.s_[100:118, 60:280]
    assert found[floor][y[floor] == -1].sum() > 200
    assert found[bench][y[bench] == 1].mean() < 1 / 3


def test_too_much_blur_lowers_the_auc(lesson):
    assert "AUC 0.79" in says(lesson.edge_detector)
    assert "AUC 0.67" in says(lesson.edge_detector, "Too much blur")


def test_the_bayes_threshold_is_nearly_the_best_on_the_other_half(lesson):
    def risks(T):
        readout = says(lesson.edge_detector, T=T)
        return [float(risk) for risk in re.findall(r"risk (?:is )?(\d\.\d+)", readout)]

    assert "T* = 0.27" in says(lesson.edge_detector, "The Bayes rule")
    yours, bayes = np.transpose([risks(T) for T in np.arange(0, 1.3, 0.1)])
    assert 0 < bayes[0] - yours.min() < 0.02
    at_the_start = risks(lesson.edge_detector.controls["T"].start)
    assert at_the_start[0] > at_the_start[1]


def test_two_filters_beat_one_and_six_bring_back_the_curse(lesson):
    alone = [lesson.judge((one,), 12)[1][1].auc for one in lesson.bank.values()]
    assert np.round(alone[:3], 2).tolist() == [0.79, 0.80, 0.73]
    assert aucs(lesson, "Gradient and colour")[1] == 0.82
    assert aucs(lesson, "All six") == [0.98, 0.68]
    assert "2,985,984 cells. 32% of held-out" in says(lesson.which_filter, "All six")
    assert aucs(lesson, "All six, finer bins") == pytest.approx([1, 0.5], abs=0.04)
    assert aucs(lesson, "All six, coarse bins")[1] >= 0.8


@pytest.mark.parametrize(("d", "rho"), [(2, 0.8), (20, 0), (20, 0.7)])
def test_the_posterior_of_the_patches_is_logistic_and_errs_on_10_6_per_cent(lesson, d, rho):
    X, y = lesson.patches(100_000, d, rho, np.random.default_rng(0))
    covariance, half = (1 - rho) * np.eye(d) + rho, np.arange(d) < d / 2
    assert np.cov(X[y == 1].T) == pytest.approx(covariance, abs=0.03)
    mean = half * (y @ X / len(y))[half].mean()
    edge, other = (multivariate_normal(sign * mean, covariance).pdf(X) for sign in (1, -1))
    posterior = edge / (edge + other)
    assert np.allclose(posterior, expit(2 * X @ np.linalg.solve(covariance, mean)))
    assert np.mean((posterior > 0.5) != (y == 1)) == pytest.approx(0.106, abs=0.003)


def test_regression_learns_how_often_the_label_is_an_edge(lesson):
    rng = np.random.default_rng(0)
    (X, y), (new, truth) = lesson.patches(5000, 4, 0.5, rng), lesson.patches(50_000, 4, 0.5, rng)
    p = expit(lesson.logistic_regression(X, y, new))
    tenth = (10 * p).astype(int)
    assert np.bincount(tenth, truth == 1) / np.bincount(tenth) == pytest.approx(
        np.bincount(tenth, p) / np.bincount(tenth), abs=0.04
    )


def test_naive_bayes_is_bayes_theorem_with_independent_pixels(lesson):
    X, y = lesson.patches(31, 4, 0.3, np.random.default_rng(0))
    edge, other = X[y == 1], X[y == -1]
    sd = np.sqrt((16 * edge.var(axis=0) + 15 * other.var(axis=0)) / 31)
    ratio = norm.logpdf(X, edge.mean(axis=0), sd) - norm.logpdf(X, other.mean(axis=0), sd)
    assert lesson.naive_bayes(X, y, X) == pytest.approx(ratio.sum(axis=1) + np.log(16 / 15))


def test_a_wrong_model_can_win_early_and_stays_wrong(lesson):
    naive, full, direct = lesson.race(20, 0.1).values()
    assert naive[20] < direct[20] - 0.01
    assert naive[50] < direct[50] < full[50]
    assert direct[1000] < full[1000] < naive[1000]
    naive, full, direct = lesson.race(20, 0.7).values()
    assert min(naive.values()) > 0.3
    assert full[1000] < 0.13
    naive, full, direct = lesson.race(20, 0).values()
    assert all(naive[N] < direct[N] < full[N] for N in (50, 100, 200, 500))


def test_the_parameter_counts(lesson):
    assert "61, 461 and 21 parameters" in says(lesson.two_ways_to_learn)
    for d, count in ((20, 461), (100 * 100, 100_030_001)):
        means, covariances, prior = 2 * d, 2 * sum(range(d + 1)), 1
        assert means + covariances + prior == d * (d + 3) + 1 == count
