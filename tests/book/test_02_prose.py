"""What the prose of notebook 02 says, held against its labs."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from scipy import linalg, stats
from scipy.spatial import distance

from lecturelib import data, dimension
from lecturelib.exercises import check


def says(lab, preset=None, **settings):
    return lab.frame(**lab.presets.get(preset, {}) | settings).readout


def percentages(readout):
    return [float(number) for number in re.findall(r"([\d.]+)%", readout)]


def test_numbers_of_any_size_are_written_rightly(lesson):
    assert lesson.written(25_750) == "25,750"
    assert lesson.written(9_996 * 10**400) == "10⁴⁰⁴"
    assert lesson.written(11 * 10**10_000) == "1.1×10¹⁰⁰⁰¹"
    assert lesson.percent(Decimal("2.345678e-5000")) == "2.35×10⁻⁵⁰⁰⁰"


def test_the_peel_takes_over(lesson):
    assert "peel holds 14.3%" in says(lesson.peel)
    assert "peel holds 99.4%" in says(lesson.peel, "100 dimensions")
    assert "peel holds 63.4%" in says(lesson.peel, "A thinner peel")
    for eps in (0.05, 1e-4, 1e-12):
        assert dimension.shell_fraction(1 / eps, eps) == pytest.approx(0.63, abs=0.02)
        assert dimension.shell_fraction(0.1 / eps, eps) == pytest.approx(0.1, rel=0.05)


def test_the_ball_vanishes_in_its_cube(lesson):
    assert "ball fills 78.5%" in says(lesson.peel, d=2)
    assert "ball fills 0.249%" in says(lesson.peel, d=10)


def test_the_peel_at_the_far_ends(lesson):
    far = says(lesson.peel, "The far ends")
    assert "peel holds 10⁻⁸ of the volume, and 0 of 2,000" in far
    assert "peel holds 10⁻¹² of" in says(lesson.peel, "The far ends", d=1)
    assert "all but 5.01×10⁻³⁰¹¹ of" in says(lesson.peel, d=10_000, eps=0.5)
    share = Decimal(1)
    for d in range(2, 10_001, 2):
        share *= Decimal(np.pi) / (2 * d)
    assert f"{share:.2e}" == "6.66e-16851"
    assert "fills 6.66×10⁻¹⁶⁸⁵¹ of" in far


@pytest.mark.parametrize("d", [1, 2, 100, 10_000])
def test_the_sampled_distances_are_those_of_the_chi_law(lesson, d):
    readout = says(lesson.gaussian_shell, d=d)
    mean, sd, _, peak = map(float, re.findall(r"\d+\.\d+", readout)[:4])
    assert (mean, sd) == pytest.approx((stats.chi.mean(d), stats.chi.std(d)), abs=0.06)
    assert peak == {1: 0, 2: 1, 100: 9.95, 10_000: 99.99}[d]
    exact, sampled = percentages(readout)
    assert sampled == pytest.approx(exact, abs=3)


def test_nobody_lives_near_the_centre(lesson):
    readout = says(lesson.gaussian_shell, "d = 100")
    assert float(re.search(r"least (\d+\.\d+)", readout)[1]) > 5
    assert 2000 * dimension.radius_share(0, 5, 100) < 1e-9
    assert "from 9.0 to 11.0 holds 84.3%" in readout
    assert stats.chi.std([30, 100, 10_000]) == pytest.approx(0.71, abs=0.01)


def test_the_shadow_stays_the_same(lesson):
    plane, huge = (lesson.gaussian_shell.frame(d=d).pixels for d in (2, 10_000))
    assert np.array_equal(plane[:280, :300], huge[:280, :300])
    assert not np.array_equal(plane[:280, 350:600], huge[:280, 350:600])


def test_a_distance_map_keeps_distances_from_the_centre_and_no_others(lesson):
    cloud = lesson.gaussians(0)
    np.testing.assert_allclose(cloud.flattened(2), cloud.shadow(2))
    shadow, mapped = cloud.shadow(100), cloud.flattened(100)
    np.testing.assert_allclose(np.hypot(*mapped.T), cloud.radii[100])
    stretch = mapped / shadow
    np.testing.assert_allclose(stretch[:, 0], stretch[:, 1])
    assert stretch.min() > 1
    unmapped = np.random.default_rng(0).standard_normal((200, 100))
    assert distance.pdist(mapped[:200]).min() < 0.2 < 8 < distance.pdist(unmapped).min()


def test_the_bills(lesson):
    lab = lesson.data_bill
    assert "histogram 500." in says(lab, "A plane")
    assert "histogram 50,000." in says(lab, "100 times the data")
    assert "histogram 500,000." in says(lab, "100 times the data", d=5)
    assert "reach 1,000 of the histogram's 10¹⁰ cells" in says(lab, "d = 10")
    assert "hyperplane 505, Gaussian 25,750, histogram 5×10¹⁰⁰." in says(lab, "d = 100")
    assert "Gaussian 51,500" in says(lab, "d = 100", k=10)
    assert "histogram's 2×10¹³⁰¹⁰ cells" in says(lab, "d = 10,000", B=20)
    assert round(Fraction(20**10_000, 10**13_010), 2) == 2


@pytest.mark.parametrize(("N", "B"), [(10, 2), (1000, 10), (100_000, 2), (100_000, 20)])
def test_the_sampled_share_of_empty_cells_is_the_expected_one(lesson, N, B):
    shares, slices = lesson.scatter_over_cells(N, B, 0)
    for d, share in shares.items():
        exact = dimension.empty_share(B**d, N)
        at_most_sd = np.sqrt(exact * (1 - exact) / B**d)  # that of independent cells
        assert share == pytest.approx(exact, abs=4 * at_most_sd + 1e-15)
    assert slices[1].sum() == slices[2].sum() == N
    assert np.mean(slices[2] == 0) == pytest.approx(shares[2])
    assert not slices[30].any()


def divergence_of_fit(X):
    """How far the fitted log density falls short of the standard Gaussian's, on average."""
    mean, covariance = X.mean(axis=0), np.cov(X.T, bias=True)
    inverse, log_volume = np.linalg.inv(covariance), np.linalg.slogdet(covariance)[1]
    return (np.trace(inverse) + mean @ inverse @ mean - len(mean) + log_volume) / 2


@pytest.mark.parametrize(("d", "k"), [(10, 10), (30, 5), (30, 10)])
def test_k_examples_per_parameter_cost_one_over_2k_of_log_density(d, k):
    rng, N = np.random.default_rng(d), k * dimension.parameter_counts(d, 1)["Gaussian"]
    shortfall = np.mean([divergence_of_fit(rng.standard_normal((N, d))) for _ in range(40)])
    assert shortfall == pytest.approx(1 / (2 * k), rel=0.1)


@pytest.mark.parametrize("d", [10, 100])
def test_a_multiple_of_d_examples_gets_every_directions_variance_roughly_right(d):
    variances = np.linalg.eigvalsh(np.cov(np.random.default_rng(0).standard_normal((d, 50 * d))))
    assert variances == pytest.approx(1, abs=0.35)


def test_a_fitted_gaussian_is_nearer_the_true_density_than_a_histogram():
    rng, truth = np.random.default_rng(0), stats.multivariate_normal([0] * 4)
    X, new = rng.standard_normal((2, 1000, 4))
    fitted = stats.multivariate_normal(X.mean(axis=0), np.cov(X.T, bias=True)).pdf(new)

    def misplaced(density):
        return np.mean(np.maximum(1 - density / truth.pdf(new), 0))

    for B in range(2, 13):
        grid, (edges, *_) = np.histogramdd(X, B, [(-5, 5)] * 4, density=True)
        assert misplaced(grid[tuple(np.digitize(new, edges).T - 1)]) > 4 * misplaced(fitted)


def test_the_learners_fail_in_the_order_of_their_bills(lesson):
    *errors, bayes = percentages(says(lesson.race, "Few dimensions"))
    assert bayes == round(100 * stats.norm.cdf(-1), 1) == 15.9
    assert errors == pytest.approx([bayes] * 3, abs=1.5)
    assert np.sqrt(0.159 * 0.841 / 2000) == pytest.approx(0.01, abs=0.002)
    hyperplane, gaussian, histogram, _ = percentages(says(lesson.race, "Many dimensions"))
    assert bayes < hyperplane < 22 < 33 < gaussian < histogram
    assert "hyperplane 6, Gaussian 40, histogram 1,024." in says(lesson.race, d=5)
    _, grid = lesson.run_race(False, 0)
    assert grid[2, lesson.race_dims.index(10)] == pytest.approx(0.5, abs=0.015)
    assert np.nanmin(grid) > 0.159 - 0.025


def test_where_a_learner_has_no_fit_the_lab_says_why(lesson):
    _, grid = lesson.run_race(False, 0)
    d, N = np.meshgrid(lesson.race_dims, lesson.race_sizes, indexing="ij")
    np.testing.assert_array_equal(np.isnan(grid), [d >= N, 2 * d >= N, np.zeros_like(d)])
    few = says(lesson.race, "Too few examples")
    assert "Gaussian has no fit" in few
    assert "needs more than d examples, and a class has 50" in few
    assert "The hyperplane needs N > d" in says(lesson.race, d=100, N=20)


def test_a_wrong_model_stays_wrong(lesson):
    *wrong, histogram, bayes = percentages(says(lesson.race, "The wrong model"))
    assert wrong == pytest.approx([28, 28], abs=0.5)
    assert histogram == pytest.approx(bayes, abs=2)
    assert lesson.run_race(True, 0)[1][:2, 1, 2:] == pytest.approx(0.28, abs=0.01)


@pytest.mark.parametrize("d", [3, 100])
def test_a_flat_sheet_needs_two_components_and_a_curved_one_three(lesson, d):
    def lost(preset, **settings):
        return percentages(says(lesson.hidden_surface, preset, d=d, noise=0, **settings))[0]

    assert lost("A flat sheet") == lost("Room to bend") == 0
    assert lost("A flat sheet", m=1) > 30
    assert lost(None) > 5


def test_the_planted_plane_is_found_under_much_noise(lesson):
    assert percentages(says(lesson.hidden_surface, "Much noise"))[0] == pytest.approx(29, abs=0.5)
    _, pca, _ = lesson.analysed("flat sheet", 100, 0.1, 0)
    planted = data.hidden_sheet(100)[0].reshape(-1, 100)
    assert np.degrees(linalg.subspace_angles(planted.T, pca.components_[:2].T)).max() < 6
    assert pca.explained_variance_[2:].sum() == pytest.approx(98 * 0.1**2, rel=0.03)
    assert pca.explained_variance_[1] > 20 * pca.explained_variance_[2]


def test_twenty_components_keep_most_of_the_digits(lesson):
    X, pca, _ = lesson.analysed("digits", 64, 0, 0)
    centred, kept = X - X.mean(axis=0), pca.components_[:20]
    lost = np.sum((centred - centred @ kept.T @ kept) ** 2) / np.sum(centred**2)
    assert f"20 of 64 components loses {lost:.1%}" in says(lesson.hidden_surface, "Digits")
    assert round(1 - lost, 2) == 0.89
    assert "only 64 to keep" in says(lesson.hidden_surface, "Digits", m=100)


def test_what_the_exercises_conclude():
    assert check("dimension.half_peel", 0.007).right
    points = np.random.default_rng(0).standard_normal((30, 5000))
    assert np.linalg.norm(points[1:] - points[0], axis=1) == pytest.approx(100, abs=4)
    for model, d in {"histogram": 7, "Gaussian": 198, "hyperplane": 19_999}.items():
        within, beyond = (5 * dimension.parameter_counts(n, 4)[model] for n in (d, d + 1))
        assert within <= 100_000 < beyond
