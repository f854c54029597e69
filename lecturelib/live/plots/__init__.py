"""Quick marks for any lab, and the lessons' own pictures.

Most take the axes first. The marks, such as `curves` and `bars`, leave the axes' limits as they
are, so set those yourself. What sets up axes, such as `roc_axes`, belongs in a lab's function,
which runs once, and not in its `draw`.
"""

from importlib import import_module
from typing import Any

# A module loads when one of its names is first used, so a notebook pays only for what it draws.
_MODULES = {
    "marks": "shade bars curves boxes rings level hyperplane examples arrow label key log_axis",
    "capped": "capped_curve",
    "images": "raster",
    "networks": "wiring",
    "sketch": "Sketch",
    "tiles": "Tiles",
    "wording": "written percent with_minus",
    "lessons.roc": (
        "roc_axes pr_axes roc_curve pr_curve operating_point exact_curves class_histograms "
        "class_densities weighted_mistakes equal_risk confusion_axes confusion"
    ),
    "lessons.bias_variance": (
        "fit_axes fit_points fit_curve error_axes error_curves chosen_degree error_stack error_key"
    ),
    "lessons.decision": (
        "verdict_bars photograph edge_map photograph_halves edge_response edge_verdicts edge_axes "
        "edge_histograms edge_scores detector_axes risk_line"
    ),
    "lessons.regression": "residuals rss_contours deepest_valley equations solution",
    "lessons.perceptron": "plane_axes arrow_sum",
    "lessons.logistic": (
        "probability_map sigmoid_axes sigmoid class_map calibration_axes calibration loss_map "
        "progress_axes beyond_axes count_matrix"
    ),
    "lessons.mlp": (
        "input_axes tile_axes unit_maps unit_weights kind_axes votes loss_axes loss_curves Chain"
    ),
    "lessons.backprop": "two_passes energy_panels label_bars tape_rows",
    "lessons.own_data": (
        "model_look class_look named_key interval_axes interval class_table_axes class_table "
        "legible plain_ticks date_ticks some_examples"
    ),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
