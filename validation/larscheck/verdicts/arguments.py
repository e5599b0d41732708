"""Check what a caller hands to `verify`, and bring it into one form."""

from typing import Any

import numpy as np

from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import EPSILON, Array
from larscheck.definitions.registry import methods_with
from larscheck.verdicts.problem import Terms
from larsref import ComponentFit, LarsPath, RidgeFit, limits
from larsref.inputs import Data, check_choice, check_not_negative, is_intercept_name
from larsref.labels import is_pandas

MOST_DIGITS = 15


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


def check_terms(dtype: str, tolerance: float | None, digits: float | None) -> Terms:
    check_choice("dtype", dtype, EPSILON)
    if tolerance is not None and not 0 < check_not_negative("tolerance", tolerance, single=True) <= 0.01:
        raise ValueError(f"tolerance must be above 0 and at most 0.01, not {tolerance!r}")
    if digits is not None and not 3 <= check_not_negative("digits", digits, single=True) <= MOST_DIGITS:
        raise ValueError(f"digits must be from 3 to {MOST_DIGITS}, not {digits!r}")
    return Terms(dtype, tolerance, digits)


def options_of(result: Any) -> dict[str, Any]:
    """What a result of larsref was asked for. Its own word on why it ended is not taken."""
    if isinstance(result, LarsPath):
        asked = result.options
        is_cut = asked.max_steps == result.steps
        path = {"positive": asked.positive, "t": None if is_cut else asked.t, "complete": not is_cut}
        return {"method": result.method, "normalize": asked.normalize, "intercept": asked.intercept, **path}
    if isinstance(result, ComponentFit):
        asked = result.options
        ncomp = min(result.n - asked.intercept, len(result.names)) if asked.ncomp is None else int(asked.ncomp)
        return {"method": result.method, "normalize": asked.scale, "intercept": asked.intercept, "ncomp": ncomp}
    if isinstance(result, RidgeFit):
        raise ValueError("larscheck has no definition of ridge regression, so it cannot judge this result")
    return {}


def split_table(beta: Any, data: Data) -> tuple[Any, Any]:
    """The coefficients, and the intercepts if it holds any."""
    if isinstance(beta, LarsPath | ComponentFit):
        return (beta.to_frame() if beta.named and data.named else beta.beta), beta.intercept
    if is_pandas(beta, "Series") and not is_pandas(beta.index, "RangeIndex") and len(data.names) > 1:
        beta = beta.to_frame().T  # one model, by name
    for name in getattr(beta, "columns", ()):
        if is_intercept_name(str(name)) and str(name) not in data.names:
            return beta.drop(columns=name), beta[name]
    return beta, None


def as_rows(beta: Any, columns: int | tuple[str, ...]) -> Array:
    """β as a finite matrix. `columns` is p or, to match a DataFrame by name, the names."""
    p = columns if isinstance(columns, int) else len(columns)
    if not isinstance(columns, int) and is_pandas(beta, "DataFrame"):
        beta = _by_name(beta.rename(columns=str), columns)
    rows = _as_floats(beta, "beta")
    if rows.ndim == 1 and len(rows) in (0, p):
        rows = rows.reshape(-1, p)
    if rows.ndim != 2 or rows.shape[1] != p:
        hint = "; it may be transposed" if rows.ndim == 2 and len(rows) == p else ""
        raise ValueError(f"beta must have a row for each model and {p} columns, not shape {rows.shape}{hint}")
    if not np.isfinite(rows).all():
        row, column = np.argwhere(~np.isfinite(rows))[0]
        raise ValueError(f"beta is {rows[row, column]} in row {row + 1}, column {column + 1} (counting from 1)")
    return rows


def _by_name(beta: Any, names: tuple[str, ...]) -> Any:
    """Columns are taken by position only if no name says otherwise."""
    if sorted(beta.columns) == sorted(names):
        return beta[list(names)]
    known = set(names)
    if len(beta.columns) == len(names) and any(a != b and a in known for a, b in zip(beta.columns, names, strict=True)):
        missing = next(name for name in names if name not in beta.columns)
        raise ValueError(f"beta has its columns in another order than X, and none is named {missing!r}")
    return beta


def names_of(beta: Any, data: Data) -> tuple[str, ...]:
    """Those of X or, failing that, those that the table of coefficients has."""
    has_names = is_pandas(beta, "DataFrame") and all(isinstance(name, str) for name in beta.columns)
    return tuple(beta.columns) if has_names and not data.named else data.names


def check_magnitudes(data: Data) -> None:
    """Beyond larsref's limits there is no true answer to be had."""
    sizes = np.append(abs(data.X).max(axis=0), abs(data.y).max())
    outside = (sizes > limits.MAX_LENGTH) | (sizes > 0) & (sizes * len(data.y) ** 0.5 < limits.MIN_LENGTH)
    if outside.any():
        raise limits.length_error(data.names, int(outside.argmax()))


def as_intercepts(intercepts: Any, count: int) -> Array | None:
    if intercepts is None:
        return None
    values = _as_floats(intercepts, "intercepts").ravel()
    if len(values) != count:
        raise ValueError(f"beta has {count} rows for {len(values)} intercepts")
    if not np.isfinite(values).all():
        row = int(np.isfinite(values).argmin())
        raise ValueError(f"the intercept is {values[row]} in row {row + 1} (counting from 1)")
    return values


def _as_floats(values: Any, what: str) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cUS" or values is None:
            raise TypeError
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{what} must be a table of real numbers; it is {type(values).__name__}") from None
