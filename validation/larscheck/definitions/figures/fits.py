"""The quantities that every fit has, whether it is a path or made of components."""

from typing import Any

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence
from larscheck.definitions.figures.figure import FREE, Figure, Figures, Rounded
from larscheck.definitions.figures.given import Given, sum_of_squares


def data_figures(given: Given, fit: Any, column_length: float) -> Figures:
    """What a fit says of its data. If it scaled the columns, it gave them `column_length`."""
    e = given.bare
    scale = Figure(fit.x_scale, np.ones(len(given.names)), 0)
    if given.normalize:  # the scale of a constant column does not matter
        unit = np.where(e.bare_lengths > THRESHOLD * e.eps * e.lengths, e.eps * e.lengths / column_length, FREE)
        scale = Figure(fit.x_scale, e.bare_lengths / column_length, unit)
    return {
        "n": Figure(fit.n, len(given.y)),
        "names": Figure(fit.names, given.names),
        "x_mean": Figure(fit.x_mean, *given.x_mean),
        "y_mean": Figure(fit.y_mean, *given.y_mean),
        "x_scale": scale,
        "tss": Figure(fit.tss, *sum_of_squares(e.y, e.fit_unit[0, 0])),
    }


def row_figures(given: Given, e: Evidence, fit: Any) -> Figures:
    """What goes with each row of β."""
    rss = sum_of_squares(e.y - e.beta @ e.X.T, e.fit_unit[:, 0])
    tss, tss_unit = sum_of_squares(e.y, e.eps * e.y_length)
    r2 = Figure(fit.r2, np.full(len(e.beta), np.nan), FREE if e.y.any() else 0)  # y is constant, or nearly so
    if tss > THRESHOLD * tss_unit:
        r2 = Figure(fit.r2, 1 - rss.value / tss, (rss.unit + tss_unit) / tss)
    intercept = given.predictions(np.zeros((1, len(given.names))), as_stored(fit.beta))
    return {
        "intercept": Figure(fit.intercept, intercept.value[0], intercept.unit[0]),
        "rss": Figure(fit.rss, *rss),
        "r2": r2,
    }


def copy_figures(fit: Any, index_name: str) -> Figures:
    """The other forms of β."""
    frame = fit.to_frame()
    labels = [frame.index.name, list(frame.index), list(frame.columns)]
    return {
        "precise_beta": Figure(fit.precise_beta, fit.beta, 0),
        "to_frame()": Figure(frame.to_numpy(), fit.beta, 0),
        "to_frame(), its labels": Figure(labels, [index_name, list(range(len(fit.beta))), list(fit.names)]),
    }


def as_stored(beta: Array) -> Rounded:
    """Rows of β that are taken as they are."""
    return Rounded(beta, np.zeros_like(beta))
