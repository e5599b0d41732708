"""Choose single models of a fit, and name them. This is where the kinds of fit differ."""

from typing import Any, NamedTuple

import numpy as np

from larsref.arithmetic.numbers import Array
from larsref.inputs import check_choice
from larsref.plots.style import counted
from larsref.results.components import ComponentFit
from larsref.results.crossval import CrossValidation
from larsref.results.fit import Fit
from larsref.results.path import LarsPath
from larsref.results.ridge import RidgeFit
from larsref.units import mode_of


class Model(NamedTuple):
    """One model of a fit."""

    fit: Any
    at: tuple[Any, ...]  # the arguments with which the fit's `coef` and `predict` find it
    label: str

    @property
    def beta(self) -> Array:
        beta: Array = self.fit.coef(*self.at)
        return beta

    def predict(self, X: Any) -> Array:
        predicted: Array = self.fit.predict(X, *self.at)
        return predicted


def check_is_fit(fit: object) -> None:
    if not isinstance(fit, Fit):
        hint = "; pass its .fit" if isinstance(fit, CrossValidation) else ""
        raise ValueError(f"this plot is of a fit, not of a {type(fit).__name__}{hint}")


def method_name(fit: Fit) -> str:
    is_elastic_net = isinstance(fit, LarsPath) and fit.options.l2
    return f"elastic net, l2 = {float(fit.options.l2):g}" if is_elastic_net else fit.method


def position_label(s: float, mode: str) -> str:
    if mode == "ncomp":
        return counted(int(s), "component")
    return f"λ = {float(s):.4g}" if mode == "lambda" else f"{mode} {float(s):.5g}"


def choose_models(fit: Fit, s: Any = None, mode: str | None = None) -> list[Model]:
    """The models at s, which is one position or a list of them, as for `fit.coef`. Without s, the fullest model."""
    if s is None:
        return [_model_of_row(fit, _rows_by_size(fit)[-1])]
    positions = list(s) if np.ndim(s) else [s]
    if not positions:
        raise ValueError("s is empty, so there is no model to draw")
    return [_model_at(fit, each, mode) for each in positions]


def spread_models(fit: Fit, count: int) -> list[Model]:
    """Up to `count` models, from a simple one to the fullest.

    Their sizes grow by equal factors, because the first few components or steps change a model the most.
    """
    rows = _rows_by_size(fit)
    if len(rows) > count:
        sizes = fit.df[rows] - fit.options.intercept if isinstance(fit, RidgeFit) else np.arange(1, len(rows) + 1)
        targets = np.geomspace(max(1, sizes[0]), max(1, sizes[-1]), count)[:-1]
        nearest = [int(abs(sizes - target).argmin()) for target in targets]
        rows = rows[sorted({*nearest, len(rows) - 1})]
    return [_model_of_row(fit, row) for row in rows]


def _rows_by_size(fit: Fit) -> Array:
    """The rows of `beta` from the simplest to the fullest. The empty model counts only if there is no other."""
    if isinstance(fit, RidgeFit):
        return fit.df.argsort()
    last = fit.components if isinstance(fit, ComponentFit) else len(fit.beta) - 1
    return np.arange(min(1, last), last + 1)


def _model_of_row(fit: Fit, row: int) -> Model:
    return _model_at(fit, fit.lambda_[row] if isinstance(fit, RidgeFit) else int(row), None)


def _model_at(fit: Any, s: Any, mode: str | None) -> Model:
    if isinstance(fit, ComponentFit):
        mode = mode or "ncomp"
        check_choice("mode", mode, ("ncomp",))
        at: tuple[Any, ...] = (s,)
    else:
        mode = (mode or getattr(s, "mode", "lambda")) if isinstance(fit, RidgeFit) else mode_of(s, mode)
        at = (s, mode)
    fit.coef(*at)  # the fit refuses a position that it does not have
    return Model(fit, at, position_label(s, mode))
