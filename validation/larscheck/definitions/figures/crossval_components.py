"""The quantities of a CrossValidation that only the methods with components have, as in R's pls."""

from typing import Any

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array
from larscheck.definitions.figures.figure import FREE, Figure, Rounded
from larscheck.definitions.figures.fits import mean_square_error, root_of
from larscheck.definitions.figures.given import Given
from larsref import CrossValidation


def adjusted_rmsep(given: Given, folds: list[Array], betas: list[Rounded], s: Array, training: Rounded) -> Rounded:
    """MSEP_cv + MSEP_train − Σ_k (n_k/n) · (the mean squared error of fold k's model on all rows), and its root.

    `training` is MSEP_train, the mean squared error of the fit to all rows on those rows.
    """
    value, unit = training.value.copy(), training.unit + given.eps * training.value
    for rows, beta in zip(folds, betas, strict=True):
        fitted, share = given.rows(np.delete(np.arange(len(given.y)), rows)), given.w[rows].sum() / given.w.sum()
        unseen, everywhere = (mean_square_error(fitted, test, beta) for test in (given.rows(rows), given))
        value += share * (unseen.value - everywhere.value)
        unit += share * (unseen.unit + everywhere.unit + given.eps * everywhere.value)
    if (s == 0).any():
        residuals = empty_model_residuals(given)
        value[s == 0] = np.average(residuals.value**2, axis=0, weights=given.w)
        unit[s == 0] = np.average(residuals.unit * (2 * abs(residuals.value) + residuals.unit), axis=0, weights=given.w)
    root = root_of(Rounded(np.maximum(value, 0), unit))
    # Below 0 there is no root. Within rounding of 0, there may or may not be one.
    return Rounded(np.where(value < 0, np.nan, root.value), np.where(abs(value) <= THRESHOLD * unit, FREE, root.unit))


def empty_model_residuals(given: Given) -> Rounded:
    """Those of leave-one-out. Leaving row i out of a mean divides its residual by 1 − w_i/W."""
    W, mean = given.w.sum(), given.y_mean
    others = W - given.w
    heaviest = given.w.argmax()  # only this row can be so heavy that the subtraction loses the others
    others[heaviest] = np.delete(given.w, heaviest).sum()
    growth = (W / others if given.intercept else np.ones(len(others))).reshape(-1, *[1] * (given.y.ndim - 1))
    return Rounded((given.y - mean.value) * growth, (given.eps * abs(given.y) + mean.unit) * growth)


def one_sigma_figure(given: Given, result: CrossValidation, held_out: Rounded) -> Figure:
    """The fewest components at which RMSEP − sd(residuals)/√n is at most the least RMSEP."""
    if result.mode != "ncomp" or given.responses:
        return Figure(result.one_sigma, None)
    s, counted, empty = result.s, given.w > 0, empty_model_residuals(given)
    residuals = np.where(s == 0, empty.value[:, None], given.y[:, None] - held_out.value)[counted]
    units = np.where(s == 0, empty.unit[:, None], held_out.unit + given.eps * abs(given.y[:, None]))[counted]

    def mean(values: Array) -> Any:
        return np.average(values, axis=0, weights=given.w[counted])

    rmsep, sigma = np.sqrt(mean(residuals**2)), np.sqrt(mean((residuals - mean(residuals)) ** 2) / (given.n - 1))
    margin = np.where(result.reached, rmsep[result.reached].min() - (rmsep - sigma), -np.inf)
    doubt = THRESHOLD * np.sqrt(mean(units**2))[result.reached].max()
    # Where rounding decides whether a model is good enough, either answer is right.
    allowed = s[(margin >= -doubt) & (s <= s[margin >= doubt].min(initial=s.max()))]
    found = result.one_sigma
    expected = found if found in allowed.tolist() else int(s[margin >= 0].min())
    return Figure([found, getattr(found, "mode", None)], [expected, "ncomp"])
