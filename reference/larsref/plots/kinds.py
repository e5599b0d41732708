"""The plots by name, behind one signature, and the plot that a result gets by default."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from larsref.inputs import check_choice
from larsref.plots.coefficients import plot_coefficients, plot_overview
from larsref.plots.components import plot_loadings, plot_vip, plot_weights
from larsref.plots.crossval import plot_cv
from larsref.plots.panels import MOST_PANELS, response_names
from larsref.plots.paths import plot_path
from larsref.plots.predictions import plot_predicted
from larsref.plots.scores import plot_scores
from larsref.plots.steps import plot_correlations, plot_cp
from larsref.plots.variables import FEW_VARIABLES
from larsref.results.crossval import CrossValidation
from larsref.results.fit import Fit
from larsref.results.grid import path_of
from larsref.units import position


class Request(NamedTuple):
    """All that any kind of plot may need."""

    result: Any
    s: Any  # the chosen position, or a list of them
    X: Any
    y: Any
    ax: Axes | None

    @property
    def fit(self) -> Any:
        return self.result.fit if isinstance(self.result, CrossValidation) else self.result

    @property
    def chosen(self) -> Any:
        """s or, for a cross-validation, its choice. The paths of its folds may go further than that of all rows."""
        if not isinstance(self.result, CrossValidation) or self.s is not None:
            return self.s
        best, path = self.result.best, path_of(self.fit)
        return best if path is None else position(np.clip(best, *path.span(best.mode)).item(), best.mode)


class Kind(NamedTuple):
    draw: Callable[[Request], Axes]
    by_response: bool = False  # each response has a panel


KINDS = {
    "path": Kind(lambda r: plot_path(r.fit, ax=r.ax), by_response=True),
    "overview": Kind(lambda r: plot_overview(r.fit, ax=r.ax), by_response=True),
    "coefficients": Kind(lambda r: plot_coefficients(r.fit, r.chosen, ax=r.ax), by_response=True),
    "predicted": Kind(lambda r: plot_predicted(r.result, r.X, r.y, r.s, ax=r.ax), by_response=True),
    "loadings": Kind(lambda r: plot_loadings(r.fit, ax=r.ax)),
    "weights": Kind(lambda r: plot_weights(r.fit, ax=r.ax)),
    "scores": Kind(lambda r: plot_scores(r.fit, ax=r.ax)),
    "vip": Kind(lambda r: plot_vip(r.fit, r.ax)),
    "cp": Kind(lambda r: plot_cp(r.fit, r.ax)),
    "correlations": Kind(lambda r: plot_correlations(r.fit, r.X, r.y, r.ax)),
    "error": Kind(lambda r: plot_cv(r.result, r.ax), by_response=True),
}


def default_kind(result: Fit | CrossValidation, s: Any = None) -> str:
    if isinstance(result, CrossValidation):
        return "error"
    if s is not None:
        return "coefficients"
    return "path" if len(result.names) <= FEW_VARIABLES else "overview"


def draw(
    result: Fit | CrossValidation,
    kind: str | None = None,
    s: Any = None,
    X: Any = None,
    y: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a plot by its name in `KINDS`, or the default one. A kind ignores what it does not need."""
    return _find(result, kind, s).draw(Request(result, s, X, y, ax))


def count_panels(result: Fit | CrossValidation, kind: str | None = None) -> int:
    """How many panels side by side `draw` makes. `figure_size` turns that into inches."""
    responses = len(response_names(result)) or 1
    return min(responses, MOST_PANELS) if _find(result, kind).by_response else 1


def plot(result: Fit | CrossValidation, xvar: str | None = None, ax: Axes | None = None, **options: Any) -> Axes:
    """The usual plot of a result, which is what its `plot` method draws. `xvar` asks for the path."""
    if isinstance(result, CrossValidation):
        return plot_cv(result, ax, **options)
    if xvar is None and default_kind(result) == "overview":
        return plot_overview(result, ax=ax, **options)
    return plot_path(result, xvar, ax, **options)


def _find(result: Fit | CrossValidation, kind: str | None, s: Any = None) -> Kind:
    kind = default_kind(result, s) if kind is None else kind
    check_choice("the kind of plot", kind, KINDS)
    return KINDS[kind]
