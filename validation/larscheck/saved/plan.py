"""How larsref repeats a fit. A plan can solve, and have an answer judged."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

import larsref
from larscheck.definitions.evidence import Array
from larscheck.identify.model import Model
from larscheck.saved.code import call, unless
from larscheck.saved.data import Data
from larscheck.verdicts.verdict import Verdict
from larscheck.verdicts.verify import verify


class Rows(NamedTuple):
    """A row for each model, in the original units. Several responses are a last axis."""

    beta: Array
    intercept: Array

    def predict(self, X: Array) -> Array:
        """A row for each row of X, and a column for each model."""
        predicted: Array = np.tensordot(X, self.beta, axes=(1, 1)) + self.intercept
        return predicted


class Divisors(NamedTuple):
    """Numbers that the columns were divided by before the fit."""

    values: Array
    code: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Plan(ABC):
    model: Model  # the method, and whether larsref centres and scales
    x_divisors: Divisors | None = None

    @abstractmethod
    def judge(self, data: Data, rows: Rows, ours: Rows, **terms: Any) -> Verdict:
        """`terms` are the tolerance and the dtype of `verify`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Steps(Plan):
    """A path from knot to knot, or a sequence of components."""

    count: int | None  # of steps or components; None for a whole path
    last_only: bool = False  # the fit holds only its last model
    y_divisors: Divisors | None = None

    def fit(self, data: Data) -> Any:
        """larsref's result, which is in the units of the scaled data."""
        data, model = self.scaled(data), self.model
        function, options = getattr(larsref, self._function), self._options()
        return function(data.X, data.y, **options, intercept=model.intercept, weights=data.weights)

    def rows(self, fit: Any) -> Rows:
        kept = slice(-1, None) if self.last_only else slice(None)
        return Rows(fit.beta[kept] / self._per_scaled(fit.beta), fit.intercept[kept] * self._y_scale)

    def scaled(self, data: Data) -> Data:
        X = data.X.div(self.x_divisors.values) if self.x_divisors else data.X
        return replace(data, X=X, y=data.y / self._y_scale)

    def judge(self, data: Data, rows: Rows, ours: Rows, **terms: Any) -> Verdict:
        beta, intercepts = rows.beta * self._per_scaled(rows.beta), rows.intercept / self._y_scale
        if self.last_only:  # the judge takes a whole sequence, so larsref supplies the models before it
            fit = self.fit(data)
            beta, intercepts = np.concatenate([fit.beta[:-1], beta]), np.concatenate([fit.intercept[:-1], intercepts])
        data, model = self.scaled(data), self.model
        terms |= {"ncomp": self.count} if model.has_components else {"complete": self.count is None}
        terms |= {"normalize": model.normalize, "intercept": model.intercept, "weights": data.weights}
        return verify(data.X, data.y, beta, model.method, intercepts=intercepts, **terms)

    def code(self, data: Data) -> list[str]:
        """Lines that take X, y and weights to `beta` and `intercept`."""
        divisors = {"x_scale": self.x_divisors, "y_scale": self.y_divisors}
        lines = [f"{name} = {each.code}" for name, each in divisors.items() if each]
        lines.append(f"result = {self.call_code(data)}")
        row = "[-1]" if self.last_only else ""
        x_scale = " / x_scale" + "[:, None]" * (data.y.ndim > 1) if self.x_divisors else ""
        y_scale = " * y_scale" if self.y_divisors else ""
        return [*lines, f"beta, intercept = result.beta{row}{x_scale}{y_scale}, result.intercept{row}{y_scale}"]

    def cross_validate(self, data: Data, folds: list[Array]) -> larsref.CrossValidation:
        data, options = self.scaled(data), self._options()
        return larsref.cv(data.X, data.y, self._function, folds=folds, intercept=self.model.intercept, **options)

    def call_code(self, data: Data, folds: str | None = None) -> str:
        """The call that fits or, with the code for some `folds`, the one that cross-validates."""
        arguments = ["X / x_scale" if self.x_divisors else "X", "y / y_scale" if self.y_divisors else "y"]
        options = {name: repr(value) for name, value in self._options().items()}
        rest = {"intercept": unless(True, self.model.intercept), "weights": None if data.weights is None else "weights"}
        if folds:
            return call("larsref.cv", *arguments, repr(self._function), **options, **rest, folds=folds)
        return call(f"larsref.{self._function}", *arguments, **options, **rest)

    @property
    def _function(self) -> str:
        if not self.model.has_components:
            return "lars"
        return "pcr" if self.model.method == "pcr" else "pls"

    def _options(self) -> dict[str, Any]:
        """Those that differ from larsref's defaults."""
        model = self.model
        if not model.has_components:
            options = {"method": model.method, "max_steps": self.count, "normalize": model.normalize}
        else:
            algorithm = "simpls" if model.method == "simpls" else None
            options = {"ncomp": self.count, "scale": model.normalize, "algorithm": algorithm}
        return {name: value for name, value in options.items() if value is not None and value is not True}

    @property
    def _y_scale(self) -> Any:
        return self.y_divisors.values if self.y_divisors else 1.0

    def _per_scaled(self, beta: Array) -> Any:
        """What β is multiplied by when the data is scaled."""
        x_scale = self.x_divisors.values if self.x_divisors else np.ones(beta.shape[1])
        return (x_scale if beta.ndim == 2 else x_scale[:, None]) / self._y_scale
