"""The error that cross-validation found, and the models that it chose."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from larsref.arithmetic.numbers import Array
from larsref.plots.panels import Panel, response_panels
from larsref.plots.style import COLOURS, DARK_GREY, GREY, legend_above, log_y_if_wide
from larsref.results.crossval import CrossValidation

AXIS_LABELS = {"ncomp": "components", "lambda": "λ"}
HEADROOM = 3  # an error of so many times that of the simplest model is of no use, and may leave the picture


def plot_cv(result: CrossValidation, ax: Axes | None = None, *, response: str | None = None) -> Axes:
    """The cross-validated error at each point of the grid, the test set's error, and the usual choices.

    For components it is the RMSEP, with adjCV, as in R's pls. Otherwise it is the mean squared error, with its
    standard error, as in R's lars and glmnet.
    """
    if not isinstance(result, CrossValidation):
        raise ValueError(f"this plot is of what larsref.cv returns, not of a {type(result).__name__}")
    panels = response_panels(result, response, ax)
    for panel in panels:
        panel.title(f"{result.method}, {len(result.folds)} folds")
        handles = _draw_rmsep(panel, result) if result.mode == "ncomp" else _draw_squared_error(panel.ax, result)
        handles += _draw_choices(panel.ax, result)
        _scale_grid(panel.ax, result)
        legend_above(panel.ax, handles, [handle.get_label() for handle in handles])
    return panels[0].ax


def _draw_rmsep(panel: Panel, result: CrossValidation) -> list[Any]:
    curves: list[tuple[Array | None, dict[str, Any]]] = [
        (result.rmsep, {"label": "CV", "color": COLOURS[0], "marker": "o"}),
        (result.adjusted_rmsep, {"label": "adjCV", "color": "black", "linestyle": "--", "linewidth": 0.9}),
        (result.test_rmsep, {"label": "test set", "color": COLOURS[1], "marker": "s"}),
    ]
    order = _usable_places(result)
    lines = [
        panel.ax.plot(result.s[order], panel.pick(rmsep)[order], markersize=3, **style)[0]
        for rmsep, style in curves
        if rmsep is not None
    ]
    panel.ax.set_ylabel("RMSEP")
    _scale_errors(panel.ax, np.array([line.get_ydata() for line in lines]))
    return lines


def _draw_squared_error(ax: Axes, result: CrossValidation) -> list[Any]:
    order = _usable_places(result)
    s, errors = result.s[order], [result.error[order]]
    is_finite = np.isfinite(s)
    bars = (s[is_finite], errors[0][is_finite], result.se[order][is_finite])
    style: dict[str, Any] = {"color": COLOURS[0], "marker": "o", "markersize": 2.5, "ecolor": GREY, "elinewidth": 1}
    handles: list[Any] = [ax.errorbar(*bars, label="CV ± standard error", **style)]
    if result.test_rmsep is not None:
        errors.append(result.test_rmsep[order] ** 2)
        handles += ax.plot(s[is_finite], errors[1][is_finite], color=COLOURS[1], zorder=3, label="test set")
    if not is_finite.all():  # such as ridge with the intercept alone, which has no place on the axis
        handles.append(ax.axhline(errors[0][~is_finite][0], color=DARK_GREY, label=f"error at {result.mode} ∞"))
    ax.set_ylabel("mean squared error")
    _scale_errors(ax, np.array(errors))
    return handles


def _usable_places(result: CrossValidation) -> Array:
    """The places in the grid that every fold reached, from the simplest model to the fullest."""
    order = np.argsort(-result.s if result.mode == "lambda" else result.s)
    usable: Array = order[result.reached[order]]
    return usable


def _draw_choices(ax: Axes, result: CrossValidation) -> list[Any]:
    """The lines differ in width, so that each shows where two choices are the same."""
    least = "least mean error" if result.response_names else "least error"
    choices: list[tuple[Any, str, dict[str, Any]]] = [
        (result.best, least, {"color": COLOURS[3], "linestyle": "--", "linewidth": 1}),
        (result.one_se, "within 1 se", {"color": COLOURS[2], "linewidth": 5, "alpha": 0.25}),
        (result.one_sigma, "one sigma", {"color": "black", "linestyle": ":", "linewidth": 2}),
    ]
    return [
        ax.axvline(s, label=f"{name} at {s:.4g}".replace("inf", "∞"), zorder=1, **style)
        for s, name, style in choices
        if s is not None
    ]


def _scale_errors(ax: Axes, errors: Array) -> None:
    """Keep the minimum in view. `errors` has a row for each curve, which starts at the simplest model."""
    least, most = errors.min(), min(errors.max(), HEADROOM * errors[:, 0].max())
    log_y_if_wide(ax, least, most)
    if ax.get_yscale() == "log":
        ax.set_ylim(least / 2, most * 1.5)
    elif least < most < errors.max():
        ax.set_ylim(least / 2, most)


def _scale_grid(ax: Axes, result: CrossValidation) -> None:
    """The horizontal axis. λ falls, so that models grow to the right in every mode."""
    s, mode = result.s[np.isfinite(result.s) & result.reached], result.mode
    ax.set_xlabel(AXIS_LABELS.get(mode, mode))
    if mode in ("step", "ncomp"):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    elif s.any() and (mode == "lambda" or 0 < result.best < s.max() / 10):  # else the minimum would be at the edge
        _log_x(ax, s)
        ax.xaxis.set_inverted(mode == "lambda")


def _log_x(ax: Axes, s: Array) -> None:
    least = s[s > 0].min()
    margin = 1.2 * (s.max() / least) ** 0.02
    if s.all():
        ax.set_xscale("log")
        ax.set_xlim(least / margin, s.max() * margin)
    else:  # 0 has no logarithm, so the axis is linear below the power of 10 that is next under the least s
        threshold = 10 ** np.floor(np.log10(least))
        decades = np.log10(s.max() / threshold)
        ax.set_xscale("symlog", linthresh=threshold, linscale=max(1, decades / 8))  # room for the label of 0
        ax.xaxis.get_major_locator().set_params(numticks=9)  # type: ignore[call-arg]
        ax.set_xlim(-threshold / 4, s.max() * margin)
