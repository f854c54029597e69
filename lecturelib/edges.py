"""Statistical edge detection: filter an image, then learn P(x | edge) and P(x | non-edge).

Examples:
    >>> from lecturelib import data, edges, roc
    >>> photo = data.motorcycle()
    >>> x, left = edges.responses(photo.picture, [("gradient", 1)]), photo.training
    >>> detector = edges.learn(x[left], photo.labels[left])
    >>> round(roc.curve(photo.labels[~left], detector.log_ratio(x[~left])).auc, 2)
    0.79
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from lecturelib._numerics import checks
from lecturelib._numerics.checks import BY_POSITION, Floats, Ints, NoAnswer, Schema

__all__ = ["FILTERS", "Detector", "learn", "responses"]

FILTERS = ("gradient", "colour", "Laplacian")
FAINTEST = 0.001  # a quarter of one grey level in 255: it keeps the logarithm finite


def responses(image: ArrayLike, filters: Sequence[tuple[str, float]]) -> Floats:
    """The log strength of each filter at each pixel.

    "gradient" is the size of the derivative of brightness, and "Laplacian" that of its second
    derivative. "colour" is like "gradient", for red against green and blue against yellow, so it
    sees nothing in a grey image.

    Args:
        image: Grey values in shape (rows, columns), or RGB in (rows, columns, 3), from 0 to 1.
        filters: A list of (name, scale). The scale is the standard deviation of the blur before the
            filter, from 0.5 to 100 pixels.

    Returns:
        The responses, in shape (rows, columns, filters).

    Examples:
        >>> from lecturelib import edges
        >>> image = [[0, 0, 0, 0.5, 1, 1, 1]] * 4
        >>> x = edges.responses(image, [("gradient", 1), ("Laplacian", 2)])
        >>> x.shape
        (4, 7, 2)
        >>> int(x[0, :, 0].argmax())  # the column where the brightness changes most
        3
    """
    rgb = _as_rgb(image)
    if not filters:
        raise NoAnswer("There is no filter. Give at least one, such as [('gradient', 1)].")
    if not all(isinstance(one, tuple | list) and len(one) == 2 for one in filters):
        raise NoAnswer("Give the filters as a list of (name, scale), such as [('gradient', 1)].")
    found = np.empty((*rgb.shape[:2], len(filters)))  # one at a time, since each is large
    for i, (name, scale) in enumerate(filters):
        found[..., i] = np.log(_strength(rgb, name, scale) + FAINTEST)
    return found


def _as_rgb(image: ArrayLike) -> Floats:
    pixels = checks.numbers(image, "the image")
    if pixels.size == 0 or not (pixels.ndim == 2 or pixels.shape[2:] == (3,)):
        raise NoAnswer(
            f"The image has shape {pixels.shape}. Give (rows, columns) or (rows, columns, 3)."
        )
    if pixels.min() < -1e-6 or pixels.max() > 1 + 1e-6:  # resizing may leave rounding errors
        raise NoAnswer("The image's values must run from 0 to 1. Divide bytes by 255.")
    return np.broadcast_to(np.atleast_3d(pixels), (*pixels.shape[:2], 3))


def _strength(rgb: Floats, name: str, scale: float) -> Floats:
    """Powers of `scale` make a sharp step equally strong at every scale."""
    checks.one_of(name, "filter", FILTERS)
    checks.within(scale, "scale", 0.5, 100)
    red, green, blue = np.moveaxis(rgb, -1, 0)
    slope = ndimage.gaussian_gradient_magnitude
    if name == "colour":
        return scale * np.hypot(slope(red - green, scale), slope(blue - (red + green) / 2, scale))
    brightness = (red + green + blue) / 3
    if name == "gradient":
        return scale * slope(brightness, scale)
    # SciPy's Gaussian Laplacian does not quite vanish on a flat image. This one does.
    return scale**2 * np.abs(ndimage.laplace(ndimage.gaussian_filter(brightness, scale)))


@dataclass(frozen=True, eq=False, repr=False)
class Detector:
    """Two histograms over one grid of responses. Only the cells that hold an example are kept.

    `learn` makes one.

    Attributes:
        cuts: The ends of the bins, with a row for each filter.
        cells: The numbers of the occupied cells, in rising order.
        p_edge: P(cell | edge) for each of those cells.
        p_non_edge: P(cell | non-edge) for each.
        ratios: The log-likelihood ratio of each. One over the number of training pixels is first
            added to both probabilities, so that it is finite.

    Examples:
        >>> from lecturelib import edges
        >>> detector = edges.learn([0, 1, 2, 9, 8, 9], [-1, -1, -1, -1, 1, 1], bins=2)
        >>> detector.p_edge.tolist(), detector.p_non_edge.tolist()
        ([0.0, 1.0], [0.75, 0.25])
    """

    cuts: Floats
    cells: Ints
    p_edge: Floats
    p_non_edge: Floats
    ratios: Floats
    _schema: Schema = BY_POSITION

    def __repr__(self) -> str:
        filters, ends = self.cuts.shape
        return f"<Detector: {len(self.cells):,} of {(ends - 1) ** filters:,} cells hold examples>"

    def log_ratio(self, x: ArrayLike) -> Floats:
        """The log-likelihood ratio Λ of each pixel. The higher it is, the likelier an edge.

        Args:
            x: Responses, with the filters along the last axis. A whole image's will do.

        Returns:
            Λ for each pixel. It is 0 in a cell with no training example.

        Examples:
            >>> from lecturelib import edges
            >>> detector = edges.learn([0, 1, 8, 9], [-1, -1, 1, 1], bins=3)
            >>> detector.log_ratio([0.5, 4.5, 8.5]).round(2).tolist()
            [-1.61, 0.0, 1.61]
        """
        place, seen = self._find(x)
        return np.where(seen, self.ratios[place], 0.0)

    def unseen(self, x: ArrayLike) -> float:
        """The fraction of these responses that fall in a cell with no training example.

        Args:
            x: Responses, with the filters along the last axis.

        Returns:
            A fraction of the pixels, from 0 to 1.

        Examples:
            >>> from lecturelib import edges
            >>> detector = edges.learn([0, 1, 8, 9], [-1, -1, 1, 1], bins=3)
            >>> detector.unseen([0.5, 4.5])
            0.5
        """
        return float(np.mean(~self._find(x)[1]))

    def _find(self, x: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        values, filters = checks.numbers(x, "x"), len(self.cuts)
        if values.ndim == 2 or values.size == 0 or (values.ndim == filters == 1):  # as in `learn`
            values = self._schema.rows(x, filters, "x")
        checks.width(values, "x", filters, "a response for each filter")
        cell = _cell(values, self.cuts)
        place = np.searchsorted(self.cells, cell).clip(max=len(self.cells) - 1)
        return place, self.cells[place] == cell


def learn(x: ArrayLike, labels: ArrayLike, bins: int = 24, *, positive: object = None) -> Detector:
    """Count edges and non-edges in each cell. `x` has a row per pixel and a column per filter.

    Args:
        x: The filters' responses. A whole image's, in shape (rows, columns, filters), will do too.
        labels: +1 for each pixel on an edge, and −1 for the others.
        bins: The number of bins for each filter.
        positive: The label that counts as +1. Labels of ±1, 0/1 or booleans do not need it.

    Returns:
        A `Detector`, whose `log_ratio` scores new pixels.

    Examples:
        >>> from lecturelib import edges
        >>> edges.learn([[0, 0], [1, 1], [8, 0], [9, 9]], [-1, -1, 1, 1], bins=3)
        <Detector: 3 of 9 cells hold examples>
    """
    x, y, schema = _pixels(x, labels, positive)
    cuts = _cuts(x, bins)

    cells, cell_of_pixel = np.unique(_cell(x, cuts), return_inverse=True)
    p_edge = np.bincount(cell_of_pixel, weights=y == 1) / np.sum(y == 1)
    p_non_edge = np.bincount(cell_of_pixel, weights=y == -1) / np.sum(y == -1)
    one_pixel = 1 / len(y)  # added to both, so that a count of 0 gives no infinite ratio
    ratios = np.log((p_edge + one_pixel) / (p_non_edge + one_pixel))
    return Detector(cuts, cells, p_edge, p_non_edge, ratios, schema)


def _pixels(x: ArrayLike, labels: ArrayLike, positive: object) -> tuple[Floats, Ints, Schema]:
    image = checks.numbers(x, "x")
    if image.ndim == 3 and np.shape(labels) == image.shape[:2]:
        x, labels = np.concatenate(image), np.ravel(labels)
    return checks.labelled(x, labels, positive)


def _cuts(x: Floats, bins: int) -> Floats:
    """Bins of equal width. The rarest responses join the end bins, and do not stretch them."""
    bins = checks.whole(bins, "bins", 1, 10_000)
    if bins ** x.shape[1] >= 2**63:
        raise NoAnswer(f"{bins}^{x.shape[1]} cells are too many. Use fewer bins or filters.")
    low, high = np.transpose([np.quantile(response, [0.001, 0.999]) for response in x.T])
    return np.linspace(low, high, bins + 1, axis=1)


def _cell(x: Floats, cuts: Floats) -> Ints:
    """A cell's number has one digit for each filter: the bin of its response."""
    number = np.zeros(x.shape[:-1], np.int64)
    for response, ends in zip(np.moveaxis(x, -1, 0), cuts, strict=True):
        number = number * (len(ends) - 1) + np.searchsorted(ends[1:-1], response, side="right")
    return number
