"""The data and options that a fit was given, and what follows from them alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array, Evidence, gather
from larscheck.definitions.figures.figure import FREE, Rounded


class FullModel(NamedTuple):
    """Least squares on all variables. Where singular values fade into rounding, the rank has only bounds."""

    least_rank: int
    most_rank: int
    rss: Rounded


@dataclass(frozen=True)
class Given:
    X: Array
    y: Array
    names: tuple[str, ...]
    normalize: bool = True
    intercept: bool = True
    positive: bool = False
    eps: float = EPSILON["float64"]  # the relative accuracy of the β that the figures follow from

    def evidence(self, fit: Any) -> Evidence:
        """The problem and the rows of β, on the scale that the fit says its equations saw."""
        X, beta = self.X / fit.x_scale, fit.beta * fit.x_scale
        return gather(X, self.y, beta, self.eps, normalize=False, intercept=self.intercept, positive=self.positive)

    @cached_property
    def bare(self) -> Evidence:
        """The centred data in its own units, with the empty model."""
        return gather(self.X, self.y, np.zeros((1, len(self.names))), self.eps, False, self.intercept)

    @cached_property
    def x_mean(self) -> Rounded:
        return self._mean(self.X)

    @cached_property
    def y_mean(self) -> Rounded:
        return self._mean(self.y)

    @property
    def greatest_rank(self) -> int:
        """The rank that X has if no column that varies depends on the others."""
        return min(len(self.y) - self.intercept, int((self.bare.bare_lengths > 0).sum()))

    @cached_property
    def full_model(self) -> FullModel:
        """From an SVD of X, with its columns brought to one length."""
        e, eps = self.bare, EPSILON["float64"]
        U, d, Vt = np.linalg.svd(e.X / np.where(e.lengths > 0, e.lengths, 1), full_matrices=False)
        d, noise = d[: len(e.y) - self.intercept], eps * len(e.lengths) ** 0.5
        rank = int((d > THRESHOLD * noise).sum())
        if (d[rank:] > 10 * noise).any():  # too large for an exact dependence, and too small to be sure of
            return FullModel(rank, len(d), Rounded(np.array(np.nan), np.array(FREE)))
        along = e.y @ U[:, :rank]
        r, beta = e.y - U[:, :rank] @ along, (along / d[:rank]) @ Vt[:rank]
        return FullModel(rank, rank, sum_of_squares(r, eps * (e.y_length + abs(beta).sum())))

    def predictions(self, rows: Array, beta: Rounded) -> Rounded:
        """ȳ + (x − x̄)ᵀβ, with a row for each row x and a column for each row of β."""
        centred = rows - self.x_mean.value
        unit = self.y_mean.unit + (self.eps * abs(rows) + self.x_mean.unit) @ abs(beta.value).T
        return Rounded(self.y_mean.value + centred @ beta.value.T, unit + abs(centred) @ beta.unit.T)

    def _mean(self, values: Array) -> Rounded:
        """It counts as 0 if there is no intercept."""
        return Rounded(values.mean(axis=0) * self.intercept, self.eps * abs(values).mean(axis=0))


def sum_of_squares(r: Array, unit: Any) -> Rounded:
    """‖r‖² along the last axis, if rounding explains a change in r of length `unit`."""
    squares = (r**2).sum(axis=-1)
    return Rounded(squares, unit * (2 * np.sqrt(squares) + THRESHOLD * unit))
