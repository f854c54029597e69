"""What the prose of notebook 01 says, held against its labs."""

import re

import numpy as np
import pytest
from scipy import stats

from lecturelib import data, detection, roc


def says(lab, preset=None, **settings):
    return lab.frame(**lab.presets.get(preset, {}) | settings).readout


def test_recall_never_falls_while_precision_zigzags_to_one_half(lesson):
    curve = roc.curve([1] * 10 + [-1] * 10, lesson.targets + lesson.backgrounds)
    assert (np.diff(curve.recall) >= 0).all()
    assert {-1, 1} <= set(np.sign(np.diff(curve.precision[1:])))
    assert "precision undefined" in says(lesson.many_rules, "Detect nothing")
    assert "precision 10/20" in says(lesson.many_rules, "Detect everything")


def test_rounding_ties_the_classes(lesson):
    assert set(np.round(lesson.targets)) & set(np.round(lesson.backgrounds))


def test_the_auc_is_the_same_at_every_threshold(lesson):
    wins = np.mean(np.greater.outer(lesson.targets, lesson.backgrounds))
    for preset in ("Detect nothing", "Detect everything"):
        assert f"AUC {wins:.3f}" in says(lesson.many_rules, preset)


def test_a_useless_detector_has_precision_one_half(lesson):
    for T in (-3, 0, 2):
        assert "precision is 50.0%" in says(lesson.two_populations, "A useless detector", T=T)


def test_varied_targets_dip_below_the_diagonal_at_the_top_right():
    fpr, tpr = roc.Binormal(1.5, 3).curve()
    assert 0.5 < fpr[tpr < fpr].min() < 0.9


def test_the_first_cats_come_free_and_the_last_cost_several_false_alarms(lesson):
    photos = data.cat_photographs(0.1)
    assert round(len(photos.boxes) / 4, -2) == 1100
    scores = detection.template_scores(photos.grey, photos.boxes, photos.template)
    curve = roc.curve(photos.labels, scores)
    cost = np.diff([curve.fp[curve.tp == found].min() for found in range(13)])
    assert not cost[:6].any()
    assert cost[-3:].min() >= 3
    assert "False alarms: 0 " in says(lesson.boxes, "No false alarms")
    every = says(lesson.boxes, "Every cat")
    rate, precision = map(float, re.findall(r"([\d.]+)%", every))
    assert "12 of 12" in every
    assert rate < 2
    assert precision < 50


@pytest.mark.parametrize("noise", [0, 0.1, 0.3])
def test_the_slider_reaches_from_every_cat_to_none(lesson, noise):
    slider = lesson.boxes.controls["T"]
    assert "found: 12 of 12" in says(lesson.boxes, T=slider.low, noise=noise)
    assert "found: 0 of 12" in says(lesson.boxes, T=slider.high, noise=noise)


def test_the_lectures_cats(lesson):
    readout = says(lesson.rare_cats, "The lecture's cats")
    for words in ("1,000 cats in 20,000,000 boxes", "precision 0.2%", "AUC 0.990", "99.995%"):
        assert words in readout
    strict = says(lesson.rare_cats, "A stricter threshold")
    assert "expect 242 found" in strict
    assert "precision 27.6%" in strict
    assert roc.precision(0.9, 0.000045, 1 / 20_000) == pytest.approx(0.5, abs=1e-4)


def test_rarity_leaves_the_roc_panel_as_it_is(lesson):
    even, rare = (lesson.rare_cats.frame(rarity=n).pixels for n in (2, 20_000))
    assert np.array_equal(even[:, :330], rare[:, :330])
    assert not np.array_equal(even[:, 330:660], rare[:, 330:660])


def test_prior_and_losses_act_through_one_threshold(lesson):
    def rule(preset):
        return says(lesson.bayes_point, preset, reveal=True).partition("at T = ")[2]

    assert rule(None).startswith("1.00")
    assert rule("Costly misses").startswith("0.20")
    assert rule("Rare targets") == rule("Costly false alarms") != rule(None)


@pytest.mark.parametrize("d", [1, 2, 3.3])
def test_the_log_ratio_of_two_gaussians_of_spread_one_is_linear(d):
    f = np.linspace(-3, 5, 9)
    assert stats.norm(d).logpdf(f) - stats.norm.logpdf(f) == pytest.approx(d * f - d**2 / 2)
    assert roc.Binormal(d).log_ratio(f) == pytest.approx(d * f - d**2 / 2)


@pytest.mark.parametrize(
    ("game", "auc"), [("brighter targets", 0.760), ("more varied targets", 0.795)]
)
def test_the_ideal_observers_accuracy_tends_to_the_auc(lesson, game, auc):
    assert f"likelihood ratio: {auc:.3f}" in says(lesson.observer, game=game)
    side, _, picks = lesson.deal(game, lesson.observer.controls["seed"].start)
    assert len(side) == 2000
    assert np.mean(side == picks) == pytest.approx(auc, abs=0.02)
    side, patches, picks = lesson.deal(game, 0, pairs=20_000)
    assert np.mean(side == picks) == pytest.approx(auc, abs=4 * np.sqrt(0.25 / 20_000))
    brightness = patches.mean(axis=(2, 3))
    evidence = brightness if game == "brighter targets" else np.abs(brightness)
    assert np.array_equal(evidence.argmax(axis=1), picks[:40])


def test_in_the_second_game_brightness_is_a_guess(lesson):
    assert "brightness x: 0.500" in says(lesson.observer, "Play the second game")


def test_the_real_scores(lesson):
    lab = lesson.real_scores
    assert "Cleared: 36 (3 ill). Tested further: 38. Treated: 35 (2 well)" in says(lab)
    assert "AUC 0.893" in says(lab)
    assert "Tested further: 109" in says(lab, "No mistakes")
    assert says(lab, clear=1, treat=0.62).startswith(says(lab, "One threshold"))
    good = says(lab, "A good measurement")
    assert "(0 ill)" in good
    assert "(0 well)" in good
    assert int(re.search(r"further: (\d+)", good)[1]) == pytest.approx(569 / 2, abs=10)
    assert "AUC 0.485" in says(lab, "A useless one")
