"""What the prose of notebook 03 says, held against its labs."""

import re
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecturelib import estimators, regression, validation


def says(lab, preset=None, **settings):
    return lab.frame(**lab.presets.get(preset, {}) | settings).readout


def figure(words, readout):
    return float(re.search(rf"{words} (-?[\d,]*\.?\d+)", readout)[1].replace(",", ""))


def within_sampling_error(samples, exact, axis=0):
    error = samples.std(axis=axis) / np.sqrt(samples.shape[axis])
    return (np.abs(samples.mean(axis=axis) - exact) < 4 * error).all()


def test_the_variance_of_the_mean_falls_as_one_over_N(lesson):
    N, squares = np.arange(1, 1001), (lesson.repeat("mean", 0)[1] - 1) ** 2
    assert within_sampling_error(squares, 1 / N)
    assert np.polyfit(np.log(N), np.log(squares.mean(axis=0)), 1)[0] == pytest.approx(-1, abs=0.05)
    wide, narrow = (
        figure("spans", says(lesson.sampling, p)) for p in (None, "Four times the data")
    )
    assert wide / narrow == pytest.approx(2, rel=0.1)


def test_no_bias_or_no_variance_is_not_enough(lesson):
    assert within_sampling_error((lesson.repeat("first point", 0)[1] - 1) ** 2, 1)
    assert "bias -1.00, variance 0.0000" in says(lesson.sampling, "Ignore the data")


def test_the_mean_of_cauchy_data_never_improves(lesson):
    for N in (1, 100, 1000):
        readout = says(lesson.sampling, "Heavy tails", N=N)
        assert figure("spans", readout) == pytest.approx(2, rel=0.2)
        assert figure("variance", readout) > 100


def test_simulated_variance_estimates_have_the_exact_mean_and_error(lesson):
    for N in (2, 5, 30):
        for extra in lesson.divisors:
            g = lesson.sums_of_squares(0)[N - 1] / (N + extra)
            exact = estimators.VarianceEstimator(N, N + extra)
            assert within_sampling_error(g, exact.mean)
            assert within_sampling_error((g - 1) ** 2, exact.parts.error)


def test_N_plus_one_wins_by_less_and_less(lesson):
    for extra, error in {-1: 0.5, 0: 0.36, 1: 0.333}.items():
        assert figure("expected error", says(lesson.divisor, extra=extra)) == error
    for N in range(2, 31):
        errors = estimators.VarianceEstimator(N, N + np.arange(-1, 4)).parts.error
        assert errors.argmin() == 2
    assert errors.min() > 0.93 * errors.max()


def test_the_best_guess_is_the_posterior_mean(lesson):
    errors = [figure("= error", says(lesson.result_one, g=g)) for g in (0.6, 0.67, 0.75)]
    assert errors[1] == 0.0318 < min(errors[::2])
    assert "m = 0.667" in says(lesson.result_one)
    assert figure("variance", says(lesson.result_one, "Many tosses")) < 0.005


def test_shrinking_halves_the_error(lesson):
    assert "it is 0.0525. The least is 0.0227, at s = 0.57" in says(lesson.result_two)
    assert "expected error 0.0227" in says(lesson.result_two, s=0.57)
    best = {p: figure("s =", says(lesson.result_two, p)) for p in lesson.result_two.presets}
    assert max(best["Many tosses"], best["A very bent coin"]) < 0.15 < best["A fair coin"] == 1


def test_listed_outcomes_give_the_formulas_for_shrinking(lesson):
    for s, theta, N in [(0.2, 0.3, 4), (1, 0.05, 1), (0.5, 0.95, 40)]:
        readout = says(lesson.result_two, s=s, theta=theta, N=N)
        exact = [(s * (0.5 - theta)) ** 2, (1 - s) ** 2 * theta * (1 - theta) / N]
        assert_allclose([figure("Bias²", readout), figure("variance", readout)], exact, atol=6e-5)


def test_result_two_fails_around_the_posterior_mean():
    g = np.arange(5) / 4  # under the uniform prior, the five counts are equally likely
    m = np.array([estimators.CoinPosterior(k, 4 - k).mean for k in range(5)])
    left, right = np.mean((m - g) ** 2), np.mean((m - g.mean()) ** 2) + g.var()
    assert_allclose([left, right], [1 / 72, 13 / 72])
    assert right - left == pytest.approx(2 * np.cov(m, g, ddof=0)[0, 1])
    assert_allclose(m, (1 - 2 / 6) * g + 1 / 6)


def test_the_dilemma_runs_from_bias_to_variance(lesson):
    assert "bias² 1.51 + variance 0.10" in says(lesson.dilemma, "Too rigid")
    assert figure("bias²", says(lesson.dilemma, "Too rigid", N=100)) > 1.4
    assert "bias² 0.00 + variance 2.79 = expected error 3.79" in says(lesson.dilemma, "Too wild")
    assert "error 1.26.\nThe least is 1.26, at degree 5" in says(lesson.dilemma, "Just right")
    runs = lesson.trials(20, "evenly spaced", 0)
    assert (np.diff(runs.by_degree(1).bias2) < 0).all()
    assert (np.diff(runs.by_degree(1).variance) > 0).all()
    line = np.linspace(0, 1.5, 61)
    assert abs(line[runs.by_place(line, 14, 1)[1].variance.argmax()] - 0.75) > 0.7


@pytest.mark.parametrize(("N", "sigma"), [(6, 1.5), (15, 0.5), (20, 1), (100, 0.05)])
def test_simulated_errors_lie_on_the_exact_sum(lesson, N, sigma):
    runs = lesson.trials(N, "evenly spaced", 0)
    assert within_sampling_error(runs.errors(sigma), runs.by_degree(sigma).error)


def test_more_data_or_less_noise_affords_a_higher_degree(lesson):
    def parts(N, sigma):
        return lesson.trials(N, "evenly spaced", 0).by_degree(sigma)

    assert_allclose(parts(100, 1).variance, np.arange(1, 16) / 100, rtol=0.1)
    assert parts(6, 1).error.argmin() < parts(20, 1).error.argmin() < parts(20, 0.1).error.argmin()
    assert (np.diff(parts(20, 0).error) < 0).all()


def test_the_highest_degree_on_the_fewest_points(lesson):
    for spacing in ("evenly spaced", "random"):
        assert "cannot fix them" in says(lesson.dilemma, N=6, degree=6, spacing=spacing)
    assert "over a million" in says(lesson.dilemma, N=15, degree=14, spacing="random")
    x, fit = np.linspace(0, 1.5, 15), partial(regression.fit_polynomial, degree=14)
    exact = estimators.prediction_error(fit, lesson.f, x, 1).error
    assert figure("error", says(lesson.dilemma, N=15, degree=14)) == round(exact)


def test_with_random_x_a_few_datasets_with_a_bare_end_rule_the_average(lesson):
    means = []
    for seed in range(4):
        runs = lesson.trials(20, "random", seed)
        errors = runs.errors(1)[:, 7]
        assert np.median(errors) < 3 < 50 < errors.mean()
        assert np.sort(errors)[-10:].sum() > 0.7 * errors.sum()
        x = runs.dataset(errors.argmax(), 1)[0]
        assert max(x.min(), 1.5 - x.max()) > 0.2
        means.append(errors.mean())
    assert max(means) > 3 * min(means)


def test_the_best_degree_depends_on_the_range(lesson):
    for f, best in {lesson.f: 12, lambda x: 2 * np.sin(1.5 * x): 5}.items():
        runs = estimators.PolynomialTrials(f, np.linspace(0, 5, 20), [[0] * 20], 14, (0, 5))
        assert runs.by_degree(1).error.argmin() == best


@pytest.mark.parametrize("scheme", ["one split", "2 folds", "5 folds", "10 folds", "leave-one-out"])
def test_validation_curves_vary_and_average_to_the_exact_U(lesson, scheme):
    y, turns, errors, measured, exact = lesson.validate(scheme, 0)
    assert within_sampling_error(measured, exact, axis=2)
    assert (np.diff(measured[0], axis=0) <= 1e-12).all()
    assert exact[0, -1] < 1 < exact[1].min() < 0.7 * min(exact[1, [0, -1]])
    picks = measured[1].argmin(axis=0)
    assert np.bincount(picks).max() < 100
    assert measured[1].min(axis=0).mean() < exact[1].min()  # the winner flatters
    fit = partial(regression.fit_polynomial, degree=5)
    assert_allclose(errors.validation[5], validation.cross_validate(fit, lesson.x40, y, turns))


def test_one_split_is_gloomy_about_high_degrees(lesson):
    for seed in range(3):
        half, most = (lesson.validate(s, seed)[-1][1] for s in ("one split", "leave-one-out"))
        assert half[-1] > most[-1]


def test_training_error_is_optimistic_by_the_share_of_coefficients(lesson):
    x, rng = np.linspace(0, 1, 20), np.random.default_rng(0)
    old, new = lesson.f(x)[:, None] + rng.standard_normal((2, 20, 5000))
    fitted = regression.fit_polynomial(x, old, 3).predict(x)
    bias2 = regression.fit_polynomial(x, lesson.f(x), 3).sigma ** 2
    assert bias2 == pytest.approx(0.04575801245346668)
    for y, sign in ((old, -1), (new, 1)):
        assert within_sampling_error(np.mean((y - fitted) ** 2, axis=0), bias2 + 1 + sign * 4 / 20)


def test_a_penalty_tames_degree_fourteen(lesson):
    assert "least expected error is 1.40, at λ = 1." in says(lesson.regularise)
    y = lesson.f(lesson.x20)
    assert_allclose(lesson.ridge(14, 1000)(lesson.x20, y).predict(lesson.x20), y.mean(), atol=0.02)
    assert (np.diff(lesson.ridge_errors(14, y)[0]) > 0).all()
    exact = lesson.ridge_path(14)[1]
    assert exact.variance[0] > 10 * exact.bias2[0]
    assert exact.bias2[-1] > 10 * exact.variance[-1]


def test_with_a_tiny_penalty_degree_25_meets_the_points_and_is_tamer_than_14(lesson):
    assert "Training error 0.00" in says(lesson.regularise, degree=25, penalty=1e-4)
    assert lesson.ridge_path(25)[1].variance[0] < lesson.ridge_path(14)[1].variance[0] / 2


@pytest.mark.parametrize("degree", [5, 14, 25])
def test_the_ridge_lab_agrees_with_refits_and_with_simulation(lesson, degree):
    x, line = lesson.x20, np.linspace(0, 1.5, 1001)[1::2]
    Y = lesson.f(x)[:, None] + np.random.default_rng(0).standard_normal((20, 300))
    for i in (0, 12, -1):
        fit = lesson.ridge(degree, lesson.penalties[i])
        quick = lesson.ridge_errors(degree, Y[:, 0])[1][i]
        assert_allclose(quick, validation.leave_one_out(fit, x, Y[:, 0]), rtol=1e-6)
        errors = 1 + np.mean((fit(x, Y).predict(line).T - lesson.f(line)) ** 2, axis=1)
        assert within_sampling_error(errors, lesson.ridge_path(degree)[1].error[i])


def test_validation_usually_lands_near_the_best_penalty(lesson):
    Y = lesson.f(lesson.x20) + np.random.default_rng(1).standard_normal((200, 20))
    exact = lesson.ridge_path(14)[1].error
    reached = exact[[lesson.ridge_errors(14, y)[1].argmin() for y in Y]]
    assert np.mean(reached < 1.15 * exact.min()) > 0.75


def test_vapniks_margin_is_far_above_the_real_gap():
    margin = np.sqrt((3 * (np.log(2 * 1000 / 3) + 1) + np.log(4 / 0.05)) / 1000)
    assert margin == pytest.approx(0.1639783435313816)
    rng, y = np.random.default_rng(0), np.resize([1, -1], 11_000)
    for _ in range(20):
        X = 0.5 * y[:, None] + rng.standard_normal((len(y), 2))
        wrong = y * regression.fit_linear(X[:1000], y[:1000]).predict(X) <= 0
        assert wrong[1000:].mean() - wrong[:1000].mean() < margin / 3
