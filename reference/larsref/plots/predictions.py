"""Predicted against measured: for the fitted rows, for a test set, or as cross-validation held the rows out."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from larsref.arithmetic.numbers import EPSILON, Array
from larsref.inputs import check_choice
from larsref.plots.models import check_is_fit, choose_models, method_name, position_label
from larsref.plots.panels import Panel, response_panels
from larsref.plots.points import point_style
from larsref.plots.style import COLOURS, DARK_GREY, counted, legend_above
from larsref.results.crossval import CrossValidation
from larsref.results.errors import Rows, check_test_set, mean_square
from larsref.results.fit import Fit


class Predictions(NamedTuple):
    """One set of rows. Several responses are a last axis."""

    kind: str  # how the rows came to be predicted
    error_name: str
    measured: Array
    predicted: Array
    weights: Array


def plot_predicted(
    result: Fit | CrossValidation,
    X: Any = None,
    y: Any = None,
    s: Any = None,
    mode: str | None = None,
    *,
    response: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The predicted response against the measured one, with the line on which they are equal.

    Args:
        result: a fit, or a cross-validation, whose held-out predictions are drawn.
        X, y: the rows to predict. A fit needs them. With a cross-validation they are drawn as well, as a test set.
        s, mode: which model, as for `fit.coef`. The default is a fit's fullest, or a cross-validation's `best`.
        response: one of several responses, by name. By default each has a panel.
    """
    if np.ndim(s):
        raise ValueError("predicted against measured shows one model, so s must be one number")
    if (X is None) != (y is None) or (X is None and not isinstance(result, CrossValidation)):
        raise ValueError("pass both X and y: the rows to predict, and the response that was measured on them")
    if isinstance(result, CrossValidation):
        s = result.best if s is None else s
        check_choice("mode", mode or result.mode, (result.mode,))
        sets = [_held_out(result, s)]
        if X is not None:
            rows = check_test_set(result.fit, X, y, ("X", "y"))
            sets.append(_given_rows(result.fit, rows, result.predict(rows.X, s)))
        title = f"{method_name(result.fit)}, {position_label(s, result.mode)}"
    else:
        check_is_fit(result)
        (model,) = choose_models(result, s, mode)
        rows = check_test_set(result, X, y, ("X", "y"))
        sets = [_given_rows(result, rows, model.predict(rows.X))]
        title = f"{method_name(result)}, {model.label}"
    panels = response_panels(result, response, ax)
    for panel in panels:
        panel.title(title)
        _draw(panel, sets)
    return panels[0].ax


def _held_out(result: CrossValidation, s: Any) -> Predictions:
    return Predictions("held out", "RMSEP", result.y, result.predictions_at(s), _fitted_weights(result.fit))


def _given_rows(fit: Fit, rows: Rows, predicted: Array) -> Predictions:
    """The error on the fitted rows is too hopeful, so it has its own name: that of calibration, not of prediction."""
    if _are_fitted_rows(fit, rows):
        return Predictions("fitted", "RMSEC", rows.y, predicted, _fitted_weights(fit))
    return Predictions("test set", "RMSEP", rows.y, predicted, rows.weights)


def _fitted_weights(fit: Fit) -> Array:
    return np.ones(fit.n) if fit.row_weights is None else fit.row_weights.astype(float)


def _are_fitted_rows(fit: Fit, rows: Rows) -> bool:
    """A fit does not keep its data, so this asks whether the rows give its last model the RSS that it has."""
    weights = _fitted_weights(fit)
    if len(rows.y) != len(weights):
        return False
    residuals = rows.y - fit.y_mean - (rows.X - fit.x_mean) @ fit.beta[-1]
    return bool(np.all(abs(weights @ residuals**2 - fit.rss[-1]) <= EPSILON**0.5 * fit.tss))


def _draw(panel: Panel, sets: list[Predictions]) -> None:
    ax, keys, labels = panel.ax, [], []
    for rows, colour, marker in zip(sets, COLOURS, "os", strict=False):
        counts = rows.weights > 0
        measured, predicted = panel.pick(rows.measured)[counts], panel.pick(rows.predicted)[counts]
        ax.scatter(measured, predicted, color=colour, marker=marker, **point_style(len(measured)))
        error = float(mean_square(measured - predicted, rows.weights[counts])) ** 0.5
        keys.append(Line2D([], [], color=colour, marker=marker, linestyle=""))
        labels.append(f"{rows.kind}, {counted(len(measured), 'row')}: {rows.error_name} {error:.4g}")
    ends = [*ax.get_xlim(), *ax.get_ylim()]
    limits = min(ends), max(ends)
    ax.plot(limits, limits, color=DARK_GREY, linewidth=0.8, zorder=0)
    ax.set(xlim=limits, ylim=limits, aspect="equal", xlabel="measured", ylabel="predicted")
    legend_above(ax, keys, labels)
