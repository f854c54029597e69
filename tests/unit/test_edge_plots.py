import numpy as np
from matplotlib.colors import to_hex

from lecturelib.live import ink, lab, plots


def colours_of(paint):
    """The colours at the middles of the four cells of a 2 × 2 picture, row by row."""

    @lab("Four cells.")
    def cells(fig):
        ax = fig.subplots()
        plots.photograph_halves(ax, [[True, False]] * 2, "Cells")
        paint(ax)

    frame = cells.frame()
    height, width, _ = frame.pixels.shape
    places = frame.placements[0].transform([(0.5, 0.5), (1.5, 0.5), (0.5, 1.5), (1.5, 1.5)])
    return [
        to_hex(frame.pixels[int((1 - y) * height), int(x * width)] / 255).upper() for x, y in places
    ]


def test_each_outcome_has_its_colour_in_its_place():
    said, labels = [[True, True], [False, False]], [[1, -1], [1, -1]]
    found = colours_of(lambda ax: plots.edge_verdicts(ax, said, labels))
    assert found == [ink.POSITIVE.colour, "#5CA5CE", "#AAAAAA", "#FFFFFF"]


def test_a_stronger_response_is_darker():
    greys = colours_of(lambda ax: plots.edge_response(ax, np.array([[-6, -4], [-3, -1]])))
    assert greys == sorted(set(greys), reverse=True)
