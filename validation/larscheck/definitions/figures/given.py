"""The data and options that a fit was given, and what follows from them alone."""

from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array, Evidence, times_scale
from larscheck.definitions.figures.figure import FREE, Rounded
from larscheck.definitions.lasso import LASSO
from larscheck.definitions.standardise import gather


class FullModel(NamedTuple):
    """Least squares on all that is not left out. Where singular values fade into rounding, the rank has only bounds."""

    least_rank: int
    most_rank: int
    rss: Rounded  # of the first response


@dataclass(frozen=True)
class Given:
    X: Array
    y: Array  # a matrix, if there are several responses
    names: tuple[str, ...]
    normalize: bool = True
    intercept: bool = True
    positive: bool = False
    eps: float = EPSILON["float64"]  # the relative accuracy of the β that the figures follow from
    responses: tuple[str, ...] = ()  # their names, if there are several
    weights: Array | None = None
    l2: float = 0
    penalty_factor: Array | None = None

    def __getstate__(self) -> dict[str, Any]:
        """Without what is cached. A pool pickles in a thread of its own, while the caller may be adding to that."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def rows(self, chosen: Any) -> "Given":
        weights = None if self.weights is None else self.weights[chosen]
        return replace(self, X=self.X[chosen], y=self.y[chosen], weights=weights)

    @property
    def w(self) -> Array:
        return np.ones(len(self.y)) if self.weights is None else self.weights

    @property
    def factors(self) -> Array:
        return np.ones(len(self.names)) if self.penalty_factor is None else self.penalty_factor

    @cached_property
    def counted(self) -> "Given":
        """Without the rows of weight 0."""
        return self if self.w.all() else self.rows(self.w > 0)

    @property
    def n(self) -> int:
        return len(self.counted.y)

    def evidence(self, fit: Any) -> Evidence:
        """The data and the rows of β, on the scale that the fit says its equations saw. It has no penalty."""
        return self._gather(fit.x_scale, times_scale(fit.beta, fit.x_scale))

    def penalised(self, path: Any) -> Evidence:
        """The same for a path, with l2 and the penalty factors."""
        return LASSO.with_penalties(self.evidence(path), {"l2": self.l2, "penalty_factor": self.penalty_factor})

    @cached_property
    def bare(self) -> Evidence:
        """The centred data in its own units, with the empty model."""
        return self._gather(1, np.zeros((1, len(self.names), *self.y.shape[1:])))

    def by_response(self, values: list[Any]) -> Array:
        """Values for each response, in the shape that a fit gives them."""
        return np.stack(values, axis=-1) if self.responses else np.asarray(values[0])

    @cached_property
    def x_mean(self) -> Rounded:
        return self._mean(self.X)

    @cached_property
    def y_mean(self) -> Rounded:
        return self._mean(self.y)

    @property
    def greatest_rank(self) -> int:
        """The rank that X has if no column that varies depends on the others."""
        return min(self.n - self.intercept, int(((self.bare.bare_lengths > 0) & (self.factors < np.inf)).sum()))

    @cached_property
    def full_model(self) -> FullModel:
        """From an SVD of X, with its columns brought to one length."""
        e, eps = self.bare.responses[0], EPSILON["float64"]
        columns = (e.X / np.where(e.lengths > 0, e.lengths, 1))[:, self.factors < np.inf]
        U, d, Vt = np.linalg.svd(columns, full_matrices=False)
        d, noise = d[: len(e.y) - self.intercept], eps * len(e.lengths) ** 0.5
        rank = int((d > THRESHOLD * noise).sum())
        if (d[rank:] > 10 * noise).any():  # too large for an exact dependence, and too small to be sure of
            return FullModel(rank, len(d), Rounded(np.array(np.nan), np.array(FREE)))
        along = e.y @ U[:, :rank]
        r, beta = e.y - U[:, :rank] @ along, (along / d[:rank]) @ Vt[:rank]
        return FullModel(rank, rank, sum_of_squares(r, eps * (e.y_length + abs(beta).sum())))

    def predictions(self, rows: Array, beta: Rounded) -> Rounded:
        """ȳ + (x − x̄)ᵀβ, with a row for each row x and a column for each row of β."""
        centred, times = rows - self.x_mean.value, partial(np.tensordot, axes=(1, 1))
        unit = self.y_mean.unit + times(self.eps * abs(rows) + self.x_mean.unit, abs(beta.value))
        return Rounded(self.y_mean.value + times(centred, beta.value), unit + times(abs(centred), beta.unit))

    def _gather(self, scale: Any, beta: Array) -> Evidence:
        kept = self.counted
        return gather(kept.X / scale, kept.y, beta, self.eps, False, self.intercept, self.positive, kept.weights)

    def _mean(self, values: Array) -> Rounded:
        """It counts as 0 if there is no intercept."""
        mean, size = (np.average(each, axis=0, weights=self.weights) for each in (values, abs(values)))
        return Rounded(mean * self.intercept, self.eps * size)


def sum_of_squares(r: Array, unit: Any) -> Rounded:
    """‖r‖² along the last axis, if rounding explains a change in r of length `unit`."""
    squares = (r**2).sum(axis=-1)
    return Rounded(squares, unit * (2 * np.sqrt(squares) + THRESHOLD * unit))
