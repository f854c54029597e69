"""The checks on the prose can fail: each is shown a spoilt copy of notebook 01."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from tools import book
from tools.prose import Prose, agrees, number, reads, shown, tied_in

(NOTEBOOK,) = book.notebooks("01")
TESTS = Path(__file__).with_name("test_01_prose.py")


def spoilt(old, new):
    cells = book.read(NOTEBOOK).cells
    *_, cell = (c for c in cells if c.cell_type == "markdown" and old in c.source)
    cell.source = cell.source.replace(old, new)
    return Prose(cells, book.labs(NOTEBOOK))


def adding(sentence):
    """The prose, with one more bullet in the notes on its last lab."""
    return spoilt("- Five ratings", f"- {sentence}\n- Five ratings")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("is 0.893", "is 0.293", "has 0.293 where the value is 0.893:\nThe AUC is 0.293, as Han"),
        ("is 0.893", "is 0.894", "has 0.894 where"),
        ("is 0.893", "is −0.893", "has −0.893 where"),
        ("those five", "those six", "has six where the value is 5"),
        ("The AUC is 0.893", "Its area is 0.893", "does not say “The AUC is {}"),
        ("*No mistakes*", "*One threshold*", "has 109 where the value is 0"),
    ],
)
def test_a_wrong_number_fails_the_notebooks_own_test(old, new, message):
    test, lesson = runpy.run_path(TESTS)["test_the_ct_ratings"], book.run(NOTEBOOK)
    with pytest.raises(AssertionError) as failure:
        test(SimpleNamespace(**lesson), spoilt(old, new).says)
    assert message in str(failure.value)


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("It errs on 12% of them.", "No test ties 12%"),
        ("It errs on 1% of them.", "No test ties 1%"),
        ("It misses seven.", "No test ties seven"),
        ("Its risk is $R=0.25$.", "No test ties 0.25"),
        ("Now $d=2$.", "No test ties 2"),
        (r"Now $d\approx2$.", "No test ties 2"),
        ("There are $10^{12}$.", "No test ties 10^{12}"),
        ("There are 1,950 of them.", "No test ties 1,950"),
        ("That gives the result 0.9.", "No test ties 0.9"),
        ("Try *A perfect one*.", "This section's lab has no preset or button “A perfect one”"),
        ("Try *Every cat*.", "This section's lab has no preset or button “Every cat”"),
        ("Press **Play**.", "This section's lab has no preset or button “Play”"),
        ("Try **New pairs**.", "This section's lab has no preset or button “New pairs”"),
    ],
)
def test_an_untied_number_or_an_unknown_name_is_reported_with_its_sentence(sentence, fault):
    with pytest.raises(AssertionError) as failure:
        adding(sentence).check(TESTS)
    assert str(failure.value) == f"{fault}: {sentence}"


def test_what_is_no_result_needs_no_test():
    adding(
        "Labs 1, 2 and 3, and Figure 10 of Lecture 7, are of 1982. Press **Reset**. [1.5](3.md) "
        r"With *One threshold*, $y=\pm1$, $x_3^2/2$ and `x[5]` are *not* $$e^{4x}.$$"
    ).check(TESTS)


def test_an_exception_must_be_listed_and_must_still_be_there():
    prose = adding("Say 30%, as in *Biometrika*.")
    prose.check(TESTS, free=["Say {}", "*Biometrika*"])
    with pytest.raises(AssertionError, match="does not say “Suppose"):
        prose.check(TESTS, free=["Say {}", "*Biometrika*", "Suppose {}"])


def test_a_number_after_a_preset_is_computed_at_that_preset():
    prose = adding("*A useless one* scores 0.893.")
    with pytest.raises(AssertionError, match=r"where the value is 0\.485"):
        prose.says("scores {}.", shown("AUC"))
    with pytest.raises(AssertionError, match=r"follows \*A useless one\*"):
        prose.says("scores {}.", 0.893)
    with pytest.raises(KeyError):
        reads(book.labs(NOTEBOOK)["real_scores"], "A perfect one")


def test_words_that_fit_two_sentences_tie_neither():
    with pytest.raises(AssertionError, match="more than one sentence"):
        adding("The AUC is 0.9, as Hanley and McNeil found.").check(TESTS)


def test_only_a_call_that_is_sure_to_run_ties_a_number():
    source = """
def helper(says):
    says("never called {}", 1)

def test_it(says):
    says("sure {}", 1)
    # says("a comment {}", 1)
    for value in []:
        says("in a loop {}", value)
"""
    assert tied_in(source) == ["sure {}"]


@pytest.mark.parametrize(
    ("written", "right", "wrong"),
    [
        ("0.20", 0.204, 0.206),
        ("28%", 0.276, 0.274),
        ("1{,}000", 1000, 1001),
        ("−3", -3, 3),
        ("Forty", 40, 41),
        ("3 million", 2_985_984, 2_400_000),
        ("10^{-6}", 1e-6, 1.2e-6),
        (r"5\times10^{100}", 5e100, 5e99),
        ("2.5×10⁻⁸", 2.5e-8, 2.6e-8),
        ("4", [3.6, 4.4], [4, 4.6]),
        ("4", [4], []),
        ("4", 4, float("nan")),
        ("70", pytest.approx(72, abs=3), pytest.approx(74, abs=3)),
    ],
)
def test_a_value_must_round_to_the_digits_written(written, right, wrong):
    assert agrees(written, right)
    assert not agrees(written, wrong)


def test_only_a_hedge_makes_trailing_zeros_rough():
    adding("Of about 1,100 scans.").says("Of about {} scans", 1140)
    for sentence, value in (("Of about 1,100 scans.", 1160), ("Of just 1,100 scans.", 1101)):
        with pytest.raises(AssertionError, match="has 1,100 where"):
            adding(sentence).says("Of … {} scans.", value)


def test_numbers_are_read_from_a_readout():
    readout = "Bias -0.25 in 20,000 sets, 9-11 of 10¹⁰, and 14.5%."
    found = [number(words, readout) for words in ("Bias", "{} sets", "9-{}", "of", "and")]
    assert found == pytest.approx([-0.25, 20_000, 11, 1e10, 0.145])


@pytest.mark.parametrize(
    ("truths", "message"),
    [
        ({"Nearly all": True, "About half": False, "Almost none": False}, "is True"),
        ({"Nearly all": False, "About half": False, "Almost none": False}, "is False"),
        ({"Nearly all": False, "About half": True}, "must fit one of"),
        ({"Nearly all": 0, "About half": 1, "Almost none": 0, "Some": 0}, "No option fits"),
    ],
)
def test_a_question_whose_marked_option_is_not_the_true_one_fails(truths, message):
    with pytest.raises(AssertionError, match=message):
        adding("").picks("boxes", truths)
