"""From checked data to the problem that the equations solve, and back to the caller's units."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from larsref import limits
from larsref.arithmetic import tolerances
from larsref.arithmetic.numbers import EPSILON, Array, Number, column_lengths, epsilon, multiprecise, to_float
from larsref.arithmetic.rotation import centred, rotated
from larsref.inputs import Data
from larsref.marks import equation


@dataclass(frozen=True)
class Problem:
    """Standardised X and y. If rotated they have p + 1 rows, with the same inner products."""

    X: Array
    y: Array
    n: int
    intercept: bool
    x_mean: Array
    y_mean: Number
    x_scale: Array
    lengths: Array  # ‖x_j‖; a constant column is all zeros
    y_length: Number
    blur: Array  # how much of ‖x_j‖ may be rounding
    y_blur: Number
    clearly_apart: Number  # a column with this share of its length outside a span is not in it
    max_rank: int
    eps: Number  # at which β is judged too large to mean anything

    def swamps(self, beta: Array) -> Any:
        """Whether β, or each row of it, is so large that its rounding hides y."""
        return tolerances.SWAMPED * self.eps * (abs(beta) @ self.lengths) > self.y_length

    def in_original_units(self, beta: Array) -> tuple[Array, Array]:
        """Coefficients and intercepts in float64, from rows of scaled coefficients, which are used up."""
        beta /= self.x_scale
        return to_float(beta), to_float(self.y_mean - beta @ self.x_mean)


@equation("Efron 1.1")
def standardise(
    data: Data, intercept: bool, length: Number | None, digits: int | None, rotate: bool, exact: bool = True
) -> Problem:
    """Σ_i y_i = 0, Σ_i x_ij = 0, ‖x_j‖ = 1.

    Centre if there is an intercept, and bring each column to one length. The Notes assume length 1 without
    saying so. PCR and PLS ask for variance 1, which is length √(n − 1). A constant column becomes zero.
    """
    X, y = (data.X, data.y) if digits is None else (multiprecise(data.X), multiprecise(data.y))
    n, p = X.shape
    with np.errstate(all="ignore"):  # what overflows here is refused below
        if rotate and n > p + 2:
            R, means = rotated(X, y, intercept)
            X, y = R[:, :-1].copy(order="F"), R[:, -1].copy()
        else:
            (X, x_mean), (y, y_mean) = centred(X, intercept), centred(y[:, None], intercept)
            y, means = y[:, 0], np.append(x_mean, y_mean)
        lengths = np.append(column_lengths(X), (y @ y) ** 0.5)
        raw_lengths = lengths + n**0.5 * abs(means)
    _check_magnitudes(data, to_float(raw_lengths))

    as_given = exact and digits is not None  # otherwise the values keep the rounding of their type
    stored = epsilon(X) if as_given else data.stored
    constant = tolerances.is_constant(lengths, raw_lengths, stored)
    blur = tolerances.blur(lengths, raw_lengths, stored)
    if constant.any():
        X[:, constant[:-1]] *= 0
        y = y * 0 if constant[-1] else y
        lengths[constant] *= 0
        blur[constant] *= 0
    sizes = lengths[:-1] + constant[:-1]  # 1 for a constant column, which has nothing to scale
    x_scale = sizes**0 if length is None else sizes / length
    X /= x_scale
    return Problem(
        X=X,
        y=y,
        n=n,
        intercept=intercept,
        x_mean=means[:-1],
        y_mean=means[-1],
        x_scale=x_scale,
        lengths=lengths[:-1] / x_scale,
        y_length=lengths[-1],
        blur=blur[:-1] / x_scale,
        y_blur=blur[-1],
        clearly_apart=(blur[:-1] / sizes).max() ** 0.5,
        eps=epsilon(X) if as_given else EPSILON,
        # Centring takes one dimension away, though rounding leaves a trace of it.
        max_rank=min(n - intercept, p - int(np.count_nonzero(constant[:-1]))),
    )


def _check_magnitudes(data: Data, lengths: Array) -> None:
    for j in np.flatnonzero(~((lengths >= limits.MIN_LENGTH) & (lengths <= limits.MAX_LENGTH))):
        is_y = j == len(data.names)
        if (data.y if is_y else data.X[:, j]).any():
            place = "y" if is_y else f"X column {data.names[j]!r}"
            raise ValueError(
                f"{place} is too large or too small: its length "
                f"must lie between {limits.MIN_LENGTH:g} and {limits.MAX_LENGTH:g}. Change its units"
            )
