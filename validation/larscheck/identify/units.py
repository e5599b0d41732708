"""Penalties in the units of larsref, glmnet and scikit-learn. R's lars has larsref's.

If a library's columns are k times as long as larsref's, its coefficients are k times as small. For the same model it
then needs t/k, the lasso's λ·k, and k² times any multiple of ‖β‖². If it divides the loss by n, it needs each penalty
divided by n too. With weights, their sum stands for n.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.definitions.standardise import gather
from larscheck.identify.model import Model

# What a solver that scales may give each column: a length of 1, or a standard deviation of 1 over n or over n − 1.
SCALINGS = ("length", "sd", "sample-sd")


class Sample(NamedTuple):
    """What the units depend on."""

    n: int  # the rows whose weight is above 0
    total_weight: float
    y_mean: float = 0.0
    y_sd: float = 1.0  # with the total weight as its divisor
    is_weighted: bool = False

    @classmethod
    def of(cls, y: Any, weights: Any = None) -> "Sample":
        """Only the methods with one response have penalties, so the first will do."""
        values = np.asarray(y, dtype=float).reshape(len(y), -1)[:, 0]
        w = np.ones(len(values)) if weights is None else np.asarray(weights, dtype=float)
        mean = np.average(values, weights=w)
        sd = np.average((values - mean) ** 2, weights=w) ** 0.5
        return cls(int(np.count_nonzero(w)), float(w.sum()), float(mean), float(sd), weights is not None)

    def column_length(self, scaling: str) -> float:
        """The length that this scaling gives each column."""
        squares = {"length": 1.0, "sd": self.total_weight, "sample-sd": max(self.n - 1, 1) * self.total_weight / self.n}
        return float(squares[scaling] ** 0.5)


class Factors(NamedTuple):
    """What each of larsref's numbers is multiplied by."""

    t: float = 1.0
    lambdas: float = 1.0
    l2: float = 1.0


class Penalty(NamedTuple):
    """A penalty as glmnet (`lambda`, `alpha`) and scikit-learn (`alpha`, `l1_ratio`) state it."""

    size: float
    l1_share: float = 1.0


def own_scaling(is_ridge: bool) -> str:
    """How larsref scales the columns for a method with a penalty."""
    return "sample-sd" if is_ridge else "length"


def units(sample: Sample, is_ridge: bool, scaling: str | None, mean_loss: bool) -> Factors:
    """Those of a library that scales the columns so, or with no `scaling`, just as larsref does."""
    ours = own_scaling(is_ridge)
    k = sample.column_length(scaling or ours) / sample.column_length(ours)
    n = sample.total_weight if mean_loss else 1.0
    return Factors(t=1 / k, lambdas=(k * k if is_ridge else k) / n, l2=k * k / n)


def column_scales(X: Array, weights: Array | None, centred: bool, length: float) -> Array:
    """What each column is divided by to give it this length. One that does not vary is taken to have length 1."""
    lengths = gather(X, np.zeros(len(X)), X[:0], 0, False, centred, weights=weights).bare_lengths
    scales: Array = np.where(lengths > 0, lengths, 1) / length
    return scales


def to_glmnet(model: Model, sample: Sample) -> Penalty:
    """`lambda` and `alpha`, for `standardize` as `model.normalize`."""
    return _to_penalty(model, _glmnet_units(model, sample))


def from_glmnet(model: Model, penalty: Penalty, sample: Sample) -> Model:
    """The same model with this penalty. Its method must be "lasso", or "ridge" for a penalty with no L1 share."""
    return _from_penalty(model, penalty, _glmnet_units(model, sample))


def to_sklearn(model: Model, sample: Sample) -> Penalty:
    """`alpha` and `l1_ratio` of Lasso and ElasticNet, or `alpha` of Ridge. A scaled model is behind StandardScaler."""
    return _to_penalty(model, _sklearn_units(model, sample))


def from_sklearn(model: Model, penalty: Penalty, sample: Sample) -> Model:
    """The reverse of `to_sklearn`. For Ridge, the L1 share is 0."""
    return _from_penalty(model, penalty, _sklearn_units(model, sample))


def _glmnet_units(model: Model, sample: Sample) -> Factors:
    """glmnet also scales y. That leaves the lasso as it is, but changes any multiple of ‖β‖²."""
    plain = units(sample, model.is_ridge, "sd" if model.normalize else None, mean_loss=True)
    y_scale = (sample.y_sd if model.intercept else float(np.hypot(sample.y_sd, sample.y_mean))) or 1.0
    return plain._replace(lambdas=plain.lambdas * (y_scale if model.is_ridge else 1), l2=plain.l2 * y_scale)


def _sklearn_units(model: Model, sample: Sample) -> Factors:
    return units(sample, model.is_ridge, "sd" if model.normalize else None, mean_loss=not model.is_ridge)


def _to_penalty(model: Model, theirs: Factors) -> Penalty:
    assert model.lambda_ is not None
    if model.is_ridge:
        return Penalty(model.lambda_ * theirs.lambdas, 0.0)
    l1, l2 = model.lambda_ * theirs.lambdas, model.l2 * theirs.l2
    return Penalty(l1 + l2, l1 / (l1 + l2) if l2 else 1.0)


def _from_penalty(model: Model, penalty: Penalty, theirs: Factors) -> Model:
    if model.is_ridge:
        return replace(model, lambda_=penalty.size / theirs.lambdas)
    l1, l2 = penalty.size * penalty.l1_share, penalty.size * (1 - penalty.l1_share)
    return replace(model, lambda_=l1 / theirs.lambdas, l2=l2 / theirs.l2)
