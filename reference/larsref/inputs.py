"""Check what the caller hands in, once, and name the cause and the place of anything wrong."""

import math
import sys
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np

from larsref import limits
from larsref.cells import as_array, as_numbers, is_number_type
from larsref.labels import check_labels, is_pandas, row_labels
from larsref.text.symbols import Array

EPSILON = sys.float_info.epsilon
# Names that people ask for, each with our method and the rest of the hint.
OTHER_NAMES = {
    "omp": ("stepwise", ""),
    "orthogonalmatchingpursuit": ("stepwise", ""),
    "hybrid": ("lar.ols", ""),
    "elasticnet": ("lasso", ", with an l2 above 0"),
    "enet": ("lasso", ", with an l2 above 0"),
}


@dataclass(frozen=True)
class Data:
    """Finite numbers of matching shapes. The arrays may be the caller's own, so nothing writes to them."""

    X: Array
    y: Array  # a vector or, for several responses, a matrix
    names: tuple[str, ...]
    named: bool  # the names are the caller's, not x1, x2, …
    stored: Array | float = EPSILON  # the ε of the type that each column, and then each response, came in
    labels: Any = None  # the pandas index of X or, failing that, of y
    weights: Array | None = None  # of the rows
    response_names: tuple[str, ...] = ()  # only if there are several

    @property
    def n(self) -> int:
        """The number of rows whose weight is above 0."""
        return len(self.y) if self.weights is None else int(np.count_nonzero(self.weights))

    def rows(self, chosen: Array) -> "Data":
        weights = None if self.weights is None else self.weights[chosen]
        return replace(self, X=self.X[chosen], y=self.y[chosen], labels=None, weights=weights)

    def weighted_rows(self) -> "Data":
        """The same without its rows of weight 0."""
        return self if self.weights is None or self.n == len(self.y) else self.rows(self.weights.nonzero()[0])


def check_data(X: Any, y: Any, digits: int | None = None, weights: Any = None, several: bool = False) -> Data:
    """The data as float64 arrays or, with `digits`, as arrays of the caller's exact numbers.

    `several` says that y may have more than one column.
    """
    if digits is not None:
        check_whole("digits", digits, limits.MIN_DIGITS, limits.MAX_DIGITS)
    if isinstance(X, Data):  # it has been checked already
        return X if weights is None else _with_weights(X, weights, digits is not None)
    labels = row_labels(X)
    check_labels(labels, y, "y")
    matrix, response = as_array(X, "X"), as_array(y, "y")
    if matrix.ndim == 1:
        matrix = matrix[:, None]
    if response.ndim == 2 and response.shape[1] == 1:
        response = response[:, 0]
    if matrix.ndim != 2 or not matrix.size:
        raise ValueError(f"X must be a table of at least one row and column; its shape is {matrix.shape}")
    if response.ndim != 1 and not (several and response.ndim == 2 and response.size):
        wanted = "one or more columns" if several else "a single column, except for PLS and PCR"
        raise ValueError(f"y must be {wanted}; its shape is {response.shape}")
    if len(matrix) != len(response):
        raise ValueError(f"X has {len(matrix)} rows but y has {len(response)}")
    limits.check_size(matrix.shape[0], matrix.shape[1], digits)
    names, responses = _column_names(X) or _default_names(matrix.shape[1]), _response_names(y, response, digits)
    exact, stored = digits is not None, _stored_epsilon((X, matrix), (y, response))
    matrix, response = as_numbers(matrix, "X", names, exact), as_numbers(response, "y", responses, exact)
    labels = row_labels(y) if labels is None else labels
    data = Data(matrix, response, names, is_pandas(X, "DataFrame"), stored, labels, None, responses)
    return data if weights is None else _with_weights(data, weights, exact)


def _with_weights(data: Data, weights: Any, exact: bool) -> Data:
    check_labels(data.labels, weights, "weights")
    values = as_array(weights, "weights")
    if values.shape not in ((len(data.y),), (len(data.y), 1)):
        raise ValueError(f"weights must be a number for each of the {len(data.y)} rows; its shape is {values.shape}")
    values = as_numbers(values.ravel(), "weights", (), exact)
    sizes = values.astype(float)
    if (sizes < 0).any():
        row = int((sizes < 0).argmax())
        raise ValueError(f"weights has the negative value {sizes[row]:g} in row {row + 1} (counting from 1)")
    if not sizes.any():
        raise ValueError("the weights are all zero, so no row is left")
    check_multiplier("the greatest weight", sizes.max())
    return replace(data, weights=values)


def check_penalty_factor(values: Any, data: Data, exact: bool = False) -> Array:
    """A factor for each column, from a list of them or by name. A column that is not named gets 1."""
    names = data.names
    if values is None:
        return np.ones(len(names))
    if isinstance(values, Mapping) or _is_labelled(values, names):
        by_name = {str(name): value for name, value in values.items()}
        if len(by_name) < len(values):
            raise ValueError("penalty_factor names a column more than once")
        if unknown := sorted(by_name.keys() - set(names)):
            raise ValueError(f"penalty_factor names {unknown[0]!r}, which is not a column of X")
        values = [by_name.get(name, 1) for name in names]
    given = as_array(values, "penalty_factor")
    if given.shape != (len(names),):
        raise ValueError(f"penalty_factor must be a number for each of the {len(names)} columns, not {given.shape}")
    for name, value in zip(names, given.tolist(), strict=True):
        if not is_number_type(type(value)) or not float(value) >= 0:
            raise ValueError(f"the penalty factor of {name!r} must be a number of at least 0, not {value!r}")
        if 0 < value < math.inf:
            check_multiplier(f"the penalty factor of {name!r}", value)
    return given.copy() if exact else given.astype(float)


def _is_labelled(values: Any, names: tuple[str, ...]) -> bool:
    """Whether it is a Series by column name. The labels 0, 1, 2 and so on are names only if the columns have them."""
    if not is_pandas(values, "Series"):
        return False
    return not is_pandas(values.index, "RangeIndex") or set(map(str, values.index)) <= set(names)


def check_multiplier(name: str, value: Any) -> None:
    most = limits.MAX_MULTIPLIER
    if not 1 / most <= float(value) <= most:
        raise ValueError(f"{name} is {float(value):g}, which is outside the limits of {1 / most:g} and {most:g}")


def check_new_data(X_new: Any, names: tuple[str, ...], named: bool, what: str = "X_new") -> Array:
    """Rows to predict. A DataFrame is matched by column name if the fit had names."""
    if named and is_pandas(X_new, "Series"):
        is_labelled_row = len(names) > 1 and not is_pandas(X_new.index, "RangeIndex")
        if is_labelled_row or set(names) <= set(map(str, X_new.index)):
            X_new = X_new.to_frame().T
    if named and is_pandas(X_new, "DataFrame"):
        place = {name: j for j, name in enumerate(_column_names(X_new))}
        if missing := [name for name in names if name not in place]:
            raise ValueError(f"{what} lacks the column {missing[0]!r}")
        X_new = X_new.iloc[:, [place[name] for name in names]]
    matrix = as_array(X_new, what)
    if matrix.ndim == 1:
        matrix = matrix[:, None] if len(names) == 1 else matrix[None, :]
    if matrix.ndim != 2 or matrix.shape[1] != len(names):
        raise ValueError(f"{what} must have {len(names)} columns, as X had; its shape is {matrix.shape}")
    return as_numbers(matrix, what, names, exact=False)


def is_intercept_name(name: str) -> bool:
    """Whether a column of coefficients has a name that R, its read.csv, statsmodels or larsref gives the intercept."""
    return name.lower() in ("intercept", "(intercept)", "x.intercept.", "const")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        ours, rest = OTHER_NAMES.get("".join(filter(str.isalpha, str(value).lower())), ("", ""))
        hint = f". That method is called {ours!r} here{rest}" if ours in choices else ""
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}{hint}")


def check_flags(**flags: object) -> None:
    for name, value in flags.items():
        if not isinstance(value, bool | np.bool_):
            raise ValueError(f"{name} must be True or False, not {value!r}")


def check_whole(name: str, value: Any, least: int, most: float = math.inf) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        span = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}")


def check_not_negative(name: str, values: Any, single: bool = False) -> Array:
    """One number or, unless `single`, a list of them. Infinity is allowed."""
    array = as_array(values, name)
    numeric = all(isinstance(v, Real | Decimal) and not isinstance(v, bool) for v in array.ravel().tolist())
    if array.ndim > (not single) or not array.size or not numeric or not (array.astype(float) >= 0).all():
        wanted = "a number" if single else "a number, or a list of numbers,"
        raise ValueError(f"{name} must be {wanted} of at least 0, not {values!r}")
    return np.asarray(array, dtype=np.float64)


def _column_names(X: Any) -> tuple[str, ...]:
    if not is_pandas(X, "DataFrame"):
        return ()
    names = tuple(map(str, X.columns))
    if len(set(names)) < len(names):
        raise ValueError(f"the column name {Counter(names).most_common(1)[0][0]!r} is used more than once")
    return names


def _response_names(y: Any, response: Array, digits: int | None) -> tuple[str, ...]:
    if response.ndim == 1:
        return ()
    limits.check_size(len(response), response.shape[1], digits, "y")
    return _column_names(y) or tuple(f"y{k}" for k in range(1, response.shape[1] + 1))


def _stored_epsilon(*tables: tuple[Any, Array]) -> Array | float:
    """For each table as it was given and as an array. A sum that was rounded to float32 is still only that sum."""
    kinds = [list(given.dtypes) if is_pandas(given, "DataFrame") else [array.dtype] for given, array in tables]
    # A sparse or nullable pandas type wraps one of NumPy's.
    plain = {kind: getattr(kind, "subtype", getattr(kind, "numpy_dtype", kind)) for kind in set().union(*kinds)}
    coarse = {kind: float(np.finfo(of).eps) for kind, of in plain.items() if kind.kind == "f" and of.itemsize < 8}
    if not coarse:
        return EPSILON
    epsilons = [[coarse.get(kind, EPSILON) for kind in each] for each in kinds]
    return np.hstack(
        [np.broadcast_to(each, array.shape[1:] or 1) for each, (_, array) in zip(epsilons, tables, strict=True)]
    )


@lru_cache(maxsize=1)
def _default_names(p: int) -> tuple[str, ...]:
    return tuple([f"x{j}" for j in range(1, p + 1)])
