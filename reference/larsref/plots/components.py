"""What each variable contributes to the components of PLS or PCR."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from larsref.inputs import check_whole
from larsref.plots.models import position_label
from larsref.plots.panels import axes_or_new
from larsref.plots.style import DARK_GREY
from larsref.plots.variables import draw_profiles, variable_axis
from larsref.results.components import ComponentFit
from larsref.results.crossval import CrossValidation


def plot_loadings(
    fit: ComponentFit, components: Any = None, *, wavelengths: Any = None, ax: Axes | None = None
) -> Axes:
    """The loadings of these components, which count from 1. By default they are the first two."""
    return _plot_columns(fit, "loadings", "loading", components, wavelengths, ax)


def plot_weights(fit: ComponentFit, components: Any = None, *, wavelengths: Any = None, ax: Axes | None = None) -> Axes:
    """The loading weights of these components, which count from 1. By default they are the first two."""
    return _plot_columns(fit, "weights", "loading weight", components, wavelengths, ax)


def plot_vip(fit: ComponentFit, ax: Axes | None = None, *, wavelengths: Any = None) -> Axes:
    """Each variable's VIP, over all the fit's components. The line is at 1, which is the mean of their squares."""
    _check_has_components(fit)
    axis, ax = variable_axis(fit.names, wavelengths), axes_or_new(ax)
    draw_profiles(ax, axis, [fit.vip], ["VIP"])
    ax.axhline(1, color=DARK_GREY, linestyle="--", linewidth=1)
    ax.set(ylim=(0, None), ylabel="VIP", title=f"{fit.method}, {position_label(fit.components, 'ncomp')}")
    return ax


def choose_components(fit: ComponentFit, components: Any) -> list[int]:
    """The components to draw, counted from 1: those that were asked for, or else the first two."""
    _check_has_components(fit)
    if not fit.components:
        raise ValueError("this fit has no component to draw")
    if components is None:
        return [1, 2][: fit.components]
    chosen = list(components) if np.ndim(components) else [components]
    if not chosen:
        raise ValueError("components is empty, so there is nothing to draw")
    for component in chosen:
        check_whole("a component", component, 1, fit.components)
    return [int(component) for component in chosen]


def component_label(fit: ComponentFit, component: int) -> str:
    return f"component {component} ({100 * fit.explained_variance[component - 1]:.3g}% of X)"


def _check_has_components(fit: object) -> None:
    if not isinstance(fit, ComponentFit):
        hint = "; pass its .fit" if isinstance(fit, CrossValidation) else ""
        raise ValueError(f"this plot is of a fit by PLS or PCR, not of a {type(fit).__name__}{hint}")


def _plot_columns(
    fit: ComponentFit, matrix: str, label: str, components: Any, wavelengths: Any, ax: Axes | None
) -> Axes:
    """Columns of one of the fit's matrices, which has a row for each variable."""
    chosen = choose_components(fit, components)
    axis, ax = variable_axis(fit.names, wavelengths), axes_or_new(ax)
    labels = [component_label(fit, component) for component in chosen]
    ax.set(ylabel=label, title=fit.method if len(chosen) > 1 else f"{fit.method}, {labels[0]}")
    draw_profiles(ax, axis, [getattr(fit, matrix)[:, component - 1] for component in chosen], labels)
    return ax
