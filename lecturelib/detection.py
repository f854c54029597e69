"""A template detector: every box of a picture gets a score."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lecturelib import _inputs
from lecturelib._inputs import Floats, Ints, NoAnswer

__all__ = ["template_scores"]


def candidate_boxes(width: int, height: int, sides: Sequence[int]) -> Ints:
    """Rows of (left, top, side): squares of each side, a quarter of that side apart."""
    _inputs.within(sides, "a box's side", 4, min(width, height))
    return np.array(
        [
            (left, top, side)
            for side in sides
            for top in range(0, height - side + 1, side // 4)
            for left in range(0, width - side + 1, side // 4)
        ]
    )


def template_scores(picture: ArrayLike, boxes: ArrayLike, template: ArrayLike) -> Floats:
    """The correlation of each box of a grey picture with a square template. A flat box gets 0.

    A box is shrunk to the template's size by averaging, so its side must be a multiple of that.
    """
    picture, template = _inputs.matrix(picture, "picture"), _inputs.matrix(template, "template")
    size, patches = len(template), []
    rows = _inputs.matrix(boxes, "boxes")
    if rows.shape[1] != 3 or np.any(rows % 1):
        raise NoAnswer("Give each box as a row of three whole numbers: left, top and side.")
    for left, top, side in rows.astype(int):
        patch = picture[top : top + side, left : left + side]
        inside = min(left, top) >= 0 and side > 0 and patch.shape == (side, side)
        if not inside or side % size or template.shape != (size, size):
            raise NoAnswer(
                f"The box ({left}, {top}, {side}) cannot be compared. Keep boxes inside the "
                f"picture, with sides that are multiples of a square template's ({size})."
            )
        patches.append(patch.reshape(size, side // size, size, -1).mean(axis=(1, 3)).ravel())
    return _unit(np.array(patches)) @ _unit(template.ravel())


def _unit(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=-1, keepdims=True)
    length = np.linalg.norm(centred, axis=-1, keepdims=True)
    varied = np.ptp(rows, axis=-1, keepdims=True) > 0
    return np.divide(centred, length, out=np.zeros_like(centred), where=varied)
