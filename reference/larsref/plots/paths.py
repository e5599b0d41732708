"""Each coefficient as a curve, from the simplest model of a fit to the fullest."""

import numpy as np
from matplotlib.axes import Axes

from larsref.arithmetic.numbers import Array
from larsref.inputs import check_choice
from larsref.plots.curves import draw_curves
from larsref.plots.models import check_is_fit, method_name
from larsref.plots.panels import response_panels
from larsref.results.components import ComponentFit
from larsref.results.fit import Fit
from larsref.results.path import LarsPath
from larsref.results.positions import bends
from larsref.results.ridge import RidgeFit


def plot_path(fit: Fit, xvar: str | None = None, ax: Axes | None = None, *, response: str | None = None) -> Axes:
    """A curve for each scaled coefficient, against the size of the model.

    For a LarsPath, `xvar` says how size is measured: "norm" (the default), "step", "df", "arc.length" or "lambda".
    Other fits have one measure: components, ridge's degrees of freedom, or a hybrid's steps.
    """
    check_is_fit(fit)
    if isinstance(fit, LarsPath):
        x, beta, label = _along_path(fit, "norm" if xvar is None else xvar)
    elif xvar is None:
        x, beta, label = _along_rows(fit)
    else:
        raise ValueError(f"xvar applies to a LarsPath, not to a {type(fit).__name__}")
    panels = response_panels(fit, response, ax)
    for panel in panels:
        draw_curves(panel.ax, x, panel.pick(beta) * fit.x_scale, fit.names, reverse=xvar == "lambda")
        panel.ax.set(xlabel=label, ylabel="scaled coefficient")
        panel.title(method_name(fit), separator=": ")
    return panels[0].ax


def has_factors(path: LarsPath) -> bool:
    return bool((path.penalty_factor != 1).any())


def _along_path(path: LarsPath, xvar: str) -> tuple[Array, Array, str]:
    """The places on the axis, a row of coefficients for each, and the name of the axis."""
    check_choice("xvar", xvar, ("norm", "step", "df", "arc.length", "lambda"))
    positions = bends(path.beta) if xvar == "norm" else np.arange(path.steps + 1)
    beta = path.coef(positions, "step")
    f = np.nan_to_num(path.penalty_factor, posinf=0)
    x, label = {
        "norm": (abs(beta * path.x_scale) @ f, "$Σ f_j|β_j|$, scaled" if has_factors(path) else "‖β‖₁, scaled"),
        "step": (positions, "step"),
        "df": (path.df, "degrees of freedom"),
        "arc.length": (np.append(0, path.arc_length.cumsum()), "arc length"),
        "lambda": (path.lambda_, "λ"),
    }[xvar]
    return x, beta, label


def _along_rows(fit: Fit) -> tuple[Array, Array, str]:
    """The same for a fit whose models are only the rows of its `beta`."""
    if isinstance(fit, RidgeFit):
        order = fit.df.argsort()
        return fit.df[order], fit.beta[order], "degrees of freedom"
    return np.arange(len(fit.beta)), fit.beta, "components" if isinstance(fit, ComponentFit) else "step"
