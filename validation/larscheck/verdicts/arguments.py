"""Check what a caller hands to `verify`, and bring it into one form."""

from typing import Any

import numpy as np
import pandas as pd

from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import EPSILON, Array
from larscheck.definitions.registry import DEFINITIONS, methods_with
from larscheck.definitions.standardise import times_root
from larscheck.verdicts.problem import Terms
from larsref import Fit, limits
from larsref.inputs import (
    Data,
    check_choice,
    check_multiplier,
    check_not_negative,
    check_penalty_factor,
    is_intercept_name,
)
from larsref.labels import is_pandas

MOST_DIGITS = 15
MOST_TOLERANCE = 0.01


def check_options(definition: Definition, options: dict[str, Any], has_several: bool) -> None:
    """Refuse an option that the method does not take."""
    given = [name for name in ("t", "lambdas", "ncomp", "penalty_factor") if options[name] is not None]
    given += [name for name in ("positive", "l2") if options[name]] + ["responses"] * has_several
    if refused := [name for name in given if name not in definition.options]:
        what = "a y of several columns" if refused[0] == "responses" else refused[0]
        allowed = " or ".join(map(repr, methods_with(refused[0])))
        raise ValueError(f"{what} is for method={allowed} only, not for {definition.name!r}")
    if "t" in given and "lambdas" in given:
        raise ValueError("t is for paths only, not for rows at given lambdas")


def check_penalties(options: dict[str, Any], data: Data) -> dict[str, Any]:
    """t, l2 and the penalty factors as floats."""
    t, l2, factors = (options[name] for name in ("t", "l2", "penalty_factor"))
    t = None if t is None else float(check_not_negative("t", t, single=True))
    if l2 := float(check_not_negative("l2", l2, single=True)):
        check_multiplier("l2", l2)
    factors = None if factors is None else check_penalty_factor(factors, data)
    if options["positive"] and factors is not None and not factors.all():
        raise ValueError("positive=True does not go with a penalty factor of 0")
    return {"t": t, "l2": l2, "penalty_factor": factors}


def check_terms(dtype: str, tolerance: float | None, digits: float | None) -> Terms:
    check_choice("dtype", dtype, EPSILON)
    if tolerance is not None and not 0 < check_not_negative("tolerance", tolerance, single=True) <= MOST_TOLERANCE:
        raise ValueError(f"tolerance must be above 0 and at most {MOST_TOLERANCE}, not {tolerance!r}")
    if digits is not None and not 3 <= check_not_negative("digits", digits, single=True) <= MOST_DIGITS:
        raise ValueError(f"digits must be from 3 to {MOST_DIGITS}, not {digits!r}")
    return Terms(dtype, tolerance, digits)


def options_of(result: Any, by_name: bool) -> dict[str, Any]:
    """What a result of larsref was asked for. `by_name` says that the columns of X have names."""
    if not isinstance(result, Fit):
        return {}
    options = {"method": result.method, "weights": result.row_weights} | DEFINITIONS[result.method].asked_of(result)
    if by_name and result.named and (factors := options.get("penalty_factor")) is not None:
        options["penalty_factor"] = dict(zip(result.names, factors, strict=True))
    return options


def split_table(beta: Any, data: Data) -> tuple[Any, Any]:
    """The coefficients, and the intercepts if it holds any."""
    if isinstance(beta, Fit):
        if not (beta.named and data.named):
            return beta.beta, beta.intercept
        table = beta.to_frame()
        return table, pd.Series(beta.intercept.ravel(), table.index)
    if is_pandas(beta, "Series") and not is_pandas(beta.index, "RangeIndex") and len(data.names) > 1:
        beta = beta.to_frame().T  # one model, by name
    elif data.response_names and is_pandas(beta, "DataFrame") and _has_a_row_for_each_variable(beta, data):
        beta = beta.T
    for name in getattr(beta, "columns", ()):
        if is_intercept_name(str(name)) and str(name) not in data.names:
            return beta.drop(columns=name), beta[name]
    return beta, None


def _has_a_row_for_each_variable(table: Any, data: Data) -> bool:
    """As one model for several responses has, unless the names of its columns say otherwise."""
    is_laid_out = table.index.nlevels > 1 or bool(set(map(str, table.columns)) & set(data.names))
    return not is_laid_out and table.shape[1] == len(data.response_names)


def as_rows(beta: Any, columns: int | tuple[str, ...], responses: tuple[str, ...] | None = None) -> Array:
    """β as a finite array of rows × variables or, for several responses, rows × variables × responses.

    `columns` is p or, to match a DataFrame by name, the names. `responses` is () for one, and None if it is not known.
    """
    p = columns if isinstance(columns, int) else len(columns)
    if not isinstance(columns, int) and is_pandas(beta, "DataFrame"):
        beta = beta.iloc[:, _order(list(map(str, beta.columns)), columns, "columns", "X")]
    rows = as_floats(_by_response(beta, responses) if responses and is_pandas(beta, "DataFrame") else beta, "beta")
    if rows.ndim == 3 and rows.shape[2] == 1:
        rows = rows[:, :, 0]
    q = rows.shape[2:3] if responses is None else (len(responses),) * bool(responses)
    if rows.shape in ((0,), (p, *q)):  # no model, or one
        rows = rows.reshape(-1, p, *q)
    if rows.shape[1:] != (p, *q):
        wanted = (
            f"the shape (models, {p} variables, {q[0]} responses)" if q else f"a row for each model and {p} columns"
        )
        hint = "; it may be transposed" if rows.ndim == 2 + len(q) and p in rows.shape[::2] else ""
        raise ValueError(f"beta must have {wanted}, not shape {rows.shape}{hint}")
    _check_finite(rows, "beta", ("row", "column", "response"))
    return rows


def _by_response(table: Any, responses: tuple[str, ...]) -> Array:
    """The values of a table whose last index level is the response, with the response as their last axis."""
    labels = table.index.get_level_values(-1).map(str)
    found = list(labels.unique())
    if len(found) != len(responses) or labels.value_counts().nunique() > 1:
        raise ValueError(f"beta must have a row for each of the {len(responses)} responses in each model")
    return np.stack([table[labels == found[k]] for k in _order(found, responses, "responses", "y")], axis=-1)


def _order(found: list[str], names: tuple[str, ...], what: str, table: str) -> list[int]:
    """Where each name is among those found. They are taken by position only if no name says otherwise."""
    if sorted(found) == sorted(names):
        place = {name: j for j, name in enumerate(found)}
        return [place[name] for name in names]
    known = set(names)
    if len(found) == len(names) and any(a != b and a in known for a, b in zip(found, names, strict=True)):
        missing = next(name for name in names if name not in found)
        raise ValueError(f"beta has its {what} in another order than {table}, and none is named {missing!r}")
    return list(range(len(found)))


def names_of(beta: Any, data: Data) -> tuple[str, ...]:
    """Those of X or, failing that, those that the table of coefficients has."""
    has_names = is_pandas(beta, "DataFrame") and all(isinstance(name, str) for name in beta.columns)
    return tuple(beta.columns) if has_names and not data.named else data.names


def check_magnitudes(data: Data) -> None:
    """Beyond larsref's limits there is no true answer to be had."""
    X, Y = (times_root(values.reshape(len(data.y), -1), data.weights) for values in (data.X, data.y))
    sizes = np.append(abs(X).max(axis=0), abs(Y).max(axis=0))
    outside = (sizes > limits.MAX_LENGTH) | (sizes > 0) & (sizes * len(data.y) ** 0.5 < limits.MIN_LENGTH)
    if outside.any():
        raise limits.length_error(data.names, int(outside.argmax()), data.response_names)


def as_intercepts(intercepts: Any, count: int, responses: tuple[str, ...]) -> Array | None:
    if intercepts is None:
        return None
    if responses and is_pandas(intercepts, "Series") and not is_pandas(intercepts.index, "RangeIndex"):
        intercepts = _by_response(intercepts, responses)
    values = as_floats(intercepts, "intercepts")
    if not responses:
        values = values.ravel()
    elif (values := np.atleast_2d(values)).shape[1:] != (len(responses),):
        raise ValueError(f"intercepts must have a column for each of the {len(responses)} responses")
    if len(values) != count:
        raise ValueError(f"beta has {count} rows for {len(values)} intercepts")
    _check_finite(values, "the intercept", ("row", "response"))
    return values


def as_lambdas(lambdas: Any, count: int) -> Array | None:
    if lambdas is None:
        return None
    levels = check_not_negative("lambdas", lambdas).ravel()
    if len(levels) != count:
        raise ValueError(f"beta has {count} rows for {len(levels)} lambdas")
    return levels


def _check_finite(values: Array, what: str, axes: tuple[str, ...]) -> None:
    if not np.isfinite(values).all():
        index = np.argwhere(~np.isfinite(values))[0]
        place = ", ".join(f"{axis} {i + 1}" for axis, i in zip(axes, index, strict=False))
        raise ValueError(f"{what} is {values[tuple(index)]} in {place} (counting from 1)")


def as_floats(values: Any, what: str) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cUS" or values is None:
            raise TypeError
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{what} must be a table of real numbers; it is {type(values).__name__}") from None
