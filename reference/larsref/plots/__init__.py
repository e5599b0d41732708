"""Plots of results. Each draws on the axes given, or on new ones, and returns them."""

from larsref.plots.coefficients import plot_coefficients, plot_overview
from larsref.plots.components import plot_loadings, plot_vip, plot_weights
from larsref.plots.crossval import plot_cv
from larsref.plots.curves import as_one_line, draw_curves
from larsref.plots.kinds import KINDS, count_panels, draw, plot
from larsref.plots.panels import axes_or_new, figure_size
from larsref.plots.paths import plot_path
from larsref.plots.predictions import plot_predicted
from larsref.plots.scores import plot_scores
from larsref.plots.steps import plot_correlations, plot_cp
from larsref.plots.style import COLOURS, GREY

__all__ = [
    "COLOURS",
    "GREY",
    "KINDS",
    "as_one_line",
    "axes_or_new",
    "count_panels",
    "draw",
    "draw_curves",
    "figure_size",
    "plot",
    "plot_coefficients",
    "plot_correlations",
    "plot_cp",
    "plot_cv",
    "plot_loadings",
    "plot_overview",
    "plot_path",
    "plot_predicted",
    "plot_scores",
    "plot_vip",
    "plot_weights",
]
