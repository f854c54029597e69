"""Seeded synthetic sets, bundled real sets, and the reader's own files."""

from lecturelib.data.bundled import breast_cancer, ct_ratings, diabetes, digits, linnerud
from lecturelib.data.cats import cat_photographs
from lecturelib.data.ceres import ceres_in_1802, earth_positions, piazzi
from lecturelib.data.depth import motorcycle
from lecturelib.data.gaps import with_margin
from lecturelib.data.high_dimensions import (
    ball_cloud,
    cube_hits,
    gaussian_cloud,
    hidden_sheet,
    needle_classes,
)
from lecturelib.data.own.photographs import read_photograph
from lecturelib.data.own.tables import read_table
from lecturelib.data.pairs import forced_choices
from lecturelib.data.patches import edge_patches
from lecturelib.data.plane import two_classes
from lecturelib.data.sines import sine, sine_trials

__all__ = [
    "ball_cloud",
    "breast_cancer",
    "cat_photographs",
    "ceres_in_1802",
    "ct_ratings",
    "cube_hits",
    "diabetes",
    "digits",
    "earth_positions",
    "edge_patches",
    "forced_choices",
    "gaussian_cloud",
    "hidden_sheet",
    "linnerud",
    "motorcycle",
    "needle_classes",
    "piazzi",
    "read_photograph",
    "read_table",
    "sine",
    "sine_trials",
    "two_classes",
    "with_margin",
]
