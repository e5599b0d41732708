"""Each coefficient as a curve, from the simplest model of a fit to the fullest."""

import numpy as np
from matplotlib.axes import Axes

from larsref.arithmetic.numbers import Array
from larsref.inputs import check_choice
from larsref.plots.curves import draw_curves
from larsref.plots.panels import MOST_PANELS, axes_or_new, split
from larsref.plots.style import as_label
from larsref.results.components import ComponentFit
from larsref.results.fit import Fit
from larsref.results.hybrid import HybridFit
from larsref.results.path import LarsPath
from larsref.results.positions import bends
from larsref.results.ridge import RidgeFit


def plot_path(path: LarsPath, xvar: str = "norm", ax: Axes | None = None) -> Axes:
    """The scaled coefficients against "norm", "step", "df", "arc.length" or "lambda"."""
    check_choice("xvar", xvar, ("norm", "step", "df", "arc.length", "lambda"))
    positions = bends(path.beta) if xvar == "norm" else np.arange(path.steps + 1)
    beta = path.coef(positions, "step") * path.x_scale
    f = np.nan_to_num(path.penalty_factor, posinf=0)
    x, label = {
        "norm": (abs(beta) @ f, "$Σ f_j|β_j|$, scaled" if has_factors(path) else "‖β‖₁, scaled"),
        "step": (positions, "step"),
        "df": (path.df, "degrees of freedom"),
        "arc.length": (np.append(0, path.arc_length.cumsum()), "arc length"),
        "lambda": (path.lambda_, "λ"),
    }[xvar]
    ax = draw_curves(axes_or_new(ax), x, beta, path.names, reverse=xvar == "lambda")
    title = f"elastic net, l2 = {float(path.options.l2):g}" if path.options.l2 else path.method
    ax.set(xlabel=label, ylabel="scaled coefficient", title=title)
    return ax


def has_factors(path: LarsPath) -> bool:
    return bool((path.penalty_factor != 1).any())


def plot_hybrid(fit: HybridFit, ax: Axes | None = None) -> Axes:
    """The scaled coefficients against the step."""
    return _plot_coefficients(fit, np.arange(fit.steps + 1), fit.beta, "step", ax)


def plot_components(fit: ComponentFit, response: str | None = None, ax: Axes | None = None) -> Axes:
    """The scaled coefficients against the number of components.

    Several responses share out the place of the axes, with a panel each, unless `response` names one.
    """
    counts = np.arange(fit.ncomp + 1)
    if not fit.response_names:
        if response is not None:
            raise ValueError("response picks one of several responses, but this fit has only one")
        return _plot_coefficients(fit, counts, fit.beta, "components", ax)
    if response is not None:
        check_choice("response", response, fit.response_names)
    shown = fit.response_names[:MOST_PANELS] if response is None else (response,)
    ax = axes_or_new(ax, len(shown))
    for panel, name in zip(split(ax, len(shown)), shown, strict=True):
        k = fit.response_names.index(name)
        _plot_coefficients(fit, counts, fit.beta[:, :, k], "components", panel)
        panel.set_title(f"{fit.method}: {as_label(name)} ({k + 1} of {len(fit.response_names)})")
    return ax


def plot_ridge(fit: RidgeFit, ax: Axes | None = None) -> Axes:
    """The scaled coefficients against the degrees of freedom."""
    order = fit.df.argsort()
    return _plot_coefficients(fit, fit.df[order], fit.beta[order], "degrees of freedom", ax)


def _plot_coefficients(fit: Fit, x: Array, beta: Array, label: str, ax: Axes | None) -> Axes:
    ax = draw_curves(axes_or_new(ax), x, beta * fit.x_scale, fit.names)
    ax.set(xlabel=label, ylabel="scaled coefficient", title=fit.method)
    return ax
