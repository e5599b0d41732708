"""The cross-validation by which an estimator of scikit-learn chose its alpha."""

from dataclasses import replace
from typing import Any

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.saved.data import Data
from larscheck.saved.model import Quantity
from larscheck.saved.penalised import Penalised
from larscheck.saved.repeat import compare
from larscheck.verdicts.excuses import ENOUGH

NAME = "cross-validated error"


def curve(estimator: Any, kind: str, data: Data, plan: Penalised, tolerance: float | None) -> list[Quantity]:
    if kind in ("RidgeCV", "LassoLarsIC"):
        return [Quantity(name="the choice of alpha", note="It is taken from the fit, and not repeated.")]
    if not kind.endswith("CV"):
        return []
    if (folds := _folds(estimator.cv, data)) is None:
        return [Quantity(name=NAME, note="Its folds cannot be made again, or do not hold out each row once.")]
    alphas, theirs = _stored(estimator, kind)
    errors = (data.y.to_numpy()[:, None] - replace(plan, sizes=alphas).held_out_predictions(data, folds)) ** 2
    ours = np.array([np.average(errors[rows], axis=0, weights=data.w[rows]) for rows in folds]).T
    # A duality gap of tol · ‖y‖² leaves an error of about its root in the fit.
    allowed = ENOUGH if tolerance is None else max(ENOUGH, tolerance**0.5)
    cause = None if tolerance is None else "The fits of its folds stop early, or do not converge."
    return [compare(NAME, theirs, ours, allowed, cause)]


def _folds(cv: Any, data: Data) -> list[Array] | None:
    from sklearn.model_selection import check_cv

    splitter = check_cv(cv)
    if getattr(splitter, "shuffle", False) and not isinstance(splitter.random_state, int):
        return None
    try:
        splits = list(splitter.split(data.X, data.y))
    except ValueError:  # it needs groups
        return None
    folds, n = [np.asarray(test) for _, test in splits], len(data.y)
    if not folds or any(len(train) + len(test) != n for train, test in splits):
        return None
    return folds if np.array_equal(np.sort(np.concatenate(folds)), np.arange(n)) else None


def _stored(estimator: Any, kind: str) -> tuple[Array, Array]:
    """The grid, and the error of each fold with a row for each alpha."""
    if kind == "LassoLarsCV":
        return estimator.cv_alphas_, estimator.mse_path_
    alphas, errors = estimator.alphas_, estimator.mse_path_
    if errors.ndim == 3:  # it tried several l1_ratio
        chosen = list(estimator.l1_ratio).index(estimator.l1_ratio_)
        return alphas[chosen] if alphas.ndim == 2 else alphas, errors[chosen]
    return alphas, errors
