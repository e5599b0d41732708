"""K-fold cross-validation, written once for every method."""

from collections.abc import Callable
from typing import Any

import numpy as np

from larsref import methods
from larsref.arithmetic.numbers import to_float
from larsref.folds import make_folds
from larsref.inputs import check_data
from larsref.results.crossval import CrossValidation


def cv(
    X: Any,
    y: Any,
    method: str = "lasso",
    *,
    folds: Any = 10,
    seed: int = 0,
    s: Any = None,
    mode: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> CrossValidation:
    """Cross-validate any method. Centring and scaling are redone inside each fold.

    Args:
        method: a method of `lars`, or "pls", "pcr" or "ridge".
        folds: a number of random folds; "loo"; a fold label for each row; or a list of the rows, counted
            from 0, that each fold holds out.
        seed: fixes the random folds.
        s: the grid: path positions, numbers of components, or ridge's λs.
        mode: what s measures on a path, as in `coef`. As in R, the default is "fraction" for the lasso and
            stagewise and "step" for the others. A fold whose path ends before s predicts from its end.
        progress: called with the folds done and their total.
        options: passed to each fit, such as normalize=False or ncomp=5.
    """
    chosen = methods.find(method)
    if unknown := set(options) - chosen.option_names:
        raise ValueError(f"{method} has no option {unknown.pop()!r}")
    data = check_data(X, y, options.get("digits"))
    held_out = make_folds(data, folds, seed)
    grid = chosen.grid(data, chosen.options(**options), s, mode)

    errors, mean, spread = [], np.zeros(1), np.zeros(1)
    for done, rows in enumerate(held_out, start=1):
        fit, beta = grid.fit(data.rows(np.delete(np.arange(len(data.y)), rows)))
        residuals = (to_float(data.X[rows]) - fit.x_mean) @ beta.T
        residuals -= (to_float(data.y[rows]) - fit.y_mean)[:, None]
        errors.append(np.einsum("ij,ij->j", residuals, residuals) / len(rows))
        # Welford's running spread, so that memory does not grow with the folds. hypot cannot overflow.
        change = beta - mean
        mean = mean + change / done
        spread = np.hypot(spread, change * ((done - 1) / done) ** 0.5)
        if progress:
            progress(done, len(held_out))
    jackknife_se = spread * (1 - 1 / len(held_out)) ** 0.5
    return CrossValidation(method, grid.mode, grid.s, data.names, held_out, np.array(errors), jackknife_se)
