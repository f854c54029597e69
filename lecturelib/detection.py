"""A template detector: every box of a picture gets a score.

A box is a square, given as (left, top, side) in pixels.

Examples:
    >>> from lecturelib import data, detection, roc
    >>> cats = data.cat_photographs()
    >>> scores = detection.template_scores(cats.grey, cats.boxes, cats.template)
    >>> round(roc.curve(cats.labels, scores).auc, 2)
    1.0
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import Bools, Floats, Ints, NoAnswer

__all__ = ["iou", "match", "suppress", "template_scores"]


def candidate_boxes(width: int, height: int, sides: Sequence[int]) -> Ints:
    """Rows of (left, top, side): squares of each side, a quarter of that side apart."""
    checks.within(sides, "a box's side", 4, min(width, height))
    return np.array(
        [
            (left, top, side)
            for side in sides
            for top in range(0, height - side + 1, side // 4)
            for left in range(0, width - side + 1, side // 4)
        ]
    )


def template_scores(picture: ArrayLike, boxes: ArrayLike, template: ArrayLike) -> Floats:
    """The correlation of each box of a grey picture with a square template.

    Args:
        picture: The brightness of each pixel, in shape (rows, columns).
        boxes: A row of (left, top, side) for each box. A box is shrunk to the template's size by
            averaging, so its side must be a multiple of the template's.
        template: A small square picture of what is sought.

    Returns:
        A score from −1 to 1 for each box. A box of one brightness gets 0.

    Examples:
        >>> from lecturelib import detection
        >>> picture = [[0, 1, 1, 0], [0, 1, 1, 0]]
        >>> boxes = [(0, 0, 2), (1, 0, 2), (2, 0, 2)]
        >>> detection.template_scores(picture, boxes, template=[[0, 1], [0, 1]]).tolist()
        [1.0, 0.0, -1.0]
    """
    picture, template = checks.matrix(picture, "picture"), checks.matrix(template, "template")
    size, wanted = len(template), _unit(template.ravel())
    rows = checks.matrix(boxes, "boxes")
    if rows.shape[1] != 3 or np.any(rows % 1):
        raise NoAnswer("Give each box as a row of three whole numbers: left, top and side.")
    patches = np.empty((len(rows), template.size))
    for i, (left, top, side) in enumerate(rows.astype(int)):
        patch = picture[top : top + side, left : left + side]
        inside = min(left, top) >= 0 and side > 0 and patch.shape == (side, side)
        if not inside or side % size or template.shape != (size, size):
            raise NoAnswer(
                f"The box ({left}, {top}, {side}) cannot be compared. Keep boxes inside the "
                f"picture, with sides that are multiples of a square template's ({size})."
            )
        patches[i] = patch.reshape(size, side // size, size, -1).mean(axis=(1, 3)).ravel()
    # In batches, since `_unit` makes three copies of them.
    return np.concatenate([_unit(some) @ wanted for some in np.array_split(patches, 16)])


def iou(boxes: ArrayLike, others: ArrayLike) -> Floats:
    """Intersection over union: the area that two boxes have in common, over the area they cover.

    Args:
        boxes, others: A row of (left, top, side) for each box.

    Returns:
        A table with a row for each of `boxes` and a column for each of `others`. An entry is 1 for
        equal boxes, and 0 for boxes that do not meet.

    Examples:
        >>> from lecturelib import detection
        >>> detection.iou([(0, 0, 4)], [(0, 0, 4), (1, 0, 4), (1, 1, 2), (9, 9, 4)]).tolist()
        [[1.0, 0.6, 0.25, 0.0]]
    """
    boxes, others = _squares(boxes, "boxes"), _squares(others, "others")
    return np.array([_overlaps(box, others) for box in boxes])


def suppress(boxes: ArrayLike, scores: ArrayLike, most: float = 0.3) -> Bools:
    """Non-maximum suppression: from the best box down, keep each that overlaps no kept one much.

    Args:
        boxes: A row of (left, top, side) for each box.
        scores: A score for each box.
        most: The largest intersection over union that two kept boxes may have.

    Returns:
        True for each box that is kept.

    Examples:
        >>> from lecturelib import detection
        >>> boxes = [(0, 0, 10), (2, 0, 10), (30, 0, 10)]
        >>> detection.suppress(boxes, scores=[0.7, 0.9, 0.4]).tolist()
        [False, True, True]
    """
    boxes, scores = _scored_boxes(boxes, scores)
    kept, waiting = np.zeros(len(boxes), bool), np.argsort(-scores, kind="stable")
    while len(waiting):
        best, waiting = waiting[0], waiting[1:]
        kept[best] = True
        waiting = waiting[_overlaps(boxes[best], boxes[waiting]) <= most]
    return kept


def match(boxes: ArrayLike, scores: ArrayLike, targets: ArrayLike) -> Ints:
    """Label the boxes, so that each target is found at most once.

    Each target in turn takes the best box that is still free, of those whose intersection over
    union with it is at least 0.5.

    Args:
        boxes: A row of (left, top, side) for each box.
        scores: A score for each box.
        targets: A row of (left, top, side) for each true object.

    Returns:
        +1 for each box that a target took, and −1 for the others.

    Examples:
        >>> from lecturelib import detection
        >>> boxes = [(0, 0, 10), (2, 0, 10), (30, 0, 10)]
        >>> detection.match(boxes, scores=[0.7, 0.9, 0.4], targets=[(1, 1, 10)]).tolist()
        [-1, 1, -1]
    """
    boxes, scores = _scored_boxes(boxes, scores)
    labels = np.full(len(boxes), -1)
    for target in _squares(targets, "targets"):
        near = np.flatnonzero((_overlaps(target, boxes) >= 0.5) & (labels == -1))
        if len(near):
            labels[near[scores[near].argmax()]] = 1
    return labels


def _squares(rows: ArrayLike, name: str) -> Floats:
    rows = checks.matrix(rows, name)
    if rows.shape[1] != 3 or np.any(rows[:, 2] <= 0):
        raise NoAnswer(f"Give each of the {name} as a row of left, top and a positive side.")
    return rows


def _scored_boxes(boxes: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats]:
    boxes, scores = _squares(boxes, "boxes"), checks.vector(scores, "scores")
    checks.same_length(boxes=boxes, scores=scores)
    return boxes, scores


def _overlaps(box: Floats, others: Floats) -> Floats:
    near = np.maximum(box[:2], others[:, :2])
    far = np.minimum(box[:2] + box[2], others[:, :2] + others[:, 2:])
    common = (far - near).clip(0).prod(axis=1)
    return common / (box[2] ** 2 + others[:, 2] ** 2 - common)


def _unit(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=-1, keepdims=True)
    length = np.linalg.norm(centred, axis=-1, keepdims=True)
    varied = np.ptp(rows, axis=-1, keepdims=True) > 0
    return np.divide(centred, length, out=np.zeros_like(centred), where=varied)
