"""From checked data to the problem that the equations solve, and back to the caller's units."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from larsref import limits
from larsref.arithmetic.layout import aligned
from larsref.arithmetic.numbers import EPSILON, Array, Number, column_lengths, epsilon, multiprecise, to_float
from larsref.arithmetic.rank import Rank
from larsref.arithmetic.rotation import centred, rotated, row_blocks
from larsref.arithmetic.tolerances import FIFTEEN_DIGITS, TIE, TOO_LARGE
from larsref.inputs import Data
from larsref.text.standardise import column_means, rescale


class Scaling(NamedTuple):
    """How a method wants its data."""

    intercept: bool
    to_unit: Literal["length", "variance"] | None
    rotate: bool  # it needs only inner products, so tall data may be rotated to p + 1 rows
    align: bool = False  # the same, and it takes so many products that X is worth laying out for them


@dataclass(frozen=True)
class Problem:
    """Standardised X and y. If rotated or aligned they have other rows, with the same inner products."""

    X: Array
    y: Array
    n: int
    intercept: bool
    x_mean: Array
    y_mean: Number
    x_scale: Array
    lengths: Array  # ‖x_j‖; a constant column is all zeros
    y_length: Number
    y_uncertainty: Number  # as `rank.saved` is for a column
    rank: Rank
    digits: int | None  # of the numbers here; None for float64
    eps: Number  # their ε
    promised_eps: Number  # that of the precision which the caller asked for

    def number(self, value: Any) -> Number:
        """A caller's value as a number of this problem's kind."""
        return float(value) if self.digits is None else multiprecise(np.array([value]))[0]

    def size(self, beta: Array) -> Any:
        """‖y‖ + Σ‖x_j‖|β_j|, for β or each row of it. The rounding of a residual is ε times this."""
        return self.y_length + abs(beta).dot(self.lengths)

    def is_too_large(self, size: Any) -> Any:
        """Whether coefficients of this size would lose y in their own rounding, once they are returned."""
        return TOO_LARGE * self.promised_eps * size > self.y_length

    def in_original_units(self, beta: Array) -> tuple[Array, Array]:
        """Coefficients and intercepts, from rows of scaled coefficients, which are used up."""
        beta /= self.x_scale
        return beta, self.y_mean - beta @ self.x_mean

    def scores(self, data: Data, R: Array) -> Array:
        """The standardised X times R, in the caller's rows, which a rotation leaves behind."""
        X = data.X if self.digits is None else multiprecise(data.X)
        weights = R / self.x_scale[:, None]
        Z = np.empty((len(X), R.shape[1]), dtype=R.dtype)
        for rows in row_blocks(X):
            np.matmul(X[rows] - self.x_mean, weights, out=Z[rows])
        if self.intercept:
            Z -= column_means(Z)  # what the rounding of a large mean left
        return Z


def standardise(data: Data, scaling: Scaling, digits: int | None = None, asked: int | None = None) -> Problem:
    """The problem in numbers of `digits` digits. If the caller `asked` for digits, the data's values are exact."""
    X, y = (data.X, data.y) if digits is None else (multiprecise(data.X), multiprecise(data.y))
    n, p = X.shape
    if scaling.rotate and n > p + 2:
        R, means = rotated(X, y, scaling.intercept)
        X, y = R[:, :-1].copy(order="F"), R[:, -1].copy()
    else:
        (X, x_mean), (y, y_mean) = centred(X, scaling.intercept), centred(y[:, None], scaling.intercept)
        y, means = y[:, 0], np.concatenate([x_mean, y_mean])
    if scaling.align:
        X, y = aligned(X, y)

    # These vectors have an entry for each column and a last one for y. A value is rounded before it is centred.
    lengths = np.concatenate([column_lengths(X), [y.dot(y) ** 0.5]])
    raw_lengths = lengths + n**0.5 * abs(means)
    _check_magnitudes(data, to_float(raw_lengths))
    eps, promised_eps = epsilon(digits), epsilon(asked)
    constant = lengths <= (promised_eps if asked else data.stored) * raw_lengths
    if constant.any():
        X[:, constant[:-1]] *= 0
        y = y * 0 if constant[-1] else y
        lengths[constant] *= 0
        raw_lengths[constant] *= 0
    rounded = TIE * eps * lengths + promised_eps * raw_lengths
    saved = rounded if asked else TIE * EPSILON * lengths + np.maximum(data.stored, FIFTEEN_DIGITS) * raw_lengths

    x_scale = lengths[:-1] + constant[:-1]  # 1 for a constant column, which has nothing to scale
    if scaling.to_unit is None:
        x_scale = x_scale**0  # ones, in this problem's kind of number
    elif scaling.to_unit == "variance":
        x_scale = x_scale / (eps**0 * max(n - 1, 1)) ** 0.5  # ε⁰ makes the root keep all the digits
    rescale(X, x_scale)
    x_lengths = lengths[:-1] / x_scale
    # Centring takes one dimension away, though rounding leaves a trace of it.
    most = min(n - scaling.intercept, p - int(np.count_nonzero(constant[:-1])))
    return Problem(
        X=X,
        y=y,
        n=n,
        intercept=scaling.intercept,
        x_mean=means[:-1],
        y_mean=means[-1],
        x_scale=x_scale,
        lengths=x_lengths,
        y_length=lengths[-1],
        y_uncertainty=saved[-1],
        rank=Rank(X, x_lengths, most, rounded[:-1] / x_scale, saved[:-1] / x_scale),
        digits=digits,
        eps=eps,
        promised_eps=promised_eps,
    )


def _check_magnitudes(data: Data, lengths: Array) -> None:
    (outside,) = (~((lengths >= limits.MIN_LENGTH) & (lengths <= limits.MAX_LENGTH))).nonzero()
    for j in outside:
        is_y = j == len(data.names)
        if (data.y if is_y else data.X[:, j]).any():
            raise limits.length_error(data.names, int(j))
