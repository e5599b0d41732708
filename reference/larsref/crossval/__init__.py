"""K-fold cross-validation, written once for every method."""

from collections.abc import Callable
from typing import Any

import numpy as np

from larsref import methods
from larsref.arithmetic.numbers import to_float
from larsref.folds import make_folds
from larsref.inputs import Data, check_data
from larsref.results.crossval import CrossValidation
from larsref.results.fit import Fit
from larsref.text.symbols import Array


def cv(
    X: Any,
    y: Any,
    method: str = "lasso",
    *,
    folds: Any = 10,
    seed: int = 0,
    s: Any = None,
    mode: str | None = None,
    weights: Any = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> CrossValidation:
    """Cross-validate any method. Centring and scaling are redone inside each fold.

    Args:
        method: a method of `lars`, or "pls", "simpls", "pcr" or "ridge".
        folds: a number of random folds; "loo"; a fold label for each row; or a list of the rows, counted
            from 0, that each fold holds out.
        seed: fixes the random folds.
        s: the grid: path positions, numbers of components, or ridge's λs.
        mode: what s measures on a path, as in `coef`. As in R, the default is "fraction" for the lasso and
            stagewise and "step" for the others. A fold whose path ends before s predicts from its end.
        weights: of the rows. They count in the errors as well as in the fits.
        progress: called with the folds done and their total.
        options: passed to each fit, such as normalize=False or ncomp=5.
    """
    chosen = methods.find_pls(options.pop("algorithm", "nipals")) if method == "pls" else methods.find(method)
    if unknown := set(options) - chosen.option_names:
        raise ValueError(f"{method} has no option {unknown.pop()!r}")
    data = check_data(X, y, options.get("digits"), weights, chosen.takes_several)
    held_out = make_folds(data, folds, seed)
    grid = chosen.grid(data, chosen.options(**options), s, mode)

    errors, mean, spread = [], np.zeros(1), np.zeros(1)
    for done, rows in enumerate(held_out, start=1):
        fit, beta = grid.fit(data.rows(np.delete(np.arange(len(data.y)), rows)))
        errors.append(_mean_squared_errors(data.rows(rows), fit, beta))
        # Welford's running spread, so that memory does not grow with the folds. hypot cannot overflow.
        change = beta - mean
        mean = mean + change / done
        spread = np.hypot(spread, change * ((done - 1) / done) ** 0.5)
        if progress:
            progress(done, len(held_out))
    jackknife_se = spread * (1 - 1 / len(held_out)) ** 0.5
    totals = to_float([len(rows) if data.weights is None else data.weights[rows].sum() for rows in held_out])
    return CrossValidation(
        chosen.name,
        grid.mode,
        grid.s,
        data.names,
        data.response_names,
        held_out,
        totals,
        np.array(errors),
        jackknife_se,
    )


def _mean_squared_errors(held_out: Data, fit: Fit, beta: Array) -> Array:
    """For each row of β and, if there are several, each response."""
    residuals = np.tensordot(to_float(held_out.X) - fit.x_mean, beta, axes=(1, 1))
    residuals -= (to_float(held_out.y) - fit.y_mean)[:, None]
    weights = np.ones(len(residuals)) if held_out.weights is None else to_float(held_out.weights)
    errors: Array = np.tensordot(weights / weights.sum(), np.square(residuals, out=residuals), axes=1)
    return errors
