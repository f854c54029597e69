"""What the prose of notebook 09 says, and its labs on tables and photographs of other kinds."""

import re
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecturelib import data
from lecturelib.data.own import files
from lecturelib.live import pickers
from tools import book, sweep

TABLE_LABS = ("your_scores", "your_curve", "your_classifier", "your_columns")


def says(lab, preset=None, **settings):
    return lab.frame(**lab.presets.get(preset, {}) | settings).readout


def figure(pattern, readout):
    return float(re.search(pattern.replace("#", r"(\d+\.\d+(?:e-\d+)?)"), readout)[1])


@contextmanager
def opened(picker, path):
    picker.open(path)
    try:
        yield
    finally:
        picker.open(None)


def sound_frame(lab, **settings):
    """The frame, and the words in its picture, none of which is cut off or overlaps another."""
    frame, texts = sweep.inspect_frame(lab, settings)
    assert list(sweep.frame_faults(lab, "", frame, texts)) == []
    return frame, [words for words, _, _ in texts]


def test_the_stated_limits_are_the_real_ones():
    (path,) = book.notebooks("09")
    prose = " ".join(cell.source for cell in book.read(path).cells)
    assert f"{files.MOST_BYTES // 10**6} MB and {files.MOST_COLUMNS:,} columns" in prose
    assert f"{files.MOST_PIXELS // 10**6} megapixels" in prose
    assert max(data.motorcycle().labels.shape) == pickers.LONGEST_SIDE


def test_reversing_a_score_gives_one_minus_its_auc(lesson):
    rows = lesson.table.scores.value.rows()
    auc = roc_auc_score(rows.y, rows.X[:, 0])
    assert f"AUC {auc:.3f}" in says(lesson.your_scores)
    assert f"AUC {1 - auc:.3f}" in says(lesson.your_scores, reverse=True)
    assert len(rows.y) == 569
    assert f"Precision {212 / 569:.1%}" in says(lesson.your_scores, "Detect everything")
    assert rows.held_out.mean() == pytest.approx(0.3, abs=0.002)


def test_degree_zero_has_the_variance_of_y_and_the_example_needs_a_curve(lesson):
    y = lesson.table.pairs.value.rows().X[:, 1]
    assert f"training error {y.var():.3g}" in says(lesson.your_curve, "A constant")
    assert not re.search(r"picks degree [01],", says(lesson.your_curve))
    assert not re.search(r"\de[-+]", says(lesson.your_curve))


def test_bending_gains_next_to_nothing_on_the_biopsies(lesson):
    straight, bent = (says(lesson.your_classifier, p) for p in (None, "Let it bend"))
    assert abs(figure("AUC #", bent) - figure("AUC #", straight)) < 0.005
    assert abs(figure("Right on #", bent) - figure("Right on #", straight)) < 2


def test_bending_learns_rings(lesson, tmp_path):
    X = np.random.default_rng(0).normal(size=(400, 2))
    rings = pd.DataFrame({"u": 1e4 * X[:, 0], "v": X[:, 1] + 2000, "out": np.hypot(*X.T) > 1.2})
    rings.to_csv(tmp_path / "rings.csv", index=False)
    with opened(lesson.table, tmp_path / "rings.csv"):
        assert figure("AUC #", says(lesson.your_classifier)) < 0.65
        assert figure("AUC #", says(lesson.your_classifier, "Let it bend")) > 0.98


def test_the_held_out_figures_are_scikit_learns(lesson):
    rows = lesson.table.everything.value.rows()
    out = rows.held_out
    model = make_pipeline(StandardScaler(), LogisticRegression(C=4, tol=1e-10, max_iter=1000))
    model.fit(rows.X[~out], rows.y[~out])
    auc = roc_auc_score(rows.y[out], model.decision_function(rows.X[out]))
    assert f"Right on {model.score(rows.X[out], rows.y[out]):.1%}" in says(lesson.your_columns)
    assert f"AUC {auc:.3f}" in says(lesson.your_columns)
    assert f"{2 * figure('weight is #', says(lesson.your_columns)):.1f}" == (
        f"{np.abs(model[-1].coef_).max():.1f}"
    )


def test_the_weakest_penalty_does_worse_held_out_and_a_heavy_one_still_ranks(lesson):
    weak, usual = (says(lesson.your_columns, p) for p in ("Almost no penalty", None))
    assert "1.000 in training" in weak
    assert figure("AUC #", weak) < figure("AUC #", usual)
    assert figure("weight is #", weak) > 5 * figure("weight is #", usual)
    assert figure("AUC #", says(lesson.your_columns, "A heavy one")) > 0.97


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        ("winequality-red.csv", "+1 is “6 or more” and −1 is “under 6”. Using all 1,599 rows"),
        ("banknote_authentication.csv", "+1 is “1” and −1 is “0”. Using all 1,372 rows"),
        ("sonar.csv", "+1 is “R” and −1 is “M”. Using all 208 rows"),
    ],
)
def test_a_downloaded_table_gives_every_lab_a_picture(lesson, outside_data, name, classes):
    with opened(lesson.table, outside_data / "users" / name):
        assert all(sound_frame(getattr(lesson, lab))[0].answered for lab in TABLE_LABS)
        assert classes in says(lesson.your_classifier)
        assert figure("AUC #", says(lesson.your_classifier)) > 0.7


def test_names_appear_as_typed_and_lost_rows_are_counted(lesson, tmp_path):
    rng, long = np.random.default_rng(0), "W" * 200
    table = pd.DataFrame(
        rng.normal(size=(60, 4)), columns=["<b>x</b>", "$ per m^2_$", "身高", long]
    )
    table *= [1e9, 1e-7, 1, 1]
    table["label"] = ["$_a^$", long] * 30
    table.iloc[:3, :4] = np.nan
    table.to_csv(tmp_path / "odd.csv", index=False)
    with opened(lesson.table, tmp_path / "odd.csv"):
        for one, other in (["$ per m^2_$", "<b>x</b>"], ["身高", long]):
            lesson.table.pick(score=one, x=one, y=other, across=one, up=other)
            for lab in TABLE_LABS:
                frame, words = sound_frame(getattr(lesson, lab))
                assert "Using 57 of 60 rows. Left out: 3 with no value" in frame.readout
                assert lab == "your_columns" or one in words or one == "身高"
            assert f"“{other}” from “{one}”" in says(lesson.your_curve)
        lesson.table.pick(across=long, up=long)
        assert not sound_frame(lesson.your_classifier)[0].answered


@pytest.mark.parametrize(
    "text",
    [
        "x\n1\n2\n3\n4\n5\n6\n",
        "名,色\n一,a\n二,b\n",
        "x,y,label\n1,2,a\n2,1,a\n3,3,b\n4,0,b\n",
        "x,y,label\n0,5,a\n0,5,a\n0,5,a\n1,6,b\n0,5,b\n0,5,b\n",
        "x,y,label\n1,inf,1\n2,,\n,3,0\n",
    ],
)
def test_a_tiny_table_gives_a_picture_or_a_sentence(lesson, tmp_path, text):
    (tmp_path / "tiny.csv").write_text(text, encoding="utf-8")
    with opened(lesson.table, tmp_path / "tiny.csv"):
        for lab in TABLE_LABS:
            sound_frame(getattr(lesson, lab))


def test_a_long_table_is_thinned_in_the_picture_and_not_in_the_figures(lesson, tmp_path):
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=20_000)
    table = pd.DataFrame({"u": rng.normal(y), "v": rng.normal(size=len(y)), "label": y})
    table.to_csv(tmp_path / "long.csv", index=False)
    with opened(lesson.table, tmp_path / "long.csv"):
        assert f"AUC {roc_auc_score(y, table['u']):.3f}" in says(lesson.your_scores)
        assert re.search(r"of 6,000 held-out.*Only 1,200 are", says(lesson.your_classifier), re.S)


def test_edges_are_found_at_a_step_and_not_on_flat_grey(lesson, tmp_path):
    step = np.kron([[60, 200]], np.ones((50, 50))).astype(np.uint8)
    Image.fromarray(step).save(tmp_path / "step.png")
    with opened(lesson.photo, tmp_path / "step.png"):
        thin, thick = (figure("calls #", says(lesson.your_edges, blur=b, T=0.5)) for b in (1, 4))
        assert 2 <= thin <= 4 < thick < 20
        assert "is grey" in says(lesson.your_edges, cue="colour")
    with opened(lesson.photo, tmp_path / "absent.png"):
        assert "There is no file" in lesson.photo.report
        assert not lesson.your_edges.frame().answered


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (300, 900)])
def test_a_photograph_of_any_shape(lesson, tmp_path, size):
    Image.new("RGB", size, "teal").save(tmp_path / "odd.jpg")
    with opened(lesson.photo, tmp_path / "odd.jpg"):
        assert "calls 0.0%" in sound_frame(lesson.your_edges)[0].readout
