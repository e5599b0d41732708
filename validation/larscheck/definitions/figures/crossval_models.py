"""The models of a CrossValidation: the fit to all rows, and what it and the folds' fits predict."""

from typing import Any

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.between import coefficients_at
from larscheck.definitions.figures.figure import Figure, Figures, Rounded
from larscheck.definitions.figures.fits import root_mean_square_error
from larscheck.definitions.figures.given import Given
from larsref import CrossValidation, RidgeFit, Stop


def in_fold(given: Given, held_out: Array, fit: Any, s: Array, mode: str) -> Array:
    """Where a fold's fit is read for s. On a path, repeating every row must leave the model at s as it is."""
    if mode not in ("lambda", "norm") or isinstance(fit, RidgeFit):
        return s
    share = np.delete(given.w, held_out).sum() / given.w.sum()
    column_length = share**0.5 if given.normalize else 1
    moved: Array = s * (share / column_length if mode == "lambda" else column_length)
    return moved


def is_reached(fit: Any, s: Array, mode: str) -> Array:
    """Whether each s lies within the part that a fit has, if it could not go on."""
    if fit.stop not in (Stop.ROUNDING, Stop.SIZE) or mode == "fraction":
        return np.full(len(s), True)
    if isinstance(fit, RidgeFit):
        return np.array([level in fit.lambda_ for level in s])
    path = getattr(fit, "path", fit)
    if mode == "lambda":
        return np.asarray(s >= path.lambda_.min())
    return np.asarray(s <= (fit.components if mode == "ncomp" else path.steps if mode == "step" else path.norm.max()))


def held_out_predictions(given: Given, folds: list[Array], betas: list[Rounded]) -> Rounded:
    """A row for each row of the data and a column for each s. A row that no fold holds out has NaN."""
    shape = (len(given.y), len(betas[0].value), *given.y.shape[1:])
    value, unit = np.full(shape, np.nan), np.zeros(shape)
    for rows, beta in zip(folds, betas, strict=True):
        training = given.rows(np.delete(np.arange(len(given.y)), rows))
        value[rows], unit[rows] = training.predictions(given.X[rows], beta)
    return Rounded(value, unit)


def model_figures(given: Given, result: CrossValidation, whole: Any, held_out: Rounded, test: Given | None) -> Figures:
    """`whole` is a fit to all rows that was made apart from the result."""
    s, fit, rows = result.s, result.fit, given.X[:3] + given.X[-1]
    beta, k = coefficients_at(whole, s, result.mode, given.eps), int((s == result.best).argmax())
    predicted, at_zero = given.predictions(rows, beta), given.predictions(0 * rows[:1], beta)
    found, apart = (np.moveaxis(each.beta, 1, -1) for each in (fit, whole))  # with the variables last
    size = abs(apart * whole.x_scale).sum(axis=-1).max()
    figures = {
        "y": Figure(result.y, given.y, 0),
        "fit": Figure([type(fit), fit.stop], [type(whole), whole.stop]),
        "fit.beta": Figure(found, apart, given.eps * size / whole.x_scale),
        "fit.rss": Figure(fit.rss, whole.rss, given.eps * whole.tss),
        "predictions": Figure(result.predictions, *held_out),
        "predictions_at()": Figure(result.predictions_at(), held_out.value[:, k], held_out.unit[:, k]),
        "coef(s)": Figure(result.coef(s), *beta),
        "coef()": Figure(result.coef(), beta.value[k], beta.unit[k]),
        "intercept()": Figure(result.intercept(), at_zero.value[0, k], at_zero.unit[0, k]),
        "predict(X, s)": Figure(result.predict(rows, s), *predicted),
        "predict(X)": Figure(result.predict(rows), predicted.value[:, k], predicted.unit[:, k]),
    }
    expected: Any = (None,) if test is None else root_mean_square_error(given, test, beta)
    return figures | {"test_rmsep": Figure(result.test_rmsep, *expected)}
