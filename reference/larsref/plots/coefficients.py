"""The coefficients of chosen models, against the wavelength or the variable."""

from typing import Any

from matplotlib.axes import Axes

from larsref.plots.models import Model, check_is_fit, choose_models, method_name, spread_models
from larsref.plots.panels import Panel, axes_or_new, can_split, response_names, response_panels, split
from larsref.plots.variables import VariableAxis, draw_profiles, variable_axis
from larsref.results.fit import Fit
from larsref.results.hybrid import HybridFit
from larsref.results.path import LarsPath

OVERVIEW_MODELS = 4


def plot_coefficients(
    fit: Fit,
    s: Any = None,
    mode: str | None = None,
    *,
    wavelengths: Any = None,
    scaled: bool = True,
    response: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The coefficients of one model, or of several over each other.

    Args:
        s: which models, as for `fit.coef`: numbers of components, or positions on a path. By default the fullest.
        mode: what s measures, as for `fit.coef`.
        wavelengths: a number for each column. By default they are read from the columns' names.
        scaled: draw the coefficients of the scaled columns, as R does. If False, draw those of `fit.coef`.
        response: one of several responses, by name. By default each has a panel.
    """
    check_is_fit(fit)
    models, axis = choose_models(fit, s, mode), variable_axis(fit.names, wavelengths)
    panels = response_panels(fit, response, ax)
    for panel in panels:
        panel.ax.set_ylabel(_coefficient_label(fit, scaled))
        panel.title(method_name(fit) if len(models) > 1 else f"{method_name(fit)}, {models[0].label}")
        _draw_models(panel, axis, models, scaled)
    return panels[0].ax


def plot_overview(
    fit: Fit, *, wavelengths: Any = None, scaled: bool = True, response: str | None = None, ax: Axes | None = None
) -> Axes:
    """Up to four models from simple to full, one above the other. The arguments are those of `plot_coefficients`.

    Each has its own scale, because the fullest model's coefficients can be thousands of times the simplest's.
    Where the panels are needed for several responses, or the axes cannot be split, this is the fullest model alone.
    """
    check_is_fit(fit)
    if (response_names(fit) and response is None) or (ax is not None and not can_split(ax)):
        return plot_coefficients(fit, wavelengths=wavelengths, scaled=scaled, response=response, ax=ax)
    models, axis = spread_models(fit, OVERVIEW_MODELS), variable_axis(fit.names, wavelengths)
    (whole,) = response_panels(fit, response, axes_or_new(ax))
    strips = split(whole.ax, len(models), (len(models), 1))
    for strip, model in zip(strips, models, strict=True):
        _draw_models(whole._replace(ax=strip), axis, [model], scaled)
        strip.set_ylabel(model.label, fontsize="small", rotation=0, ha="right", va="center")
    for strip in strips[:-1]:
        strip.sharex(strips[-1])
        strip.tick_params(labelbottom=False)
        strip.set_xlabel("")
    whole.ax.figure.align_ylabels(strips)
    whole.title(f"{method_name(fit)}: {_coefficient_label(fit, scaled)}s")
    return whole.ax


def _draw_models(panel: Panel, axis: VariableAxis, models: list[Model], scaled: bool) -> None:
    fit = models[0].fit
    profiles = [panel.pick(model.beta) * (fit.x_scale if scaled else 1) for model in models]
    labels = [model.label for model in models]
    draw_profiles(panel.ax, axis, profiles, labels, sparse=isinstance(fit, LarsPath | HybridFit))


def _coefficient_label(fit: Fit, scaled: bool) -> str:
    return "scaled coefficient" if scaled and (fit.x_scale != 1).any() else "coefficient"
