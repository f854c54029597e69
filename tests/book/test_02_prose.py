"""What the prose of notebook 02 says, held against its labs."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from scipy import linalg, stats
from scipy.spatial import distance

from lecturelib import data, dimension, learners, roc
from lecturelib.exercises import check
from tools.prose import coded, number, reads, regardless, setting, shown


def percentages(readout):
    return [float(number) for number in re.findall(r"([\d.]+)%", readout)]


def test_the_peel_takes_over(lesson, says, picks):
    start = setting("eps"), setting("d"), shown("holds")
    says("is the outer {} of … In {} dimensions it holds {}", *start)
    says("How much does it hold in {}?", lesson.peel.presets["100 dimensions"]["d"])
    says("the peel holds {} of the orange", shown("holds"))
    says("just {} of the radius, still holds {}", setting("eps"), shown("holds"))
    says("scatters {} points evenly", coded("ball_cloud(dimension.LADDER,"))
    for eps in (0.05, 1e-4):
        assert dimension.shell_fraction(1 / eps, eps) == pytest.approx(0.63, abs=0.02)
    exact, sampled, *_ = percentages(reads(lesson.peel, "100 dimensions"))
    assert sampled == pytest.approx(exact, abs=0.5)
    picks("peel", {"like its": exact < 10, "half": 30 < exact < 70, "More than": exact > 99})


def test_the_ball_vanishes_in_its_cube(lesson, says):
    volume = np.exp(dimension.log_ball_volume(3))
    says(r"$K_3={}\pi/{}$", *Fraction(volume / np.pi).limit_denominator(10).as_integer_ratio())
    says("fits in a cube of side {}", np.cbrt(volume / number("fills", reads(lesson.peel, d=3))))
    says("A disc fills {} of its square", shown("fills", d=2))
    d = 10
    says("In {} dimensions the ball fills {}", d, shown("fills", d=d))
    share = Decimal(1)
    for d in range(2, 10_001, 2):
        share *= Decimal(np.pi) / (2 * d)
    assert f"{share:.2e}" == "6.66e-16851"
    assert "fills 6.66×10⁻¹⁶⁸⁵¹ of" in reads(lesson.peel, d=10_000)


@pytest.mark.parametrize("d", [1, 2, 100])
def test_the_sampled_distances_are_those_of_the_chi_distribution(lesson, d):
    readout = reads(lesson.gaussian_shell, d=d)
    sampled = number("mean", readout), number("deviation", readout)
    assert sampled == pytest.approx((stats.chi.mean(d), stats.chi.std(d)), abs=0.06)


def test_nobody_lives_near_the_centre(lesson, says, picks):
    lab = lesson.gaussian_shell
    radius, points, d = shown("Within"), shown("of {} points"), lab.presets["100 dimensions"]["d"]
    says("The lab draws {} points", points)
    says("with a circle of radius {}", coded("Circle((0, 0),"))
    says("Of {} points in {} dimensions, how many lie within {}", points, d, radius)
    near = number("centre:", reads(lab, "100 dimensions")) / 2000
    picks("gaussian_shell", {"Nearly": near > 0.9, "half": 0.3 < near < 0.7, "None": near == 0})
    assert stats.chi.cdf(5, d) < 1e-12 < 0.5 < stats.chi.cdf(5, d / 4)
    low, high = np.sqrt(d) - 1, np.sqrt(d) + 1
    shell = map(regardless, [np.diff(stats.chi.cdf([low, high], d)), low, high])
    says("{} of the probability lies at distances between {} and {}", *shell)


def test_the_shell_moves_out_and_gets_no_thinner(says):
    r = np.linspace(0, 3, 31)
    peaks = (r[dimension.radius_density(r, d).argmax()] for d in (1, 2))
    says("the likeliest distance is {}. In … already {}", *peaks)
    says(r"settles at about ${}\sigma$", stats.chi.std([100, 10_000]))


def test_the_projection_stays_the_same(lesson):
    plane, huge = (lesson.gaussian_shell.frame(d=d, project=True).pixels for d in (2, 100))
    assert np.array_equal(plane[:, :350], huge[:, :350])
    assert not np.array_equal(plane, huge)


def test_a_distance_map_keeps_distances_from_the_centre_and_no_others():
    cloud = data.gaussian_cloud([2, 100], 200)
    np.testing.assert_allclose(cloud.flattened(2), cloud.shadow(2))
    mapped = cloud.flattened(100)
    np.testing.assert_allclose(np.hypot(*mapped.T), cloud.radii[100])
    unmapped = np.random.default_rng(0).standard_normal((200, 100))
    assert distance.pdist(mapped).min() < 0.2 < 8 < distance.pdist(unmapped).min()


def affordable(N, B, k=5):
    return max(d for d in range(1, 50) if k * dimension.parameter_counts(d, B)["histogram"] <= N)


def test_the_bills(lesson, says, picks):
    lab = lesson.data_bill
    N, B, two = lab.controls["N"].start, lab.controls["B"].start, lab.presets["Two bins"]["B"]
    says("with $k$ about {} or {}.", setting("k"), lambda place: 2 * place.values["k"])
    says("With {} bins along each axis, {} examples pay for a histogram in {}", B, N, setting("d"))
    says("You make do with only {} bins", two)
    assert affordable(N, B) == lab.controls["d"].start
    most = affordable(N, two)
    says("run out after $d={}$", lambda place: affordable(N, place.values["B"]))
    picks(
        "data_bill",
        {"Fewer than {}": lambda d: most < d, "About": 50 < most < 200, "thousands": most > 1000},
    )
    assert number("histogram", reads(lab, "Two bins", d=15)) > N
    says("there are ${}$ cells, and nearly", shown("of the {} cells"))
    assert number("reach", reads(lab, "10 dimensions")) > 0.999 * N
    says("they are {} and {} examples", shown("hyperplane"), shown("Gaussian"))
    says("while the histogram's is ${}$", shown("histogram"))
    assert "the 2×10¹³⁰¹⁰ cells" in reads(lab, d=10_000, B=20)
    assert round(Fraction(20**10_000, 10**13_010), 2) == 2


def test_a_fitted_gaussian_is_nearer_the_true_density_than_a_histogram():
    rng, truth = np.random.default_rng(0), stats.multivariate_normal([0] * 4)
    X, new = rng.standard_normal((2, 1000, 4))
    fitted = stats.multivariate_normal(X.mean(axis=0), np.cov(X.T, bias=True)).pdf(new)

    def misplaced(density):
        return np.mean(np.maximum(1 - density / truth.pdf(new), 0))

    for B in range(2, 13):
        grid, (edges, *_) = np.histogramdd(X, B, [(-5, 5)] * 4, density=True)
        assert misplaced(grid[tuple(np.digitize(new, edges).T - 1)]) > 4 * misplaced(fitted)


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


def test_the_learners_fail_in_the_order_of_their_bills(lesson, says, picks):
    *errors, bayes = percentages(reads(lesson.race))
    assert bayes == round(100 * stats.norm.cdf(-1), 1)
    assert errors == pytest.approx([bayes] * 3, abs=1.5)
    says("close to the Bayes error, {}", shown("Bayes error is"))
    says("**test set** of {} examples", lambda place: -coded("both.X[{}:, :d]")(place))
    assert np.sqrt(0.159 * 0.841 / 2000) == pytest.approx(0.01, abs=0.002)
    noisy = lesson.race.presets["Much noise"]["d"]
    says("You keep these {} examples, … until d = {}", setting("N"), noisy)
    hyperplane, gaussian, histogram, _ = percentages(reads(lesson.race, "Much noise"))
    assert 2 * dimension.parameter_counts(noisy, 4)["Gaussian"] > 2000
    picks(
        "race",
        {
            "The Gaussian": gaussian < min(hyperplane, histogram),
            "The hyperplane": hyperplane + 10 < gaussian < histogram,
            "The histogram": histogram < min(hyperplane, gaussian),
            "equally": np.ptp([hyperplane, gaussian, histogram]) < 3,
        },
    )
    guessing = [d for d in (5, 7, 10) if number("histogram", reads(lesson.race, d=d)) > 0.495]
    says("By $d={}$ the histogram is guessing", guessing[0])


def test_a_learner_has_no_fit_where_the_prose_says(lesson):
    assert "Gaussian has no fit" in reads(lesson.race, "Too few examples")
    assert "hyperplane has no fit" not in reads(lesson.race, "Too few examples")
    assert "no fit" not in reads(lesson.race, "Too few examples", d=30)
    assert "hyperplane has no fit" in reads(lesson.race, "Too few examples", d=100)


def test_a_wrong_model_stays_wrong(lesson, says):
    says("stay near {} however", lambda place: [place.shown("Gaussian"), place.shown("hyperplane")])
    *_, histogram, bayes = percentages(reads(lesson.race, "The wrong model"))
    assert histogram == pytest.approx(bayes, abs=2)
    fewer = percentages(reads(lesson.race, "The wrong model", N=500))
    assert fewer[:2] == pytest.approx([28, 28], abs=1)


def test_a_flat_sheet_needs_two_components_and_a_curved_one_three(lesson, says, picks):
    def needed(preset):
        readouts = ((q, reads(lesson.hidden_surface, preset, q=q, noise=0)) for q in range(1, 5))
        return next(q for q, readout in readouts if number("loses", readout) == 0)

    says("at a random angle in {} dimensions", shown("of {} components"))
    says("{} components rebuild this flat sheet", needed(None))
    bent = needed("Bend it")
    picks("hidden_surface", {"Still two": bent == 2, "Three": bent == 3, "Nearly all": bent > 90})


def test_the_planted_plane_is_found_under_much_noise(says):
    says("{} components lose {}, … corner at $q={}$", setting("q"), shown("loses"), setting("q"))
    says("noise in the other {} directions", lambda place: 100 - place.values["q"])
    pca = dimension.principal_components(data.hidden_sheet(100, noise=0.1)[0].reshape(-1, 100))
    planted = data.hidden_sheet(100)[0].reshape(-1, 100)
    assert np.degrees(linalg.subspace_angles(planted.T, pca.directions[:2].T)).max() < 6
    assert pca.variances[2:].sum() == pytest.approx(98 * 0.1**2, rel=0.03)
    assert pca.variances[1] > 20 * pca.variances[2]


def test_a_third_of_the_components_keep_most_of_the_digits(lesson, says, picks):
    (N, d), goal = data.digits().X.shape, 0.9
    says(r"digits of ${}\times{}$ pixels, so each is a point in {}", d**0.5, d**0.5, d)
    says("found from {} of them, and the lab shows the first {}", N, coded("show(before, X[:{}])"))
    says("Each digit has {} pixels. How many … keep {} of", d, goal)
    says("from {} numbers each, which keep {}", setting("q"), shown("keeps"))
    needed = 1 + np.argmax(lesson.their_kept >= goal)
    assert needed == lesson.digits.presets["Readable"]["q"]
    picks("digits", {"About {}": lambda q: abs(q - needed) < 3})
    assert number("keeps", reads(lesson.digits, q=5)) == pytest.approx(0.5, abs=0.06)


def test_scikit_learn_agrees(lesson):
    assert lesson.their_kept == pytest.approx(lesson.our_kept)


def test_the_quiz_on_geometry(says, picks):
    d, tail = 100, 0.025
    says("A person has {} independent … top or bottom {} of", d, tail)
    share = stats.binom.pmf(0, d, 2 * tail)
    picks(
        "quiz-ordinary",
        {"About 95%": share > 0.9, "half": 0.3 < share < 0.7, "Fewer": share < 0.01},
    )

    d, B, more = 3, 10, 100
    says("a histogram in {} dimensions, with {} bins … You get {} times", d, B, more)
    picks("quiz-budget", {"{}": lambda most: most == affordable(more * 5 * B**d, B)})

    d = 1000
    says("some points in {} dimensions, and see a blob", d)
    radii = data.gaussian_cloud([d], 200).radii[d]
    near, thick = radii.min() < radii.mean() / 2, radii.std() > radii.mean() / 10
    picks("quiz-hole", {"Many": near, "cannot": thick, "Neither": not near and not thick})


def test_the_quiz_on_learning(lesson, picks):
    *few, floor = percentages(reads(lesson.race))
    *many, later_floor = percentages(reads(lesson.race, "Much noise"))
    worse, same = (np.array(many) > few).all(), floor == later_floor
    picks("quiz-useless", {"Both": not same, "Only": worse and same, "Neither": not worse})

    y = np.tile([1, -1], 200)
    X = np.random.default_rng(0).standard_normal((400, 2)) * [10, 0.2] + np.outer(y, [0, 1])
    kept = X @ dimension.principal_components(X).directions[0]
    before, after = roc.curve(y, X[:, 1]).auc, roc.curve(y, kept).auc
    picks(
        "quiz-spread",
        {"easier": after > before, "Little": after > 0.9, "no longer": abs(after - 0.5) < 0.1},
    )

    X = data.needle_classes(800, 30).X
    scores = learners.histogram(X[:400], y, X[400:])
    even, rare = roc.curve(y, scores).auc, roc.curve(np.arange(400) < 5, scores).auc
    picks("quiz-guessing", {"{}": lambda auc: auc == even, "depends": even != rare})


def test_near_and_far_neighbours_become_alike():
    def ratio(d):
        X = np.random.default_rng(0).standard_normal((100, 300))[:25, :d]
        ordered = np.sort(distance.cdist(X, X))
        return np.mean(ordered[:, 1] / ordered[:, -1])

    assert ratio(2) < 0.2 < 0.85 < ratio(300)


def test_the_exercise_on_half_of_the_orange(says):
    d = 100
    says("An orange in {} dimensions has radius", d)
    says(r"Solve $(1-\epsilon)^{{}}=1/2$", d)
    assert check("dimension.half_peel", 1 - 0.5 ** (1 / d)).right
    assert check("dimension.half_peel", 0.007).right


def test_the_exercise_on_two_random_points(says):
    d = 5000
    says("and $d={}$. About how far apart", d)
    points = np.random.default_rng(0).standard_normal((30, d))
    says("the difference has variance {}", np.var(points[1:] - points[0]))
    assert np.linalg.norm(points[1:] - points[0], axis=1) == pytest.approx(np.sqrt(2 * d), abs=4)
    assert check("dimension.two_points", np.sqrt(2 * d)).right


def test_the_exercise_on_a_budget(says):
    N, k, B = 100_000, 5, 4
    says("You have {} examples, and want $k={}$ … with $B={}$", N, k, B)
    says(r"Solve ${}\times{}^d\le{}$", k, B, N)
    largest = {"histogram": 7, "Gaussian": 198, "hyperplane": 19_999}
    for model, d in largest.items():
        within, beyond = (k * dimension.parameter_counts(n, B)[model] for n in (d, d + 1))
        assert within <= N < beyond
    assert check("dimension.budget", largest["histogram"]).right


def test_every_number_is_tied_and_every_preset_exists(prose):
    prose.check(__file__)
