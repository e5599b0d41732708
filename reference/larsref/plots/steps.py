"""Cp and the correlations, against the steps of a path."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from larsref.arithmetic.numbers import Array
from larsref.inputs import Data, check_data
from larsref.plots.curves import draw_curves
from larsref.plots.panels import axes_or_new
from larsref.plots.paths import has_factors
from larsref.plots.style import GREY, log_y_if_wide
from larsref.results.hybrid import HybridFit
from larsref.results.path import LarsPath


def plot_cp(path: LarsPath, ax: Axes | None = None) -> Axes:
    """Cp against the step, with its least value marked."""
    _check_is_path(path)
    best, cp = path.best_step(), path.cp
    ax = axes_or_new(ax)
    ax.plot(cp, marker="o", markersize=3.5)
    ax.axvline(best, color=GREY, linestyle="--", zorder=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    log_y_if_wide(ax, cp.min(), cp.max())
    ax.set(xlabel="step", ylabel="Cp", title=f"Cp is least at step {best}: {cp[best]:.5g}")
    return ax


def plot_correlations(path: LarsPath, X: Any, y: Any, ax: Axes | None = None) -> Axes:
    """Each |c_j|/f_j along the path that was fitted to X and y: the active ones fall together, as Ĉ.

    The path brings its own weights, l2 and factors. A variable that is unpenalised or left out has no curve.
    """
    _check_is_path(path)
    c = _correlations(path, check_data(X, y)) / np.where(path.penalty_factor > 0, path.penalty_factor, np.inf)
    # c is linear between knots but |c| is not, so it is drawn at points in between.
    steps = np.linspace(0, path.steps, path.steps * max(1, 200 // (path.steps + 1)) + 1)
    sizes = abs(np.column_stack([np.interp(steps, np.arange(len(c)), column) for column in c.T]))
    ax = axes_or_new(ax)
    ax.plot(path.lambda_, color="black", linewidth=4, alpha=0.25, label="Ĉ")
    ax.legend(frameon=False)
    draw_curves(ax, steps, sizes, path.names, name_at_start=True)
    label = "absolute correlation / penalty factor" if has_factors(path) else "absolute correlation"
    ax.set(xlabel="step", ylabel=label, title="falling correlations")
    return ax


def _check_is_path(path: object) -> None:
    if not isinstance(path, LarsPath):
        hint = "; pass its .path" if isinstance(path, HybridFit) else ""
        raise ValueError(f"this plot is of a LarsPath, not of a {type(path).__name__}{hint}")


def _correlations(path: LarsPath, data: Data) -> Array:
    """c = Xᵀ W r − l2 β on the standardised data, with a row for each knot."""
    w = np.ones(path.n) if path.row_weights is None else path.row_weights
    if data.X.shape != (len(w), len(path.names)):
        raise ValueError(f"the path was fitted to {len(w)} × {len(path.names)} data, not {data.X.shape}")
    X, y = (data.X[w > 0] - path.x_mean) / path.x_scale, data.y[w > 0] - path.y_mean
    WX, beta = w[w > 0, None] * X, path.beta * path.x_scale
    c: Array = y @ WX - np.linalg.multi_dot([beta, X.T, WX]) - float(path.options.l2) * beta
    return c
