"""What the checks look at, and what they report.

As in LAPACK's tests, an error is a ratio to what rounding explains, and there is one threshold. For a
correlation the unit is ε·‖x_j‖·(‖y‖ + Σ‖x_i‖|β_i|), with the largest β so far.

The same checks run on float64 arrays, and on arrays of gmpy2 numbers with a far smaller ε.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from larscheck.columns import told_apart

Array = NDArray[Any]

# Right paths score under about 100, and wrong ones mostly over 1e7.
THRESHOLD = 1000
BEYOND = 1e300  # the ratio of an error that no rounding could explain
EPSILON = {"float64": 2.0**-52, "float32": 2.0**-23}


@dataclass(frozen=True)
class Violation:
    """The first place at which one property fails. `step` is a row of β, the empty model being row 0."""

    check: str
    equation: str
    claim: str
    step: int
    expected: float
    observed: float
    ratio: float
    variable: int | None = None  # counted from 1
    name: str | None = None  # of the variable
    place: str | None = None  # the step in words, if that is not just its number

    def __str__(self) -> str:
        variable = f", variable {self.name or self.variable}," if self.variable else ""
        expected, observed = told_apart(self.expected, self.observed)
        numbers = f": expected {expected}, observed {observed}" if expected != observed else ""
        place = self.place or f"step {self.step}"
        return f"{place}{variable} breaks {self.equation} ({self.claim}){numbers}"


@dataclass(frozen=True)
class Outcome:
    """How one property fared."""

    check: str
    ratio: float  # the worst
    violation: Violation | None


@dataclass(frozen=True)
class Property:
    check: str
    equation: str
    claim: str

    def broken_at(self, step: int, expected: float = 0, observed: float = 0, variable: int | None = None) -> Violation:
        return Violation(self.check, self.equation, self.claim, step, expected, observed, BEYOND, variable)

    def judge(
        self, ratios: Any, expected: Any, observed: Any, first_step: int = 0, variables: Array | None = None
    ) -> Outcome:
        """`ratios` has a row for each step from `first_step` and, with `variables`, a column for each."""
        ratios = np.nan_to_num(np.asarray(ratios, dtype=float), nan=0, posinf=BEYOND)  # 0/0 is no error
        worst = float(ratios.max(initial=0))
        if worst <= THRESHOLD:
            return Outcome(self.check, worst, None)
        by_step = ratios.reshape(len(ratios), -1)
        row = int((by_step.max(axis=1) > THRESHOLD).argmax())
        column = int(by_step[row].argmax())
        want, got = (np.broadcast_to(v, ratios.shape).reshape(by_step.shape)[row, column] for v in (expected, observed))
        variable = None if variables is None else int(variables[column]) + 1
        found = (first_step + row, float(want), float(got), float(by_step[row, column]), variable)
        return Outcome(self.check, worst, Violation(self.check, self.equation, self.claim, *found))


@dataclass(frozen=True)
class Evidence:
    """The problem as it was to be solved, and the rows of β offered for it."""

    X: Array
    y: Array
    beta: Array
    x_scale: Array  # what the columns were divided by, and β multiplied by
    lengths: Array  # ‖x_j‖, with an allowance for the rounding of a large mean
    bare_lengths: Array  # without it
    y_length: float
    bare_y_length: float
    eps: float
    positive: bool = False
    tolerance: float = 0  # of an iterative solver, relative to ‖x_j‖‖y‖
    most_size: float = np.inf  # a bound on `sizes`, so that a wild β cannot hide in its own rounding

    @property
    def is_precise(self) -> bool:
        return self.X.dtype.hasobject

    def with_rows(self, beta: Array) -> "Evidence":
        """The same problem with other rows of β, in the original units."""
        return replace(self, beta=beta * self.x_scale)

    def at(self, eps: float, tolerance: float = 0) -> "Evidence":
        """The same, judged more or less strictly."""
        other = replace(self, eps=eps, tolerance=tolerance)
        # These are dear, and do not depend on ε.
        vars(other).update({name: value for name, value in vars(self).items() if name in ("c", "svd")})
        return other

    def in_float64(self) -> "Evidence":
        if not self.is_precise:
            return self
        arrays = {name: getattr(self, name).astype(float) for name in ("X", "y", "beta", "x_scale")}
        lengths = {name: getattr(self, name).astype(float) for name in ("lengths", "bare_lengths")}
        numbers = {name: float(getattr(self, name)) for name in ("y_length", "bare_y_length")}
        return replace(self, **arrays, **lengths, **numbers, eps=EPSILON["float64"])  # type: ignore[arg-type]

    @cached_property
    def svd(self) -> tuple[Array, Array, Array]:
        """X = U diag(d) Vt, by LAPACK, so only in float64."""
        return np.linalg.svd(self.X, full_matrices=False)

    @property
    def relative(self) -> float:
        """The unit for a quantity that is judged against its own size."""
        return max(self.eps, self.tolerance / THRESHOLD)

    @cached_property
    def sizes(self) -> Array:
        """‖y‖ + Σ‖x_i‖|β_i| with the largest β so far, as a column."""
        sizes: Array = np.maximum.accumulate(self.y_length + abs(self.beta[:, self.used]) @ self.lengths[self.used])
        return np.minimum(sizes, self.most_size)[:, None]

    @cached_property
    def c(self) -> Array:
        """The correlations Xᵀ(y − Xβ), a row for each row of β."""
        used = self.used if len(self.used) < self.X.shape[1] else slice(None)
        c: Array = self.y @ self.X - np.linalg.multi_dot([self.beta[:, used], self.X[:, used].T, self.X])
        return c

    @cached_property
    def used(self) -> Array:
        """The variables that have a coefficient anywhere."""
        return np.flatnonzero((self.beta != 0).any(axis=0))

    @cached_property
    def fit_unit(self) -> Array:
        """What rounding explains in the fit, as a column with an entry for each row of β."""
        unit: Array = self.eps * self.sizes + self.tolerance / THRESHOLD * self.y_length
        return unit

    @cached_property
    def c_unit(self) -> Array:
        """What rounding explains in each correlation: that of the fit, and that of the column's stored values."""
        unit: Array = self.fit_unit * self.bare_lengths
        unit += self.eps * self.bare_y_length * np.maximum(self.lengths - self.bare_lengths, 0)
        return unit

    @cached_property
    def top(self) -> tuple[Array, Array]:
        """Ĉ and its unit, as columns."""
        return highest(np.maximum(self.c, 0) if self.positive else abs(self.c), self.c_unit)


def highest(values: Array, units: Array) -> tuple[Array, Array]:
    """In each row, the value that is highest beyond doubt, and its unit. A long column's noise cannot win."""
    j = (values - THRESHOLD * units).argmax(axis=1)[:, None]
    return np.take_along_axis(values, j, axis=1), np.take_along_axis(units, j, axis=1)


def independent_part(e: Evidence, columns: Array) -> Array:
    """The singular values of these columns at length 1, but for those that are only rounding."""
    d: Array = np.linalg.svd(e.X[:, columns] / e.lengths[columns], compute_uv=False)
    return d[d > THRESHOLD * EPSILON["float64"]]


def gather(
    X: Array, y: Array, beta: Array, eps: float, normalize: bool, intercept: bool, positive: bool = False
) -> Evidence:
    """Standardise as the implementation says that it did. β is in the original units."""
    bare = X_raw = lengths = _lengths(X)
    y_bare = y_raw = y_length = _lengths(y[:, None])[0]
    if intercept:
        X, y = X - X.mean(axis=0), y - y.mean()
        X, y = np.subtract(X, X.mean(axis=0), out=X), y - y.mean()  # removes the rounding of a large mean
        bare, y_bare = _lengths(X), _lengths(y[:, None])[0]
        constant = bare <= min(eps, EPSILON["float64"]) * X_raw  # what is left of it is rounding
        X[:, constant] *= 0
        bare[constant] *= 0
        # Stored values are rounded in proportion to their mean, so allow a few such roundings.
        lengths, y_length = bare + X_raw * (20 / THRESHOLD), y_bare + y_raw * (20 / THRESHOLD)
    scale = np.ones(X.shape[1])
    if normalize:
        scale = np.where(bare > 0, bare, np.where(lengths > 0, lengths, 1))
        X, beta, lengths, bare = X / scale, beta * scale, lengths / scale, bare / scale
    return Evidence(X, y, beta, scale, lengths, bare, y_length, y_bare, eps, positive)


def norm(v: Array) -> Any:
    """The length of v, even if its squares would overflow."""
    top = abs(v).max()
    return top * ((v / top) @ (v / top)) ** 0.5 if top else top


def _lengths(X: Array) -> Array:
    lengths: Array = np.einsum("ij,ij->j", X, X) ** 0.5
    return lengths
