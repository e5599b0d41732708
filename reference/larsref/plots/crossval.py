"""The error that cross-validation found."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from larsref.plots.panels import axes_or_new
from larsref.plots.style import COLOURS, GREY
from larsref.results.crossval import CrossValidation


def plot_cv(result: CrossValidation, ax: Axes | None = None) -> Axes:
    """The cross-validated error with its standard error, and the two usual choices."""
    ax = axes_or_new(ax)
    is_finite = np.isfinite(result.s)
    s, error, se = result.s[is_finite], result.error[is_finite], result.se[is_finite]
    ax.errorbar(s, error, se, marker="o", markersize=2.5, ecolor=GREY, elinewidth=1)
    if not is_finite.all():  # such as ridge with the intercept alone, which has no place on the axis
        ax.axhline(result.error[~is_finite][0], color=GREY, label=f"error at {result.mode} ∞")
    choices = [
        (result.best, "least error", COLOURS[3], "--"),
        (result.one_se, "within one standard error", COLOURS[2], ":"),
    ]
    for chosen, label, colour, style in choices:
        ax.axvline(chosen, color=colour, linestyle=style, label=label if np.isfinite(chosen) else f"{label}, at ∞")
    if result.mode == "lambda" and s.any():
        least = s[s > 0].min()
        ax.set_xscale("log") if s.all() else ax.set_xscale("symlog", linthresh=least)
        ax.set_xlim(s.max() * 1.3, least / 1.3 if s.all() else -least / 10)
    elif result.mode in ("step", "ncomp"):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    over = f" over {len(result.response_names)} responses" if result.response_names else ""
    ax.set(xlabel=result.mode, ylabel=f"mean squared error{over}", title=f"{result.method}, {len(result.folds)} folds")
    ax.legend(framealpha=1)
    return ax
