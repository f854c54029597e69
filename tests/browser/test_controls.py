"""What only a browser can show about the controls, on small labs made for the purpose."""

import re

import pytest
from playwright.sync_api import expect

from tools.jupyter import TWO_FRAMES


def texts(lab):
    return [box.input_value() for box in lab.boxes.all()]


def test_a_preset_is_one_frame_and_a_fast_drag_ends_on_its_last_value(start):
    _, lab, _ = start("sliders")
    at_start, first = lab.pixels, lab.frame
    lab.press(lab.button("Far"), "Enter")
    assert (lab.readout.inner_text(), texts(lab)) == ("at 0.7, 0.9", ["0.70", "0.90"])
    expect(lab.button("Far")).to_have_attribute("aria-current", "true")
    lab.press(lab.sliders.first, "ArrowLeft")
    assert (lab.readout.inner_text(), lab.frame) == ("at 0.69, 0.9", first + 2)
    expect(lab.button("Far")).not_to_have_attribute("aria-current", "true")

    lab.drag(lab.sliders.first, -600, steps=120)
    expect(lab.readout).to_have_text("at 0.0, 0.9")
    lab.drag(lab.sliders.first, 100, steps=60)
    lab.rest()
    final = float(texts(lab)[0])
    assert final > 0.6
    assert lab.readout.inner_text() == f"at {final}, 0.9"
    lab.press(lab.button("Reset"), "Space")
    assert (lab.readout.inner_text(), lab.pixels) == ("at 0.1, 0.1", at_start)


@pytest.mark.slow
def test_a_click_on_a_track_takes_the_keys_and_a_program_moves_the_handle(start, page, server):
    _, lab, _ = start("sliders")
    page.get_by_role("slider", name="across").click()
    page.keyboard.press("ArrowRight")
    expect(lab.readout).to_have_text("at 0.51, 0.1")
    server.evaluate("sliders.set(x=0.25)")
    expect(lab.readout).to_have_text("at 0.25, 0.1")
    assert lab.sliders.first.input_value() == "0.25"


def test_what_is_typed_becomes_the_nearest_value_or_a_sentence(start):
    _, lab, _ = start("typed")
    even, ladder, log, word = lab.boxes.all()
    lab.type(even, "0,5")
    expect(lab.notice).to_be_empty()
    lab.type(ladder, "100", "Tab")
    expect(lab.notice).to_have_text(re.compile("“ladder” is 70.* 100"))
    lab.type(log, "33")
    expect(lab.notice).to_be_empty()
    lab.type(word, "<i>x</i>")
    assert lab.readout.inner_text() == "0.5 70 33 <i>x</i>"
    assert [s.get_attribute("aria-valuenow") for s in lab.sliders.all()] == ["0.5", "70", "33"]
    lab.type(ladder, "71")
    lab.type(even, "much")
    expect(lab.notice).to_contain_text("“even” takes a number from 0 to 1")
    lab.type(log, "5", "Escape")
    assert texts(lab)[:3] == ["0.50", "70", "33"]
    ladder.fill("999")
    lab.button("Reset").click()
    lab.rest()
    assert (texts(lab), lab.notice.inner_text()) == (["0.00", "3", "1", "a word"], "")


@pytest.mark.slow
def test_a_number_between_two_stops_is_shown_and_a_key_goes_to_either(start):
    _, lab, _ = start("between")
    for key, stop in [("ArrowLeft", "0.2"), ("ArrowRight", "0.3")]:
        assert texts(lab)[0] == "0.25"
        lab.press(lab.sliders.first, key)
        expect(lab.readout).to_have_text(f"{stop} (2, 6) 500")
        lab.press(lab.button("Reset"), "Enter")
    lab.type(lab.boxes.last, "1 in 1000")
    assert (lab.readout.inner_text(), lab.notice.inner_text()) == ("0.25 (2, 6) 1000", "")


@pytest.mark.slow
def test_each_end_of_a_range_moves_by_key_mouse_and_typing(start, page):
    _, lab, _ = start("between")
    lower, upper = lab.sliders.nth(1), lab.sliders.nth(2)
    track = lower.bounding_box()

    def at(number):
        return track["x"] + 8 + (track["width"] - 16) * number / 10, track["y"] + 13

    def drag(begin, end):
        page.mouse.move(*at(begin))
        page.mouse.down()
        page.mouse.move(*at(end), steps=4)
        page.mouse.up()

    for move, pair in [
        (lambda: lab.press(upper, "ArrowRight"), "(2, 7)"),
        (lambda: drag(2, 4), "(4, 7)"),
        (lambda: drag(7, 9), "(4, 9)"),
        (lambda: page.mouse.click(*at(1)), "(1, 9)"),
        (lambda: lab.type(lab.boxes.nth(2), "5"), "(1, 5)"),
        (lambda: lab.press(lower, "End"), "(10, 10)"),
        (lambda: drag(10, 3), "(3, 10)"),  # two handles in one place part either way
        (lambda: lab.press(upper, "Home"), "(0, 0)"),
        (lambda: drag(0, 4), "(0, 4)"),
    ]:
        move()
        expect(lab.readout).to_contain_text(pair)


@pytest.mark.slow
def test_typing_during_play_stops_at_what_was_typed(start, page):
    _, lab, _ = start("long_history")
    for text in ("Play", "Faster"):
        lab.button(text).click()
    lab.boxes.click()
    page.wait_for_timeout(400)  # three steps, if it were still playing
    page.keyboard.type("100\n")
    lab.rest()
    assert (lab.readout.inner_text(), texts(lab)) == ("step 100", ["100"])
    expect(lab.button("Play")).to_be_visible()


@pytest.mark.slow
def test_a_press_among_crowded_handles_takes_the_nearest_and_leaves_no_mark(start, page):
    _, lab, _ = start("crowded")
    box = lab.picture.bounding_box()
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for press, labels in [(page.mouse.click, "[-1, 1]"), (page.touchscreen.tap, "[1, 1]")]:
        press(*middle)
        expect(lab.readout).to_have_text(f"{labels} 0.2 0.21")
    expect(lab.handles.first).to_have_css("outline-style", "dashed")
    lab.button("Reset").click()
    expect(lab.handles.first).to_have_css("outline-style", "none")
    lab.drag(lab.lines.first, -0.1 * box["width"])
    expect(lab.readout).to_have_text("[1, 1] 0.1 0.21")


@pytest.mark.parametrize(("width", "height"), [(700, 900), (430, 932)])
@pytest.mark.slow
def test_a_narrow_lab_shows_controls_notice_readout_and_picture_together(
    start, page, width, height
):
    page.set_viewport_size({"width": width, "height": height})
    _, lab, _ = start("tall")
    expect(lab.picture).to_have_js_property("width", 480)
    lab.type(lab.boxes, "many")
    lab.root.evaluate("root => root.scrollIntoView()")
    for part in (lab.controls, lab.notice, lab.readout, lab.picture):
        expect(part).to_be_in_viewport(ratio=0.99)

    lab.press(lab.sliders, "End")  # a longer readout, and then a shorter one
    lab.root.evaluate(TWO_FRAMES)
    place = lab.picture.bounding_box()
    lab.press(lab.sliders, "Home")
    assert lab.picture.bounding_box() == place


@pytest.mark.slow
def test_labels_tracks_and_values_line_up(start, page):
    page.set_viewport_size({"width": 600, "height": 900})
    _, lab, _ = start("typed")
    for parts in (lab.sliders.all(), lab.boxes.all()[:3]):
        boxes = [part.bounding_box() for part in parts]
        assert len({(box["x"], box["width"]) for box in boxes}) == 1


@pytest.mark.slow
def test_an_error_shows_in_the_panel_and_the_next_move_recovers(start):
    _, lab, _ = start("sliders")
    lab.press(lab.sliders.first, "End")
    expect(lab.error).to_have_text(re.compile(r"^In draw: raise.*\nRuntimeError: <b>too far</b>$"))
    lab.press(lab.sliders.first, "ArrowLeft")
    expect(lab.readout).to_have_text("at 0.99, 0.1")
    expect(lab.error).to_be_hidden()


@pytest.mark.slow
def test_a_slow_lab_says_that_it_is_working_and_a_reset_is_not_undone(start):
    _, lab, _ = start("slow")
    working = lab.cell.get_by_text("Working…")
    expect(working).to_be_hidden()
    for _ in range(3):
        lab.sliders.first.press("ArrowRight")
    expect(working).to_be_visible()
    lab.button("Reset").click()
    assert texts(lab) == ["0"]
    lab.rest()
    assert (lab.readout.inner_text(), texts(lab)) == ("at 0", ["0"])
    expect(working).to_be_hidden()


def test_points_move_and_flip_by_mouse_keyboard_and_touch(start, page):
    _, lab, _ = start("points")
    handle, picture = lab.handles.first, lab.picture.bounding_box()
    lab.drag(handle, 0.3 * picture["width"], -0.4 * picture["height"])
    expect(lab.readout).to_have_text("0.5 0.6 +1 of 2")
    handle.click()
    expect(lab.readout).to_have_text("0.5 0.6 -1 of 2")

    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Enter")
    expect(lab.readout).to_have_text("0.6 0.6 +1 of 2")

    handle.tap()
    expect(lab.readout).to_have_text("0.6 0.6 -1 of 2")
    lab.touch_drag(handle, 0, 0.3 * picture["height"])
    expect(lab.readout).to_have_text("0.6 0.3 -1 of 2")


@pytest.mark.slow
def test_points_come_and_go_by_mouse_keyboard_and_touch(start, page):
    _, lab, _ = start("points")
    box = lab.picture.bounding_box()

    def counts(number):
        lab.rest()
        expect(lab.handles).to_have_count(number)

    page.mouse.click(box["x"] + 0.9 * box["width"], box["y"] + 0.5 * box["height"])
    counts(3)
    expect(lab.handles.last).to_have_accessible_name(re.compile(r"at 0\.9, 0\.5\d*, label −1"))
    page.touchscreen.tap(box["x"] + 0.1 * box["width"], box["y"] + 0.5 * box["height"])
    counts(4)
    expect(lab.button("Add a point")).to_be_disabled()
    lab.handles.first.tap()
    lab.rest()
    lab.button("Remove a point").tap()
    expect(lab.readout).to_have_text("0.8 0.8 -1 of 3")
    lab.button("Add a point").press("Enter")
    counts(4)
    for left in (3, 2, 1, 1):  # the focus stays among the points, and JupyterLab deletes no cell
        page.keyboard.press("Delete")
        counts(left)


@pytest.mark.slow
def test_a_tied_line_drags_its_slider_by_mouse_and_touch(start, page):
    _, lab, _ = start("line")
    box = lab.picture.bounding_box()
    lab.drag(lab.lines.first, 0.5 * box["width"])
    page.keyboard.press("ArrowLeft")
    expect(lab.readout).to_have_text("at 0.6, 0.2")
    lab.touch_drag(lab.lines.last, 0, -0.3 * box["height"])
    expect(lab.readout).to_have_text("at 0.6, 0.5")
    assert texts(lab) == ["0.6", "0.5"]
    line = lab.lines.first.bounding_box()
    assert abs(line["x"] + line["width"] / 2 - box["x"] - 0.6 * box["width"]) < 1
    assert lab.picture.bounding_box() == box, "The touch scrolled the page."


@pytest.mark.slow
def test_play_draws_every_step_although_frames_are_slow(start):
    _, lab, _ = start("history")
    lab.button("Play").click()
    expect(lab.readout).to_have_text(re.compile(" ".join(map(str, range(13))) + "$"))
    expect(lab.button("Play")).to_be_visible()
    expect(lab.button("Faster")).to_be_hidden()
    lab.button("Back").click()
    expect(lab.readout).to_have_text(re.compile(" 12 11$"))


@pytest.mark.slow
def test_a_long_play_can_be_hurried_and_reset_stops_it(start):
    _, lab, _ = start("long_history")
    before = lab.frame
    for text in ("Play", "Faster", "Faster", "Faster"):
        lab.button(text).click()
    expect(lab.readout).to_have_text("step 322")
    assert lab.frame - before < 100
    lab.button("Play").click()
    expect(lab.readout).not_to_have_text("step 322")
    lab.button("Reset").click()
    expect(lab.button("Play")).to_be_visible()
    expect(lab.readout).to_have_text("step 0")


def test_buttons_work_by_keyboard_and_text_stays_text(start):
    _, lab, _ = start("buttons")
    lab.press(lab.button("<b>$x$</b>"), "Enter")
    lab.press(lab.cell.get_by_role("checkbox"), "Space")
    for text in ("New sample", "no", "no", "yes"):
        lab.press(lab.button(text), "Enter")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        lab.press(lab.cell.get_by_role("combobox"), key)
    expect(lab.readout).to_have_text("<b>$x$</b> True 1 no-no-yes 1")


@pytest.mark.slow
def test_a_double_click_is_one_answer_although_the_next_question_has_come(start, page):
    _, lab, _ = start("buttons")
    lab.button("yes").dblclick()
    lab.rest()
    # A second click that comes after the frame. Its time is given, so that no delay matters.
    mouse, box = page.context.new_cdp_session(page), lab.button("no").bounding_box()
    at = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left"}
    began = page.evaluate("Date.now() / 1000")
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "clickCount": count, "timestamp": began + 0.2 * count}
            mouse.send("Input.dispatchMouseEvent", at | click)
        lab.rest()
    assert lab.readout.inner_text() == "plain False 0 yes-no 0"
