"""larscheck.verify: judge a finished result from the definitions alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from larscheck.definitions import points
from larscheck.definitions.components import check_components
from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array, Evidence, Outcome, Violation, gather
from larscheck.definitions.segments import check_path
from larsref.inputs import check_choice, check_data, check_flags, check_not_negative

PATH_METHODS = ("lasso", "lar", "forward.stagewise", "stepwise")
COMPONENT_METHODS = ("pls", "pcr")
METHODS = PATH_METHODS + COMPONENT_METHODS


@dataclass(frozen=True)
class Verdict:
    """Whether a result meets its definition. The first violation is the earliest, and so the likely cause."""

    ratios: dict[str, float]  # each property's worst error, as a multiple of what rounding explains
    violations: tuple[Violation, ...]

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> "Verdict":
        outcomes = list(outcomes)
        violations = [outcome.violation for outcome in outcomes if outcome.violation]
        return cls({o.check: o.ratio for o in outcomes}, tuple(sorted(violations, key=lambda v: v.step)))

    @property
    def ok(self) -> bool:
        return not self.violations

    @property
    def ratio(self) -> float:
        return max(self.ratios.values())

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if self.ok:
            return f"meets the definition: the worst error is {self.ratio:.2g} times rounding (limit {THRESHOLD})"
        return "\n  ".join(["does not meet the definition:", *map(str, self.violations)])


def verify(
    X: Any,
    y: Any,
    beta: Any,
    method: str = "lasso",
    *,
    normalize: bool = False,
    intercept: bool = False,
    positive: bool = False,
    t: float | None = None,
    lambdas: Any = None,
    ncomp: int | None = None,
    complete: bool = True,
    dtype: str = "float64",
    tolerance: float | None = None,
) -> Verdict:
    """Judge β at its knots, between them and at its end, with no solver. Every right answer passes.

    Args:
        X, y: the data, used as given unless `normalize` or `intercept` says otherwise.
        beta: a row for each knot, or for each number of components. A first row of zeros is optional, and
            so are extra knots along a segment.
        method: "lasso", "lar", "forward.stagewise", "stepwise", "pls" or "pcr".
        normalize: the fit scaled the columns to a common length, and β is in the original units.
        intercept: the fit centred X and y.
        positive: the lasso was constrained to β ≥ 0.
        t: the path was to stop where ‖β‖₁ reaches t.
        lambdas: the rows are not knots, but lasso solutions at these λ.
        ncomp: the number of components in the last row, if you know it.
        complete: the path should end at least squares. Pass False for one that was cut short.
        dtype: "float32" if the fit was computed in it.
        tolerance: the relative error in the correlations that an iterative solver was allowed.

    Raises:
        ValueError: for bad data or options, or a β that has the wrong shape or is not finite.
    """
    check_choice("method", method, METHODS)
    check_flags(normalize=normalize, intercept=intercept, positive=positive, complete=complete)
    if method != "lasso" and (positive or lambdas is not None):
        raise ValueError(f"positive and lambdas are for method='lasso' only, not for {method!r}")
    if t is not None and (method in COMPONENT_METHODS or lambdas is not None):
        raise ValueError("t is for paths only")
    if ncomp is not None and method not in COMPONENT_METHODS:
        raise ValueError("ncomp is for pls and pcr only")
    check_precision(dtype, tolerance)
    data = check_data(X, y)
    rows = as_rows(beta, data.names if data.named else len(data.names))

    def evidence(rows: Array) -> Evidence:
        e = gather(data.X, data.y, rows, EPSILON[dtype], normalize, intercept, positive)
        return replace(e, tolerance=tolerance or 0)

    with np.errstate(all="ignore"):
        if lambdas is not None:
            levels = check_not_negative("lambdas", lambdas).ravel()
            if len(levels) != len(rows):
                raise ValueError(f"beta has {len(rows)} rows for {len(levels)} lambdas")
            e = evidence(rows)
            return Verdict.of([points.solves_lasso(e, levels), points.bounded(e)])
        bound = None if t is None else float(check_not_negative("t", t, single=True))
        if ncomp is not None or (method in COMPONENT_METHODS and len(rows) < 2):  # a lone row is a component
            return Verdict.of(outcomes(evidence(component_rows(rows, 1 if ncomp is None else ncomp)), method))
        verdict = Verdict.of(outcomes(evidence(from_empty_model(rows)), method, bound, complete))
        if method == "pcr" and not verdict.ok and not rows[:1].any():
            # That row of zeros may be a first component on which y has no weight.
            return Verdict.of(outcomes(evidence(np.vstack([rows[:1], rows])), method)) or verdict
        return verdict


def outcomes(e: Evidence, method: str, t: float | None = None, complete: bool = True) -> list[Outcome]:
    if not np.isfinite(e.c).all():
        return [points.BOUNDED.judge(np.where(np.isfinite(e.c), 0, np.inf), e.y_length, np.inf)]
    if method in COMPONENT_METHODS:
        return [*check_components(e, method), points.bounded(e)]
    found = points.check_stepwise(e, t is not None) if method == "stepwise" else check_path(e, method)
    if t is not None:
        found.insert(0, points.stops_at_norm(e, t))  # a wrong stop spoils its step in other ways too
    elif complete:
        found += [points.ends_at_least_squares(e), points.leaves_nothing_to_fit(e)]
    return [*found, points.bounded(e)]


def check_precision(dtype: str, tolerance: float | None) -> None:
    check_choice("dtype", dtype, EPSILON)
    if tolerance is not None and not 0 < check_not_negative("tolerance", tolerance, single=True) <= 0.01:
        raise ValueError(f"tolerance must be above 0 and at most 0.01, not {tolerance!r}")


def as_rows(beta: Any, columns: int | tuple[str, ...]) -> Array:
    """β as a finite matrix. `columns` is p or, to match a DataFrame by name, the names."""
    p = columns if isinstance(columns, int) else len(columns)
    if not isinstance(columns, int) and sorted(map(str, getattr(beta, "columns", ()))) == sorted(columns):
        beta = beta.rename(columns=str)[list(columns)]
    try:
        rows = np.asarray(beta)
        if rows.dtype.kind in "cUS" or beta is None:
            raise TypeError
        rows = rows.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"beta must be a table of real numbers; it is {type(beta).__name__}") from None
    if rows.ndim == 1 and len(rows) in (0, p):
        rows = rows.reshape(-1, p)
    if rows.ndim != 2 or rows.shape[1] != p:
        hint = "; it may be transposed" if rows.ndim == 2 and len(rows) == p else ""
        raise ValueError(f"beta must have a row for each model and {p} columns, not shape {rows.shape}{hint}")
    if not np.isfinite(rows).all():
        row, column = np.argwhere(~np.isfinite(rows))[0]
        raise ValueError(f"beta is {rows[row, column]} in row {row + 1}, column {column + 1} (counting from 1)")
    return rows


def from_empty_model(rows: Array) -> Array:
    return rows if len(rows) and not rows[0].any() else np.vstack([np.zeros(rows.shape[1]), rows])


def component_rows(rows: Array, ncomp: int) -> Array:
    """Rows 0 to ncomp, from rows that may lack the empty model."""
    if len(rows) == ncomp:
        return np.vstack([np.zeros(rows.shape[1]), rows])
    if len(rows) != ncomp + 1 or rows[0].any():
        raise ValueError(f"beta has {len(rows)} rows for {ncomp} components")
    return rows
