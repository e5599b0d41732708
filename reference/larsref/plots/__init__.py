"""Plots of results. Each draws on the axes given, or on new ones, and returns them."""

from larsref.plots.components import plot_vip
from larsref.plots.crossval import plot_cv
from larsref.plots.curves import as_one_line, draw_curves
from larsref.plots.kinds import plot
from larsref.plots.panels import axes_or_new, figure_size
from larsref.plots.paths import plot_path
from larsref.plots.steps import plot_correlations, plot_cp
from larsref.plots.style import COLOURS, GREY

__all__ = [
    "COLOURS",
    "GREY",
    "as_one_line",
    "axes_or_new",
    "draw_curves",
    "figure_size",
    "plot",
    "plot_correlations",
    "plot_cp",
    "plot_cv",
    "plot_path",
    "plot_vip",
]
