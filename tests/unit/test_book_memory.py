"""A page's one Python frees what the labs out of sight hold, and they come back the same."""

import gc
import json

import pytest

from lecturekit.site.browser import session
from lecturelib.live import hosts

LAB = """
@lab("A line.", kind=Choice("kind", ["a", "b"]), x=Slider("x", 0, 1))
def lab_{}(fig, kind):
    ax = fig.add_subplot(xlim=(0, 1), ylim=(0, 1))
    figures.add(fig)
    return lambda x: ax.plot([0, 1], [0, x]) and kind
"""
FIRST = """import random, weakref
from lecturelib.live import *
figures = weakref.WeakSet()
keep_frames()
"""
UNSEEDED = """keep_frames(False)
@lab("New data at each run.", kind=Choice("kind", ["a"]), x=Slider("x", 0, 1))
def lab_7(fig, kind):
    ax, data = fig.add_subplot(xlim=(0, 9), ylim=(0, 1)), [random.random() for _ in range(10)]
    return lambda x: ax.plot(data) and kind
"""


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setattr(session, "_awake", [])
    monkeypatch.setattr(session, "_resting", [])
    monkeypatch.setattr("sys.path", [*session.sys.path])
    monkeypatch.setattr(hosts, "_installed", None)
    return session.Session([FIRST, *map(LAB.format, range(1, 7)), UNSEEDED])


def picture(page, number, kind):
    moves = [{"kind": "set", "settings": {"kind": kind}}]
    request = [number, f"lab_{number}", 1, {"id": 1, "kind": "moves", "moves": moves}]
    return page.answer(json.dumps(request))["picture"]


def test_only_the_last_few_labs_keep_a_figure(page):
    first = picture(page, 1, "a")
    for number in range(2, 7):
        picture(page, number, "a")
    gc.collect()
    assert len(page.given[0]["figures"]) == 1 + session.RESTING
    assert picture(page, 1, "a") == first


def test_a_lab_with_random_data_has_the_same_on_return(page):
    first = picture(page, 7, "a")
    for number in range(1, 7):
        picture(page, number, "a")
    assert picture(page, 7, "a") == first


def test_only_the_scene_on_show_keeps_its_pixels(page):
    first, _, again = (picture(page, 1, kind) for kind in "aba")
    scenes = page.labs[1]["lab_1"].painter._scenes.values()
    assert [scene.has_pixels for scene in scenes] == [False, True]
    assert again == first
