"""The quantities of a CrossValidation."""

from typing import Any

import numpy as np

from larscheck.definitions.evidence import EPSILON, Array
from larscheck.definitions.figures.figure import Figure, Figures, Rounded, table_figure
from larscheck.definitions.figures.given import Given, sum_of_squares
from larsref import CrossValidation

EPS = EPSILON["float64"]


def from_fold_fits(given: Given, folds: list[Array], betas: list[Rounded]) -> dict[str, Rounded]:
    """What follows from the fits. `betas` holds, for each fold, a row of β for each s, fitted to the other rows."""
    errors = [_fold_error(given, rows, beta) for rows, beta in zip(folds, betas, strict=True)]
    fold_errors = Rounded(np.array([error.value for error in errors]), np.array([error.unit for error in errors]))
    values = np.array([beta.value for beta in betas])
    K, unit = len(folds), np.sum([beta.unit + given.eps * abs(beta.value) for beta in betas], axis=0)
    # The jackknife's variance is (K − 1)/K times the sum of the squared distances from the mean.
    jackknife_se = np.hypot.reduce(abs(values - values.mean(axis=0)), axis=0) * ((K - 1) / K) ** 0.5
    return {"fold_errors": fold_errors, "jackknife_se": Rounded(jackknife_se, unit)}


def from_fold_errors(folds: list[Array], fold_errors: Rounded) -> dict[str, Rounded]:
    """The mean over the folds, its standard error, and the root mean square over all rows."""
    errors, K, sizes = fold_errors.value, len(folds), np.array([len(rows) for rows in folds])
    mean, unit = errors.mean(axis=0), (fold_errors.unit + EPS * errors).max(axis=0)
    se = np.hypot.reduce(abs(errors - mean), axis=0) / (K * (K - 1)) ** 0.5
    rmsep = np.sqrt(sizes @ errors / sizes.sum())
    rmsep_unit = np.divide(unit, rmsep, out=np.sqrt(unit), where=rmsep > 0)
    return {"error": Rounded(mean, unit), "se": Rounded(se, unit), "rmsep": Rounded(rmsep, rmsep_unit)}


def cv_figures(given: Given, result: CrossValidation, folds: list[Array], betas: list[Rounded]) -> Figures:
    expected = from_fold_fits(given, folds, betas)
    expected |= from_fold_errors(folds, Rounded(result.fold_errors, np.zeros(1)))
    least = int(result.error.argmin())
    columns = {"error": result.error, "se": result.se, "rmsep": result.rmsep}
    return {
        "names": Figure(result.names, given.names),
        "folds": Figure([rows.tolist() for rows in result.folds], [rows.tolist() for rows in folds]),
        **{name: Figure(getattr(result, name), *value) for name, value in expected.items()},
        "best": _simplest(result, result.best, result.error[least]),
        "one_se": _simplest(result, result.one_se, result.error[least] + result.se[least]),
        "summary()": table_figure(result.summary(), result.mode, result.s, columns),
        "to_frame()": table_figure(result.to_frame(), result.mode, result.s, columns),
    }


def _fold_error(given: Given, held_out: Array, beta: Rounded) -> Rounded:
    """The mean squared error on the rows held out. The means come from the other rows."""
    X, y = np.delete(given.X, held_out, axis=0), np.delete(given.y, held_out)
    training = Given(X, y, given.names, intercept=given.intercept, eps=given.eps)
    predicted = training.predictions(given.X[held_out], beta)
    observed = given.y[held_out, None]
    unit = np.linalg.norm(predicted.unit + given.eps * abs(observed), axis=0)
    total = sum_of_squares((observed - predicted.value).T, unit)
    return Rounded(total.value / len(held_out), total.unit / len(held_out))


def _simplest(result: CrossValidation, found: Any, bound: float) -> Figure:
    """The s of the smallest model whose error is within the bound. It must remember its mode."""
    smallest_first = sorted(zip(result.s.tolist(), result.error, strict=True), reverse=result.mode == "lambda")
    expected = next((s for s, error in smallest_first if error <= bound), None)
    return Figure([found, getattr(found, "mode", None)], [expected, result.mode])
