"""Thin scikit-learn estimators. They need the extra: pip install ".[sklearn]"."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from larsref.fits import lars, pcr, pls
from larsref.inputs import check_not_negative
from larsref.labels import check_labels, row_labels
from larsref.text.symbols import Array
from larsref.units import check_mode


class _Regressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """After `fit`: `coef_`, `intercept_`, and larsref's whole result as `result_`."""

    def _solve(self, X: Array, y: Array) -> tuple[Any, Array]:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        check_labels(row_labels(X), y, "y")
        self.result_, self.coef_ = self._solve(*validate_data(self, X, y, y_numeric=True))
        self.intercept_ = self.result_.y_mean - self.result_.x_mean @ self.coef_
        return self

    def predict(self, X: Any) -> Array:
        check_is_fitted(self)
        predicted: Array = validate_data(self, X, reset=False) @ self.coef_ + self.intercept_
        return predicted


class LarsRegressor(_Regressor):
    """The model at one point of a path. `s` and `mode` are those of `LarsPath.coef`; a step past the end is the end."""

    def __init__(
        self,
        method: str = "lasso",
        s: float = 1.0,
        mode: str = "fraction",
        normalize: bool = True,
        intercept: bool = True,
        positive: bool = False,
    ) -> None:
        self.method, self.s, self.mode = method, s, mode
        self.normalize, self.intercept, self.positive = normalize, intercept, positive

    def _solve(self, X: Array, y: Array) -> tuple[Any, Array]:
        s = check_not_negative("s", self.s, single=True)
        check_mode("s", self.s, self.mode)
        path = lars(X, y, self.method, normalize=self.normalize, intercept=self.intercept, positive=self.positive)
        return path, path.coef(np.minimum(s, path.steps) if self.mode == "step" else s, self.mode)


class _ComponentRegressor(_Regressor):
    _fit: Callable[..., Any]

    def __init__(self, ncomp: int | None = None, scale: bool = True, intercept: bool = True) -> None:
        self.ncomp, self.scale, self.intercept = ncomp, scale, intercept

    def _solve(self, X: Array, y: Array) -> tuple[Any, Array]:
        fit = self._fit(X, y, self.ncomp, scale=self.scale, intercept=self.intercept)
        return fit, fit.coef()


class PLSRegressor(_ComponentRegressor):
    """Partial least squares with `ncomp` components."""

    _fit = staticmethod(pls)


class PCRRegressor(_ComponentRegressor):
    """Principal component regression with `ncomp` components."""

    _fit = staticmethod(pcr)
