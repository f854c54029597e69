"""Controls and panels, driven as the browser drives them."""

import ipywidgets
import pytest

from lecturelib import roc
from lecturelib.live import (
    Answers,
    Choice,
    Feed,
    Ladder,
    Point,
    Points,
    Seed,
    Slider,
    Stepper,
    Toggle,
    lab,
)


def echo(**controls):
    """A lab whose readout is its values."""

    @lab("Its values.", height=1, **controls)
    def made(fig):
        fig.subplots()
        return lambda **values: " ".join(map(repr, values.values()))

    return made


@pytest.fixture
def shown():
    labs = []

    def show(made):
        labs.append(made)
        made._ipython_display_()
        return made._panel

    yield show
    for made in labs:
        made.close()


def test_a_threshold_reached_by_steps_gives_the_same_verdict():
    made = echo(T=Slider("T", 0, 1, step=0.1))
    made.set(T=0.1 + 0.2)
    curve = roc.curve([1, 0], [0.3, 0.1])
    assert made.values["T"] == 0.3
    assert curve.at(made.values["T"]) == curve.at(0.3)


@pytest.mark.parametrize(
    ("control", "setting", "value"),
    [
        (Slider("x", -1, 1), -1e-9, "0.0"),
        (Slider("x", 1, 9, step=2), 4.2, "5"),
        (Slider("x", 1e-12, 1, log=True), 1.01e-12, "1e-12"),
        (Slider("x", 1, 10_000, step=1, log=True), 9900, "10000"),
        (Ladder("x", [1, 10]), 10.0, "10"),
        (Stepper("x", 5), "end", "5"),
        (Stepper("x", 5), 9, "5"),
        (Answers("x", ["a", "b"]), ["b", "a"], "('b', 'a')"),
        (Point("x", (0, 0), xlim=(0, 1), ylim=(0, 1)), [1, 0.5], "(1.0, 0.5)"),
    ],
)
def test_a_setting_becomes_the_nearest_allowed_value(control, setting, value):
    assert echo(x=control).frame(x=setting).readout == value


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Slider("x", 1, 0), "low first"),
        (lambda: Slider("x", 0, 1, start=2), "from 0 to 1"),
        (lambda: Slider("x", 0, 1, log=True), "above 0"),
        (lambda: Choice("x", "ab", start="c"), "one of"),
        (lambda: Toggle("x", start="yes"), "True or False"),
        (lambda: Seed(start=-1), "0, 1, 2"),
        (lambda: Points("x", [(2, 0)], xlim=(0, 1), ylim=(0, 1)), "inside"),
        (lambda: echo(x=Seed(), presets={"p": {"y": 1}}), "no control 'y'"),
        (lambda: echo(x=Seed()).reset("p"), "no preset"),
        (lambda: echo(x=3), "no control"),
        (lambda: lab(print), "description"),
    ],
)
def test_a_badly_made_lab_says_what_is_wrong(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()


def test_a_stepper_at_the_end_follows_a_history_that_grows(shown):
    made = echo(n=Slider("n", 2, 9, step=1), step=Stepper("step", lambda n: n, start="end"))
    panel = shown(made)
    slider = panel._mounted["step"][0].children[0]
    assert (slider.value, slider.max) == (2, 2)
    made.set(n=7)
    assert (panel.canvas.readout, slider.value, slider.max) == ("7 7", 7, 7)
    slider.value = 5
    made.set(n=3)
    made.set(n=9)
    assert (panel.canvas.readout, slider.value, slider.max) == ("9 5", 5, 9)


def test_a_preset_is_one_frame_and_moves_the_widgets(shown):
    made = echo(x=Slider("x", 0, 1), y=Toggle("y"), presets={"both": {"x": 0.3, "y": True}})
    panel = shown(made)
    before = panel.canvas.count
    panel.controls.children[1].children[1].click()
    x, y = panel.controls.children[0].children
    assert (x.value, y.value) == (0.3, True)
    x.value = 0.1 + 0.2  # how a browser may echo it
    assert (panel.canvas.count, panel.canvas.readout) == (before + 1, "0.3 True")


def test_an_error_is_shown_and_raised_and_then_cleared(shown):
    made = lab("A ratio.", x=Slider("x", 0, 2, step=1, start=1))(lambda fig: lambda x: 1 / x)
    panel = shown(made)
    with pytest.raises(ZeroDivisionError):
        made.set(x=0)
    assert panel.canvas.error.startswith("ZeroDivisionError")
    made.set(x=2)
    assert (panel.canvas.error, panel.canvas.readout) == ("", "0.5")


def test_new_questions_clear_the_answers():
    made = echo(said=Answers("Say", "ab", about=["seed"]), seed=Seed(), other=Toggle("other"))
    made.set(said="ab")
    made.set(other=True, seed=0)
    assert made.values["said"] == ("a", "b")
    made.set(seed=1)
    assert made.values["said"] == ()


def test_labs_follow_a_feed_until_they_are_closed(shown):
    feed = Feed("old")
    first, second = echo(x=feed), echo(x=feed)
    panel = shown(first)
    second.close()
    feed.publish("new")
    assert (panel.canvas.readout, second.values["x"]) == ("'new'", "old")


def test_closing_leaves_no_widget_alive(shown):
    live = ipywidgets.widgets.widget._instances
    before = set(live)
    made = echo(
        a=Slider("a", 0, 1),
        b=Stepper("b", 3),
        c=Choice("c", "xy"),
        d=Toggle("d"),
        e=Seed(),
        f=Answers("f", "xy"),
        g=Point("g", (0, 0), xlim=(0, 1), ylim=(0, 1)),
    )
    shown(made)
    assert len(live) > len(before) + 20
    made.close()
    assert set(live) == before
