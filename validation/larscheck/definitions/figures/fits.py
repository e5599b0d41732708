"""The quantities that every fit has, whether it is a path or made of components."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence
from larscheck.definitions.figures.figure import FREE, Figure, Figures, Rounded
from larscheck.definitions.figures.given import Given, sum_of_squares


def data_figures(given: Given, fit: Any, by_variance: bool) -> Figures:
    """What a fit says of its data. If it scaled the columns, it gave them length 1, or else variance 1."""
    e = given.bare
    column_length = (max(given.n - 1, 1) * given.counted.w.mean()) ** 0.5 if by_variance else 1
    tss = [sum_of_squares(each.y, each.fit_unit[0, 0]) for each in e.responses]
    scale = Figure(fit.x_scale, np.ones(len(given.names)), 0)
    if given.normalize:  # the scale of a constant column does not matter
        unit = np.where(e.bare_lengths > THRESHOLD * e.eps * e.lengths, e.eps * e.lengths / column_length, FREE)
        scale = Figure(fit.x_scale, e.bare_lengths / column_length, unit)
    return {
        "n": Figure(fit.n, given.n),
        "row_weights": Figure(fit.row_weights, given.weights),
        "names": Figure(fit.names, given.names),
        "x_mean": Figure(fit.x_mean, *given.x_mean),
        "y_mean": Figure(fit.y_mean, *given.y_mean),
        "x_scale": scale,
        "tss": Figure(fit.tss, *_stacked(given, tss)),
    }


def row_figures(given: Given, e: Evidence, fit: Any) -> Figures:
    """What goes with each row of β."""
    rss = [sum_of_squares(each.y - each.beta @ each.X.T, each.fit_unit[:, 0]) for each in e.responses]
    intercept = given.predictions(np.zeros((1, len(given.names))), as_stored(fit.beta))
    return {
        "intercept": Figure(fit.intercept, intercept.value[0], intercept.unit[0]),
        "rss": Figure(fit.rss, *_stacked(given, rss)),
        "r2": Figure(fit.r2, *_stacked(given, list(map(_r2, e.responses, rss)))),
    }


def copy_figures(given: Given, fit: Any, index_name: str, index: Any) -> Figures:
    """The other forms of β. In a table, each row of β has a row for each response."""
    frame, index_names, rows = fit.to_frame(), [index_name], fit.beta
    if given.responses:
        index_names, index = [index_name, "response"], product(index, given.responses)
        rows = np.array([column for row in fit.beta for column in row.T])
    labels = [list(frame.index.names), list(frame.index), list(frame.columns)]
    return {
        "precise_beta": Figure(fit.precise_beta, fit.beta, 0),
        "to_frame()": Figure(frame.to_numpy(), rows, 0),
        "to_frame(), its labels": Figure(labels, [index_names, list(index), list(fit.names)]),
    }


def columns_by_response(given: Given, name: str, values: Array) -> dict[str, Array]:
    """The columns that a summary has for one quantity."""
    if not given.responses:
        return {name: values}
    return {f"{name} {response}": values[:, k] for k, response in enumerate(given.responses)}


def mean_square_error(given: Given, test: Given, beta: Rounded) -> Rounded:
    """The weighted mean of the squared errors on the test rows. The means of X and y are those of `given`."""
    predicted, observed = given.predictions(test.X, beta), test.y[:, None]
    roots = np.sqrt(test.w / test.w.sum())
    # The rows go to the last axis, along which the squares are summed.
    errors = np.moveaxis(observed - predicted.value, 0, -1) * roots
    units = np.moveaxis(predicted.unit + given.eps * abs(observed), 0, -1) * roots
    return sum_of_squares(errors, np.linalg.norm(units, axis=-1))


def root_mean_square_error(given: Given, test: Given, beta: Rounded) -> Rounded:
    return root_of(mean_square_error(given, test, beta))


def root_of(squares: Rounded) -> Rounded:
    root = np.sqrt(squares.value)
    return Rounded(root, np.divide(squares.unit, root, out=np.sqrt(squares.unit), where=root > 0))


def as_test_set(given: Given, new_rows: Array) -> Given:
    """New rows, with responses that are only borrowed from the data."""
    return replace(given, X=new_rows, y=given.y[np.arange(len(new_rows)) % len(given.y)], weights=None)


def rmsep_figure(given: Given, fit: Any, new_rows: Array) -> Figure:
    test = as_test_set(given, new_rows)
    return Figure(fit.rmsep(test.X, test.y), *root_mean_square_error(given, test, as_stored(fit.beta)))


def as_stored(beta: Array) -> Rounded:
    """Rows of β that are taken as they are."""
    return Rounded(beta, np.zeros_like(beta))


def _r2(e: Evidence, rss: Rounded) -> Rounded:
    tss, tss_unit = sum_of_squares(e.y, e.eps * e.y_length)
    if tss > THRESHOLD * tss_unit:
        return Rounded(1 - rss.value / tss, (rss.unit + tss_unit) / tss)
    # y is constant, or nearly so.
    return Rounded(np.full(len(e.beta), np.nan), np.full(len(e.beta), FREE if e.y.any() else 0))


def _stacked(given: Given, each: list[Rounded]) -> Rounded:
    return Rounded(given.by_response([one.value for one in each]), given.by_response([one.unit for one in each]))
