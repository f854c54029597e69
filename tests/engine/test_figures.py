"""A lab's picture as a figure and as a file."""

import re

import matplotlib.pyplot as plt
import matplotlib.style
import numpy as np
import pytest
from PIL import Image, ImageSequence

from lecturelib import NoAnswer
from lecturelib.live import Slider, ink, interact, lab, plots
from lecturelib.live.engine import export


@pytest.fixture
def made():
    @lab("Marks.", x=Slider("x", 0, 2, step=1), y=Slider("y", 0, 2, step=1), height=2)
    def made(fig):
        ax = fig.add_subplot(title="λ and σ", xlim=(-1, 3), ylim=(-1, 3))
        ax.plot([-1, 3], [0, 0], linewidth=20, zorder=9)

        def draw(x, y):
            if x == y == 2:
                raise NoAnswer("Too far.")
            plots.raster(ax, [[0, 1], [1, 0]], (2, 3, 1, 3), smooth=False)
            plots.Sketch(ax).curves([0, 1], [2, 2], **ink.FIT.line())
            ax.plot(x, y, **ink.YOURS.dots(label="you"))

        return draw

    return made


def test_a_figure_takes_the_other_controls_as_they_stand_and_moves_none(made):
    made.set(y=2)
    figure = made.figure(x=1)
    assert figure.axes[0].lines[-1].get_xydata().tolist() == [[1, 2]]
    assert made.values == {"x": 0, "y": 2}
    assert figure is not made.figure(x=1)


def test_a_saved_png_is_the_picture_on_the_screen(made, tmp_path):
    made.save(tmp_path / "same.png", dpi=100, x=1)
    made.save(tmp_path / "print.PNG")
    screen = made.frame(x=1).pixels
    with Image.open(tmp_path / "same.png") as same, Image.open(tmp_path / "print.PNG") as fine:
        assert np.mean(np.abs(np.array(same, int) - screen) > 40) < 0.002
        assert (fine.width, round(fine.info["dpi"][0])) == (3000, 300)


def test_pdf_and_svg_are_vectors_and_an_image_in_them_has_its_place(made, tmp_path):
    made.save(tmp_path / "lab.pdf")
    made.save(str(tmp_path / "lab.svg"))
    pdf, svg = (tmp_path / "lab.pdf").read_bytes(), (tmp_path / "lab.svg").read_text("utf-8")
    assert pdf.startswith(b"%PDF") and b"DejaVuSans" in pdf
    (width,) = re.findall(r'<image [^>]*?width="([\d.]+)"', svg)
    quarter = made.figure().axes[0].get_position().width * 720 / 4
    assert float(width) == pytest.approx(quarter, abs=2)
    assert ink.FIT.colour.lower() in svg


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [("lab.gif", {}, r"\.pdf, \.svg or \.png"), ("lab.png", {"x": 2, "y": 2}, "Too far")],
)
def test_a_save_that_fails_leaves_the_old_file(made, tmp_path, name, settings, cause):
    (path := tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match=cause):
        made.save(path, **settings)
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    "style", [{"text.usetex": True}, "seaborn-v0_8", "classic", "dark_background"]
)
def test_the_users_own_style_changes_no_pixel(made, tmp_path, style):
    def pixels():
        made.painter.forget()
        made.painter.rest()
        made.save(tmp_path / "lab.png", dpi=50)
        # Not the frame's PNG: isal now and then packs the same pixels into other bytes.
        return made.frame().pixels.tobytes(), (tmp_path / "lab.png").read_bytes()

    usual = pixels()
    with matplotlib.style.context(style):
        theirs = dict(matplotlib.rcParams.find_all("axes|text|font"))
        assert pixels() == usual
        assert dict(matplotlib.rcParams.find_all("axes|text|font")) == theirs


def test_a_saved_edge_map_keeps_detail_that_the_screen_cannot_show(tmp_path):
    @lab("Stripes, two to each pixel of the screen.", height=1)
    def stripes(fig):
        plots.edge_map(fig.add_axes((0, 0, 1, 1)), [np.arange(2000) % 2], ink.Ink("#000000"))

    stripes.save(tmp_path / "fine.png", dpi=400)
    with Image.open(tmp_path / "fine.png") as fine:
        assert np.array(fine)[200, 400:408, 0].tolist() == [255, 255, 0, 0] * 2
    assert np.ptp(stripes.frame().pixels[50, 100:108, 0]) == 0


def frames_of(path):
    with Image.open(path) as gif:
        return [np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]


def test_an_animation_has_a_frame_for_each_value_and_moves_no_control(made, tmp_path):
    made.set(y=2)
    made.animate(tmp_path / "lab.gif", x=np.arange(3))  # the last has no answer
    for x, frame in zip(range(3), frames_of(tmp_path / "lab.gif"), strict=True):
        screen = made.frame(x=x, y=2).pixels[..., :3]
        assert np.abs(frame[: len(screen)] - screen).max() < 40
    assert made.values == {"x": 0, "y": 2}


def test_a_file_has_the_whole_readout_as_it_was_written(tmp_path):
    readouts = ["$5 or $6", "word " * 100]
    said = lab("A line.", i=(0, 1), height=1)(lambda fig, i: fig.subplots() and readouts[i])
    said.animate(tmp_path / "lab.gif", i=[0, 1])
    short, long = ((one[100:] < 128).any(axis=2) for one in frames_of(tmp_path / "lab.gif"))
    assert 0 < 5 * short.sum() < long.sum()
    assert not long[-3:].any() and not long[:, -3:].any()
    svg = export.picture(said, "svg", 100, {"i": 0}, captioned=True).decode()
    assert "<!-- $5 or $6 -->" in svg and "<image" not in svg


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("lab.png", {"x": [0, 1]}, r"with \.gif"),
        ("lab.gif", {"x": 1}, "a list"),
        ("lab.gif", {"x": []}, "a list"),
        ("lab.gif", {"x": [0, 1], "y": [0]}, "equally long"),
        ("lab.gif", {"x": [0, 7]}, "from 0 to 2"),
        ("lab.gif", {"z": [0, 1]}, "no control 'z'"),
    ],
)
def test_an_animation_that_fails_leaves_the_old_file(made, tmp_path, name, settings, cause):
    (path := tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match=cause):
        made.animate(path, **settings)
    assert path.read_text() == "mine"


def test_several_figures_stay_vectors_one_beneath_another():
    def two(a=1):
        for title in ("upper", "lower"):
            plt.figure(figsize=(2, 1)).text(0.5, 0.5, title)

    svg = interact(two).to_bytes("svg").decode()
    places = re.findall(r"(upper|lower) -->\s*<g [^>]*translate\(([\d.]+) ([\d.]+)", svg)
    assert places == [("upper", "72", "36"), ("lower", "72", "108")] and "<image" not in svg
