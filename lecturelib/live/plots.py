"""Drawing that several labs share. Most of it is a quicker form of a matplotlib call."""

from lecturelib.live.marks import (
    arrow,
    bars,
    boxes,
    curves,
    examples,
    hyperplane,
    key,
    label,
    level,
    log_axis,
    shade,
)
from lecturelib.live.raster import raster
from lecturelib.live.roc_plots import (
    class_densities,
    class_histograms,
    confusion,
    confusion_axes,
    exact_curves,
    operating_point,
    pr_axes,
    pr_curve,
    roc_axes,
    roc_curve,
)

__all__ = [
    "arrow",
    "bars",
    "boxes",
    "class_densities",
    "class_histograms",
    "confusion",
    "confusion_axes",
    "curves",
    "exact_curves",
    "examples",
    "hyperplane",
    "key",
    "label",
    "level",
    "log_axis",
    "operating_point",
    "pr_axes",
    "pr_curve",
    "raster",
    "roc_axes",
    "roc_curve",
    "shade",
]
