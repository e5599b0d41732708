"""The errors that models make on rows which they were not fitted to."""

from typing import Any, NamedTuple

import numpy as np

from larsref.arithmetic.numbers import to_float
from larsref.cells import as_array, as_numbers
from larsref.inputs import Data, check_new_data
from larsref.labels import check_labels, is_pandas, row_labels
from larsref.text.symbols import Array


class Rows(NamedTuple):
    """Rows in float64, each with a weight."""

    X: Array
    y: Array
    weights: Array

    @staticmethod
    def of(data: Data) -> "Rows":
        return Rows(to_float(data.X), to_float(data.y), Rows.weights_of(data))

    @staticmethod
    def weights_of(data: Data) -> Array:
        return np.ones(len(data.y)) if data.weights is None else to_float(data.weights)


def check_test_set(fitted: Any, X: Any, y: Any, names: tuple[str, str] = ("X_new", "y_new")) -> Rows:
    """New rows with their responses. `fitted` is the Data or the Fit whose columns they must have."""
    x_name, y_name = names
    responses = getattr(fitted, "response_names", ())
    matrix = check_new_data(X, fitted.names, fitted.named, x_name)
    check_labels(row_labels(X), y, y_name)
    if responses and is_pandas(y, "DataFrame"):
        y = y.rename(columns=str)
        if set(responses) <= set(y.columns):
            y = y[list(responses)]
        elif responses != tuple(f"y{k}" for k in range(1, len(responses) + 1)):  # the fit had names of its own
            raise ValueError(f"{y_name} lacks the column {next(name for name in responses if name not in y)!r}")
    if not len(matrix):
        raise ValueError(f"{x_name} has no rows")
    values = as_array(y, y_name)
    shape = (len(matrix), len(responses)) if responses else (len(matrix),)
    if values.shape not in (shape, (*shape, 1)):
        raise ValueError(f"{y_name} must have the shape {shape}, to go with {x_name}; its shape is {values.shape}")
    return Rows(matrix, as_numbers(values.reshape(shape), y_name, responses, exact=False), np.ones(len(matrix)))


def mean_squared_errors(rows: Rows, x_mean: Array, y_mean: Any, beta: Array) -> Array:
    """Of the predictions ȳ + (x − x̄)ᵀβ, for each row of β and, if there are several, each response."""
    p = len(x_mean)
    table = np.column_stack([rows.X - x_mean, rows.y - y_mean])
    table *= np.sqrt(rows.weights / rows.weights.sum())[:, None]
    if min(len(table), len(beta)) > 2 * table.shape[1]:
        # A rotation keeps the length of each residual, and leaves only as many rows as there are columns.
        table = np.linalg.qr(table, mode="r")
    residuals = np.tensordot(table[:, :p], beta, axes=(1, 1))
    residuals -= table[:, p:].reshape(len(table), 1, *beta.shape[2:])
    errors: Array = np.square(residuals, out=residuals).sum(axis=0)
    return errors


def mean_square(residuals: Array, weights: Array) -> Array:
    """Over the first axis, which is the rows."""
    mean: Array = np.tensordot(weights / weights.sum(), residuals**2, axes=1)
    return mean


def leave_one_out_residuals(y: Array, weights: Array, intercept: bool) -> Array:
    """Those of the empty model, which predicts each y by the mean of the others, or by 0 if there is no intercept."""
    if not intercept:
        return y
    w = (weights / weights.max()).reshape(-1, *[1] * (y.ndim - 1))
    centred = y - np.average(y, axis=0, weights=w.ravel())
    residuals: Array = centred - _sum_of_the_others(w * centred) / _sum_of_the_others(w)
    return residuals


def _sum_of_the_others(values: Array) -> Array:
    """The rows before each row, plus those after it. Taking it from the total would lose the rest to a heavy row."""
    sums = np.zeros_like(values)
    sums[1:] += values[:-1].cumsum(axis=0)
    sums[:-1] += values[:0:-1].cumsum(axis=0)[::-1]
    return sums
