"""Seeded synthetic sets, bundled real sets, and the reader's own files."""

from lecturelib.data.bundled import breast_cancer, ct_ratings, diabetes, digits, linnerud
from lecturelib.data.cats import cat_photographs
from lecturelib.data.plane import two_classes

__all__ = [
    "breast_cancer",
    "cat_photographs",
    "ct_ratings",
    "diabetes",
    "digits",
    "linnerud",
    "two_classes",
]
