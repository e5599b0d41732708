"""larscheck.verify: judge a finished result from the definitions alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from larscheck.definitions import points
from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array, Evidence, Outcome, Violation, gather
from larscheck.definitions.registry import DEFINITIONS, METHODS, methods_with
from larsref.inputs import check_choice, check_data, check_flags, check_not_negative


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
        method: the name of a method, such as "lar" or "pls". An unknown name gets an error that lists them all.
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
    definition = DEFINITIONS[method]
    check_options(definition, positive, t, lambdas, ncomp)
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
            return Verdict.of([*definition.check_at_lambdas(e, levels), points.bounded(e)])
        bound = None if t is None else float(check_not_negative("t", t, single=True))
        verdicts = (
            Verdict.of(definition.check(evidence(r), bound, complete)) for r in definition.readings(rows, ncomp)
        )
        likeliest = next(verdicts)
        return likeliest or next((verdict for verdict in verdicts if verdict.ok), likeliest)


def check_options(definition: Definition, positive: bool, t: float | None, lambdas: Any, ncomp: int | None) -> None:
    """Refuse an option that the method does not take."""
    takes = definition.options
    if (positive and "positive" not in takes) or (lambdas is not None and "lambdas" not in takes):
        allowed = " or ".join(map(repr, methods_with("positive" if positive else "lambdas")))
        raise ValueError(f"positive and lambdas are for method={allowed} only, not for {definition.name!r}")
    if t is not None and ("t" not in takes or lambdas is not None):
        raise ValueError("t is for paths only")
    if ncomp is not None and "ncomp" not in takes:
        raise ValueError(f"ncomp is for {' and '.join(methods_with('ncomp'))} only")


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
