"""What the prose of notebook 01 says, held against its labs."""

import ast
import re

import numpy as np
import pytest

from lecturelib import data, detection, roc
from lecturelib.exercises import check
from tools import book
from tools.prose import number, reads, regardless, setting, shown


def twenty_scores():
    """The first lab's labels and scores, from its code."""
    (cell,) = (c for c in book.code_cells(*book.notebooks("01")) if "def many_rules" in c.source)
    lists = re.findall(r"(?:targets|backgrounds) = (\[.*\])", cell.source)
    return np.repeat([1, -1], 10), np.concatenate([*map(ast.literal_eval, lists)])


def test_recall_never_falls_while_precision_zigzags_to_one_half(lesson, says, picks):
    curve = roc.curve(*twenty_scores())
    falls, rises = (np.diff(curve.recall) < 0).any(), (np.diff(curve.precision[1:]) > 0).any()
    picks(
        "many_rules",
        {
            "precision never rises": not falls and not rises,
            "while precision": not falls and rises,
            "Both": falls and rises,
        },
    )
    assert "precision 2/3" in reads(lesson.many_rules)  # so far it has only fallen
    assert "precision undefined" in reads(lesson.many_rules, "Detect nothing")
    assert "precision 10/20" in reads(lesson.many_rules, "Detect everything")
    ends = curve.fpr[0], curve.tpr[0], curve.fpr[-1], curve.tpr[-1]
    says("always runs from ({}, {}) to ({}, {})", *ends)


def test_rounding_ties_the_classes():
    y, scores = twenty_scores()
    assert set(scores[y == 1].round()) & set(scores[y == -1].round())


def test_the_auc_is_the_same_at_every_threshold(lesson):
    y, scores = twenty_scores()
    wins = np.mean(np.greater.outer(scores[y == 1], scores[y == -1]))
    for preset in ("Detect nothing", "Detect everything"):
        assert f"AUC is {wins:.3f}" in reads(lesson.many_rules, preset)


def test_the_auc_of_a_perfect_score_and_of_guessing(says):
    perfect, tied = (roc.curve([1, -1], scores).auc for scores in ([2, 1], [1, 1]))
    says("It would be {} if every target outscored … and is {} on the dotted", perfect, tied)
    says("Below {}, ill patients", regardless(tied))


def test_only_a_better_score_cuts_both_mistakes(lesson, picks):
    def rates(preset=None, **settings):
        readout = reads(lesson.two_populations, preset, **settings)
        return np.array([number("finds", readout), -number("flags", readout)])

    def beats(*preset, **settings):
        return (rates(*preset, **settings) > rates()).all()

    higher, lower, better = beats(T=1.5), beats(T=0.5), beats("A fine detector")
    picks("two_populations", {"higher": higher, "lower": lower, "better score": better})


def test_a_useless_detector_has_precision_one_half(lesson):
    for T in (-3, 0, 2):
        assert "precision is 50.0%" in reads(lesson.two_populations, "A useless detector", T=T)


def test_varied_targets_dip_below_the_diagonal_at_the_top_right():
    fpr, tpr = roc.Binormal(1.5, 3).curve()
    assert 0.5 < fpr[tpr < fpr].min() < 0.9


def test_the_first_cats_come_free_and_the_last_costs_many_false_alarms(lesson, says, picks):
    says("Each photograph has about {} boxes", len(data.cat_photographs(0.1).boxes) / 4)
    says("as many boxes as {} cats", shown("Cats found:"))
    assert "False alarms: 0 " in reads(lesson.boxes)
    assert "8 of 12. False alarms: 0 " in reads(lesson.boxes, "No false alarms")
    every, but_one = reads(lesson.boxes, "Every cat"), reads(lesson.boxes, T=0.31)
    assert "12 of 12" in every and "11 of 12" in but_one
    assert number("alarms:", every) - number("alarms:", but_one) > 5
    assert number("boxes, or", every) < 0.005
    share = number("precision is", every)
    half = 0.4 < share < 0.6
    picks("boxes", {"Nearly all": share > 0.8, "About half": half, "Almost none": share < 0.1})


def test_no_false_alarm_sits_on_a_cat():
    photos = data.cat_photographs()
    scores = detection.template_scores(photos.grey, photos.boxes, photos.template)
    kept, cats = detection.suppress(photos.boxes, scores), photos.boxes[photos.labels == 1]
    boxes, scores = photos.boxes[kept], scores[kept]
    alarms = boxes[(detection.match(boxes, scores, cats) == -1) & (scores > 0.25)]
    middles = alarms[:, :2] + alarms[:, 2:] / 2
    assert len(alarms) > 5
    for left, top, side in cats:
        assert not ((middles > [left, top]) & (middles < [left + side, top + side])).all(1).any()


def test_the_slider_reaches_from_every_cat_to_none(lesson):
    slider = lesson.boxes.controls["T"]
    assert "found: 12 of 12" in reads(lesson.boxes, T=slider.low)
    assert "found: 0 of 12" in reads(lesson.boxes, T=slider.high)


def test_the_lectures_cats(lesson, says):
    lectures = reads(lesson.rare_cats, "The lecture's cats")
    cats, boxes = number("With", lectures), number("cats in", lectures)
    photographs, rarity = 20_000, boxes / cats
    says("has {} photographs of {} boxes each, and only {}", photographs, boxes / photographs, cats)
    says(r"$\pi$, is 1 in {}", rarity)
    says("cats go from 1 box in {} to 1 in {}", setting("rarity"), rarity)
    says("a detector with an AUC of {}", shown("AUC"))
    says(
        "wrong in more than {} of every {} detections",
        lambda place: np.floor(100 * (1 - place.shown("precision"))),
        regardless(100),
    )
    says("lifts precision only to {}", shown("precision"))
    says(
        "misses {} cats in {}",
        lambda place: 4 * (1 - place.shown("expect") / cats),
        regardless(4),
    )
    says("is {} accurate, and useless", number("“never a cat” on", lectures))


def test_a_precision_of_one_half_needs_a_tiny_false_positive_rate(lesson, says):
    tpr, prevalence = 0.9, 1 / lesson.rare_cats.presets["The lecture's cats"]["rarity"]
    fpr = tpr * prevalence / (1 - prevalence)
    assert roc.precision(tpr, fpr, prevalence) == pytest.approx(0.5)
    says("To find {} of the cats … rate must be {}", tpr, fpr)


def test_rarity_leaves_the_roc_panel_as_it_is(lesson, picks):
    even, rare = (lesson.rare_cats.frame(rarity=n).pixels for n in (2, 20_000))
    moves = [(even[:, x : x + 330] != rare[:, x : x + 330]).any() for x in (0, 330)]
    picks(
        "rare_cats",
        {
            "Both": moves == [True, True],
            "Neither": moves == [False, False],
            "Only the precision": moves == [False, True],
            "Only the ROC": moves == [True, False],
        },
    )


def test_prior_and_losses_act_through_one_threshold(lesson, says, picks):
    def rule(preset):
        return reads(lesson.bayes_point, preset, reveal=True).partition("at T = ")[2]

    even, costly = (number("{}", rule(preset)) for preset in (None, "Costly misses"))
    says("Costly misses lower the threshold, from {} to {}", even, costly)
    says("Misses become {} times as costly", lesson.bayes_point.presets["Costly misses"]["loss_fn"])
    says("Here $d'={}$", 2 * even)  # with even odds, the best T is halfway between the means
    assert rule("Rare targets") == rule("Cheap misses") != rule(None)
    picks("bayes_point", {"Up": costly > even, "Down": costly < even, "Nowhere": costly == even})


GAMES = {"brighter targets": roc.Binormal(1), "more varied targets": roc.Binormal(0, 3)}


@pytest.mark.parametrize("game", GAMES)
def test_the_ideal_observers_accuracy_tends_to_the_auc(lesson, game):
    auc = number("likelihood ratio:", reads(lesson.observer, game=game))
    pairs = data.forced_choices(GAMES[game], lesson.observer.controls["seed"].start)
    assert np.mean(pairs.sides == pairs.picks) == pytest.approx(auc, abs=0.02)
    pairs = data.forced_choices(GAMES[game], 0, pairs=20_000)
    assert np.mean(pairs.sides == pairs.picks) == pytest.approx(auc, abs=4 * np.sqrt(0.25 / 20_000))
    brightness = pairs.patches.mean(axis=(2, 3))
    evidence = brightness if game == "brighter targets" else np.abs(brightness)
    assert np.array_equal(evidence.argmax(axis=1), pairs.picks[:40])


def test_the_two_games(lesson, says, picks):
    first, second = GAMES.values()
    says("with $d'={}$. In the second … spread is {} times as large", first.d, second.spread)
    pairs, sides = shown("of {} pairs"), data.forced_choices(first).sides
    says("You get {} pairs, and the ideal observer plays on alone to {}", pairs, len(sides))
    says("settles near the AUC, {}. {} pairs are few", shown("likelihood ratio:"), pairs)
    varied = reads(lesson.observer, "Play the second game")
    says("the AUC of $x$ is {}", number("brightness x:", varied))
    easy, hard = (number("likelihood ratio:", one) for one in (reads(lesson.observer), varied))
    says("and its AUC is {}", hard)
    picks("observer", {"by more": hard > easy, "barely": 0.5 < hard < 0.6, "No,": hard == 0.5})


def test_the_ct_ratings(lesson, says):
    y, ratings = data.ct_ratings()
    lowest, highest, levels = ratings.min(), ratings.max(), len(set(ratings))
    says("rating of {} CT scans, from {} (surely normal) to {}", len(y), lowest, highest)
    says("you must test all {} further", shown("Tested further:"))
    missed, alarmed = np.sum(y[ratings == lowest] == 1), np.sum(y[ratings == highest] == -1)
    says(
        "{} abnormal scans were rated {}, and {} normal ones {}",
        *map(regardless, [missed, lowest, alarmed, highest]),
    )
    says(
        "allows those {} mistakes, and only {} need",
        lambda place: place.shown("({} ill") + place.shown("({} well"),
        shown("Tested further:"),
    )
    says("{} ratings give only {} stretches", levels, len(roc.curve(y, ratings).fpr) - 1)
    auc = number("AUC", reads(lesson.real_scores, "No mistakes"))
    says("The AUC is {}, as Hanley and McNeil found", auc)
    says("The CT ratings have an AUC of about {}", auc)
    lab = lesson.real_scores
    assert reads(lab, "One threshold", clear=1) == reads(lab, "One threshold")


def test_the_biopsies(lesson, says, picks):
    patients, good = len(data.breast_cancer().y), reads(lesson.real_scores)
    says("nuclei in {} breast biopsies", patients)
    assert "(0 ill)" in good
    assert "(0 well)" in good
    assert number("further:", good) == pytest.approx(patients / 2, abs=10)
    says("*A useless one* has an AUC of {}", shown("AUC"))
    y, ratings = data.ct_ratings()
    share = np.mean((ratings < ratings[y == 1].min()) | (ratings > ratings[y == -1].max()))
    picks("real_scores", {"nine": share > 0.8, "fewer": 0.2 < share < 0.5, "None": share == 0})


def test_the_quiz(says, picks):
    y, scores = twenty_scores()
    curve, cubed = roc.curve(y, scores), roc.curve(y, (scores - 5) ** 3)
    same = np.array_equal([curve.fpr, curve.tpr], [cubed.fpr, cubed.tpr])
    picks("quiz-cube", {"Nothing": same, "improves": cubed.auc > curve.auc, "depends": not same})

    public = roc.curve(np.r_[y, [-1] * 500], np.r_[scores, np.tile(scores[y == -1], 50)])
    before, after = curve.at(5), public.at(5)
    picks(
        "quiz-clinic",
        {
            "sensitivity": before.tpr != after.tpr,
            "specificity": before.fpr != after.fpr,
            "precision": before.precision > 2 * after.precision,
            "AUC": curve.auc != pytest.approx(public.auc),
        },
    )

    y, backwards = [1] + [-1] * 10, np.array([0.5, *range(10)])
    says("A score has an AUC of {}. What", roc.curve(y, backwards).auc)
    turned = roc.curve(y, -backwards).auc
    picks(
        "quiz-backwards",
        {"Nothing": turned <= 0.5, "A lot": turned > 0.8, "A little": turned < 0.7},
    )

    payments, accuracy = 1000, 0.99
    says("One payment in {} is a fraud. A detector is right about {} of", payments, accuracy)
    mistakes = payments * (1 - accuracy)
    picks(
        "quiz-accuracy",
        {"finds most": mistakes < 0.5, "alarms are": mistakes < 1, "Never": mistakes > 1},
    )

    noise = np.random.default_rng(0).standard_normal((2, 500, 20, 1))
    y = np.tile([1, -1], 10)[:, None]
    old, new = (y * (y + noise - np.linspace(-2, 2, 41)) < 0).sum(axis=2)
    loss = np.mean(new[np.arange(500), old.argmin(axis=1)] - old.min(axis=1))
    picks("quiz-sample", {"Worse": loss > 0.5, "as well": abs(loss) < 0.2, "Better": loss < 0})


def test_scikit_learn_agrees(lesson):
    assert lesson.their_auc == pytest.approx(lesson.our_curve.auc)
    assert lesson.their_precision == pytest.approx(lesson.our_curve.average_precision)


def test_the_screening_exercise(says):
    rarity, tpr, fpr, people = 100, 0.9, 0.05, 10_000
    says("One person in {} has an illness. A test finds {} … flags {}", rarity, tpr, fpr)
    ill, healthy = people / rarity, people - people / rarity
    says("Imagine {} people", people)
    says("Of {} people, {} are ill and {} of them", people, ill, tpr * ill)
    says("So do {} of the {} healthy", fpr * healthy, healthy)
    assert check("roc.screening", tpr * ill / (tpr * ill + fpr * healthy)).right


def test_the_least_risk_exercise(lesson, says):
    rarity, loss_fn, within = 5, 10, 0.1
    says("one example in {} is a target, … a miss costs {}", rarity, loss_fn)
    says("Find it to within {}", within)
    best = number(
        "at T =", reads(lesson.bayes_point, "Rare targets", prior=1 / rarity, loss_fn=loss_fn)
    )
    assert check("roc.least_risk", best + 0.9 * within).right
    assert not check("roc.least_risk", best + 1.1 * within).right


def test_every_number_is_tied_and_every_preset_exists(prose):
    prose.check(__file__)
