import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats
from sklearn import metrics

from lecturelib import data, roc

LABELS = [1, 1, 0, 1, 0, 1, 0, 0, 1, 0]
SCORES = [0.9, 0.8, 0.8, 0.7, 0.6, 0.5, 0.5, 0.5, 0.3, 0.1]


def tied_sample(seed):
    rng = np.random.default_rng(seed)
    y = np.r_[0, 1, rng.integers(2, size=rng.integers(60))]
    return y, rng.integers(rng.integers(1, 12), size=len(y)) + y * rng.integers(3)


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_scikit_learn_on_inputs_full_of_ties(seed):
    y, scores = tied_sample(seed)
    curve = roc.curve(y, scores)
    fpr, tpr, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    np.testing.assert_allclose([curve.fpr, curve.tpr, curve.recall], [fpr, tpr, recall[::-1]])
    np.testing.assert_allclose(curve.precision[1:], precision[-2::-1])
    assert curve.auc == pytest.approx(metrics.roc_auc_score(y, scores))
    assert curve.average_precision == pytest.approx(metrics.average_precision_score(y, scores))


@pytest.mark.parametrize("seed", range(10))
def test_counts_are_sums_of_indicators_at_and_between_the_scores(seed):
    y, scores = tied_sample(seed)
    curve = roc.curve(y, scores)
    for T in [*np.arange(-1, 14, 0.5), np.inf, -np.inf]:
        tn, fp, fn, tp = metrics.confusion_matrix(y, scores > T).ravel()
        assert curve.at(T) == roc.Counts(tp, fp, fn, tn)
    for i, T in enumerate(curve.thresholds):
        assert (curve.at(T).fpr, curve.at(T).tpr) == (curve.fpr[i], curve.tpr[i])


def test_a_score_equal_to_the_threshold_is_no_detection():
    counts = roc.curve(LABELS, SCORES).at(0.5)
    assert (counts.tp, counts.fp, counts.precision, counts.recall) == (3, 2, 0.6, 0.6)


def test_runs_from_the_strictest_rule_to_the_loosest():
    curve = roc.curve(LABELS, SCORES)
    assert (curve.fpr[0], curve.tpr[0], curve.fpr[-1], curve.tpr[-1]) == (0, 0, 1, 1)
    assert np.isnan(curve.precision[0])
    assert np.isnan(curve.at(1).precision)
    assert curve.precision[-1] == 0.5
    assert (curve.auc, curve.average_precision) == pytest.approx((0.66, 25 / 36))


def test_hanley_and_mcneil():
    assert round(roc.curve(*data.ct_ratings()).auc, 3) == 0.893


@pytest.mark.parametrize("seed", range(5))
def test_tied_scores_in_any_row_order(seed):
    rows = np.random.default_rng(seed).permutation(
        [[1, 0, 1, 1, 0, 0, 0], [4, 4, 6, 2, 2, 2, 1]], 1
    )
    assert roc.curve(*rows).auc == pytest.approx(19 / 24)


def test_constant_scores():
    curve = roc.curve([1] + [0] * 7, [3] * 8)
    assert (curve.auc, curve.average_precision) == (0.5, 0.125)


def test_worse_than_chance_is_not_flipped():
    assert roc.curve([1, 1, 0, 0, 0], [1, 3, 2, 4, 5]).auc == pytest.approx(1 / 6)


def test_other_labels_need_a_positive():
    labels, scores = [2, 1, 1, 2, 1], [0.9, 0.3, 0.6, 0.5, 0.1]
    with pytest.raises(ValueError, match="positive="):
        roc.curve(labels, scores)
    curve = roc.curve(labels, scores, positive=2)
    assert (curve.auc, curve.average_precision) == pytest.approx((5 / 6, 5 / 6))


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        (np.array(LABELS) == 1, None),
        (2.0 * np.array(LABELS) - 1, None),
        (pd.Series(LABELS, index=range(10, 0, -1)), None),
        (pd.Series(LABELS, dtype="Int64"), None),
        (pd.DataFrame({"y": LABELS}), None),
        (pd.Series(LABELS).map({1: "cat", 0: "dog"}).astype("category"), "cat"),
        ([1 - label for label in LABELS], 0),
    ],
)
def test_labels_in_any_usual_form(labels, positive):
    assert roc.curve(labels, pd.Series(SCORES), positive=positive).auc == pytest.approx(0.66)


@pytest.mark.parametrize(
    ("labels", "scores", "cause"),
    [
        ([0, 1], [0.2, np.nan], "NaN"),
        ([0, 1], [0.2, np.inf], "infinite"),
        ([0, 1], ["low", "high"], "real numbers"),
        ([1, 1], [0.2, 0.4], "one class"),
        ([0, 1, 2], [1, 2, 3], "3 classes"),
        ([0, 1, None], [1, 2, 3], "missing"),
        (pd.Series([0, 1, None], dtype="Int64"), [1, 2, 3], "missing"),
        ([0, 1], [1, 2, 3], "lengths differ"),
        ([0, 1], [[0.1, 0.9], [0.8, 0.2]], "flat list"),
        ([], [], "no rows"),
    ],
)
def test_no_answer_names_its_cause(labels, scores, cause):
    with pytest.raises(ValueError, match=cause):
        roc.curve(labels, scores)


def test_copying_the_backgrounds_changes_precision_but_not_the_roc():
    copies = np.where(LABELS, 1, 100)
    even, rare = roc.curve(LABELS, SCORES), roc.curve(*np.repeat([LABELS, SCORES], copies, 1))
    assert np.array_equal([even.fpr, even.tpr], [rare.fpr, rare.tpr])
    assert rare.average_precision < even.average_precision / 2
    np.testing.assert_allclose(rare.precision, roc.precision(even.tpr, even.fpr, 5 / 505))


def test_precision_of_the_lectures_cats():
    expected = [0.004480063716461745, 0.04306426144791617, 0.3103555295010173, 0.8181892562659661]
    np.testing.assert_allclose(roc.precision(0.9, [1e-2, 1e-3, 1e-4, 1e-5], 5e-5), expected, 1e-10)


def test_rates_of_a_discrete_score_are_sums_over_its_values():
    rng, target, background = np.random.default_rng(0), [0.1, 0.2, 0.3, 0.4], [0.5, 0.3, 0.1, 0.1]
    x = np.r_[rng.choice(4, 40_000, p=target), rng.choice(4, 40_000, p=background)]
    log_ratio = np.log(target) - np.log(background)
    counts = roc.curve(np.repeat([1, -1], 40_000), log_ratio[x]).at(0)
    assert (counts.tpr, counts.fpr) == pytest.approx((0.3 + 0.4, 0.1 + 0.1), abs=0.01)


@pytest.mark.parametrize(
    ("d", "spread", "auc"), [(1, 1, 0.7602499389065233), (2, 2, 0.8144533152386512)]
)
def test_binormal_against_scipy_and_a_sample(d, spread, auc):
    model, x = roc.Binormal(d, spread), np.linspace(-3, 5, 9)
    np.testing.assert_allclose(model.density(x, 1), stats.norm(d, spread).pdf(x))
    np.testing.assert_allclose(model.tpr(x), stats.norm(d, spread).sf(x))
    assert model.auc == pytest.approx(auc, rel=1e-10)
    assert np.trapezoid(*model.curve()[::-1]) == pytest.approx(auc, abs=1e-3)
    y, z = np.repeat([1, -1], 20_000), np.random.default_rng(0).standard_normal(40_000)
    measured = roc.curve(y, np.where(y == 1, d + spread * z, z))
    for T in x:
        counts = measured.at(T)
        assert (counts.fpr, counts.tpr) == pytest.approx((model.fpr(T), model.tpr(T)), abs=0.012)


def test_unsigned_thresholds_do_not_wrap_round():
    model, T = roc.Binormal(1), np.uint8([0, 2])
    np.testing.assert_allclose(model.fpr(T), stats.norm.sf([0, 2]))
    np.testing.assert_allclose(model.tpr(T), stats.norm.sf([-1, 1]))
    np.testing.assert_allclose(model.log_ratio(T), [-0.5, 1.5])


def test_precision_at_a_list_of_prevalences():
    np.testing.assert_allclose(roc.precision(0.9, 0.1, [0.5, 0.1]), [0.9, 0.5])


@pytest.mark.parametrize("T", [np.nan, None, "0.5", [0.2, 0.6]])
def test_a_threshold_is_one_number(T):
    with pytest.raises(ValueError, match="Give one number"):
        roc.curve(LABELS, SCORES).at(T)


def test_the_far_tail_does_not_round_to_zero():
    assert roc.Binormal(1).fpr(9) == pytest.approx(1.1285884059538405e-19, rel=1e-10, abs=0)


@pytest.mark.parametrize(("d", "spread"), [(0, 3), (1, 0.5), (-1, 1), (2, 2)])
def test_the_ratios_auc_is_the_best_two_alternative_accuracy(d, spread):
    model, x = roc.Binormal(d, spread), np.linspace(-16, 18, 1500)
    pair = np.outer(stats.norm(d, spread).pdf(x), stats.norm.pdf(x))
    best = integrate.trapezoid(integrate.trapezoid(np.maximum(pair, pair.T), x), x) / 2
    assert model.ratio_auc == pytest.approx(best, abs=2e-4)
    assert model.ratio_auc >= model.auc
