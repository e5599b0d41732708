"""The quantities of a CrossValidation."""

from typing import Any

import numpy as np

from larscheck.definitions.evidence import EPSILON, Array, times_scale
from larscheck.definitions.figures.between import coefficients_at
from larscheck.definitions.figures.crossval_components import adjusted_rmsep, one_sigma_figure
from larscheck.definitions.figures.crossval_models import held_out_predictions, in_fold, is_reached, model_figures
from larscheck.definitions.figures.figure import Figure, Figures, Rounded, first_fault, table_figure
from larscheck.definitions.figures.fits import columns_by_response, mean_square_error, root_of
from larscheck.definitions.figures.given import Given
from larsref import CrossValidation

EPS = EPSILON["float64"]


def from_fold_fits(given: Given, folds: list[Array], betas: list[Rounded]) -> dict[str, Rounded]:
    """What follows from the fits. `betas` holds, for each fold, a row of β for each s, fitted to the other rows."""
    errors = [_fold_error(given, rows, beta) for rows, beta in zip(folds, betas, strict=True)]
    fold_errors = Rounded(np.array([error.value for error in errors]), np.array([error.unit for error in errors]))
    return {"fold_errors": fold_errors, "jackknife_se": jackknife(given, betas)}


def jackknife(given: Given, betas: list[Rounded]) -> Rounded:
    """Its variance is (K − 1)/K times the sum of the squared distances from the mean."""
    values = np.array([beta.value for beta in betas])
    K, unit = len(betas), np.sum([beta.unit + given.eps * abs(beta.value) for beta in betas], axis=0)
    return Rounded(np.hypot.reduce(abs(values - values.mean(axis=0)), axis=0) * ((K - 1) / K) ** 0.5, unit)


def scaled_jackknife(given: Given, betas: list[Rounded], fits: list[Any]) -> Rounded:
    """Each fold's β is per column as that fold scaled it."""
    scaled = [
        Rounded(*(times_scale(part, fit.x_scale) for part in beta)) for beta, fit in zip(betas, fits, strict=True)
    ]
    return jackknife(given, scaled)


def from_fold_errors(given: Given, folds: list[Array], fold_errors: Rounded) -> dict[str, Rounded]:
    """The mean over the folds and responses, its standard error, and the root mean square over all rows.

    In the first two, a fold counts as the mean weight of its rows.
    """
    totals, means = (np.array([of(given.w[rows]) for rows in folds]) for of in (np.sum, np.mean))
    units = (fold_errors.unit + EPS * fold_errors.value).max(axis=0)
    errors = np.atleast_3d(fold_errors.value).mean(axis=2)
    unit, shares = units.reshape(len(units), -1), means / means.sum()
    mean = shares @ errors
    se = np.hypot.reduce(abs(errors - mean) * shares[:, None] ** 0.5, axis=0) / (len(folds) - 1) ** 0.5
    return {
        "fold_weights": Rounded(totals, EPS * totals),
        "error": Rounded(mean, unit.mean(axis=1)),
        "se": Rounded(se, unit.mean(axis=1)),
        "rmsep": root_of(Rounded(np.average(fold_errors.value, axis=0, weights=totals), units)),
    }


def cv_figures(
    given: Given, result: CrossValidation, folds: list[Array], fits: list[Any], whole: Any, test: Given | None
) -> Figures:
    """`fits` are those to the folds and `whole` is that to all rows. They were made apart from the result."""
    s, mode = result.s, result.mode
    read = [(fit, in_fold(given, rows, fit, s, mode)) for fit, rows in zip(fits, folds, strict=True)]
    betas = [coefficients_at(fit, at, mode, given.eps) for fit, at in read]
    expected: dict[str, Any] = from_fold_fits(given, folds, betas)
    expected |= from_fold_errors(given, folds, Rounded(result.fold_errors, np.zeros(1)))
    expected |= {"adjusted_rmsep": [None], "scaled_jackknife_se": [None]}
    if mode == "ncomp":
        training = mean_square_error(given, given, coefficients_at(whole, s, mode, given.eps))
        expected["adjusted_rmsep"] = adjusted_rmsep(given, folds, betas, s, training)
        expected["scaled_jackknife_se"] = scaled_jackknife(given, betas, fits)
    held_out = held_out_predictions(given, folds, betas)
    reached = np.all([is_reached(fit, at, mode) for fit, at in [*read, (whole, s)]], axis=0)
    least = int(np.where(reached, result.error, np.inf).argmin())
    figures = {
        "names": Figure(result.names, given.names),
        "response_names": Figure(result.response_names, given.responses),
        "folds": Figure([rows.tolist() for rows in result.folds], [rows.tolist() for rows in folds]),
        **{name: Figure(getattr(result, name), *value) for name, value in expected.items()},
        "fold_stops": Figure(result.fold_stops, tuple(fit.stop for fit in fits)),
        "reached": Figure(result.reached, reached),
        "best": _simplest(result, result.best, result.error[least]),
        "one_se": _simplest(result, result.one_se, result.error[least] + result.se[least]),
    }
    if first_fault(figures):  # the rest is made from these, and would only repeat the fault or raise an error
        return figures
    columns = _columns(given, result)
    return figures | {
        "one_sigma": one_sigma_figure(given, result, held_out),
        **model_figures(given, result, whole, held_out, test),
        "summary()": table_figure(result.summary(), mode, s, columns),
        "to_frame()": table_figure(result.to_frame(), mode, s, columns),
    }


def _columns(given: Given, result: CrossValidation) -> dict[str, Array]:
    columns = {"error": result.error, "se": result.se}
    for name in ("rmsep", "adjusted_rmsep", "test_rmsep"):
        if (values := getattr(result, name)) is not None:
            columns |= columns_by_response(given, name, values)
    return columns if result.reached.all() else columns | {"reached": result.reached.astype(int)}


def _fold_error(given: Given, held_out: Array, beta: Rounded) -> Rounded:
    return mean_square_error(given.rows(np.delete(np.arange(len(given.y)), held_out)), given.rows(held_out), beta)


def _simplest(result: CrossValidation, found: Any, bound: float) -> Figure:
    """The s of the smallest model whose error is within the bound. It must remember its mode."""
    errors = np.where(result.reached, result.error, np.inf)
    smallest_first = sorted(zip(result.s.tolist(), errors, strict=True), reverse=result.mode == "lambda")
    expected = next((s for s, error in smallest_first if error <= bound), None)
    return Figure([found, getattr(found, "mode", None)], [expected, result.mode])
