"""Take a fitted estimator or pipeline apart, and check what its steps keep of the data."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from larscheck.definitions.evidence import Array
from larscheck.identify.model import Model
from larscheck.saved.code import call
from larscheck.saved.data import Data, check_same
from larscheck.saved.plan import Divisors, Rows

LASSOS = ("LassoLars", "LassoLarsCV", "LassoLarsIC", "Lasso", "LassoCV", "ElasticNet", "ElasticNetCV")
RIDGES = ("Ridge", "RidgeCV")
BY_STEPS = {"Lars": "lar", "OrthogonalMatchingPursuit": "stepwise", "PLSRegression": "pls", "PCA": "pcr"}


def kind_of(estimator: Any) -> str:
    """A subclass may compute anything, so only scikit-learn's own classes count."""
    kind = type(estimator)
    return kind.__name__ if kind.__module__.startswith("sklearn.") else f"{kind.__module__}.{kind.__name__}"


def parts_of(fitted: Any) -> tuple[Any, Any, Any]:
    """The scaler, the PCA and the last step. The first two may be None."""
    steps = [step for _, step in getattr(fitted, "steps", [("", fitted)]) if step not in (None, "passthrough")]
    names = " + ".join(map(kind_of, steps))
    scaler = steps.pop(0) if len(steps) > 1 and kind_of(steps[0]) == "StandardScaler" else None
    pca = steps.pop(0) if list(map(kind_of, steps)) == ["PCA", "LinearRegression"] else None
    known = [*LASSOS, *RIDGES, *(kind for kind in BY_STEPS if kind != "PCA")]
    if not pca and (len(steps) != 1 or kind_of(steps[0]) not in known):
        raise ValueError(
            f"{names} cannot be repeated. These can, also behind a StandardScaler: {', '.join(known)}, "
            "and PCA + LinearRegression. Of a search, pass its best_estimator_"
        )
    if not hasattr(steps[0], "coef_"):
        raise ValueError(f"this {names} has not been fitted")
    return scaler, pca, steps[0]


def stored_model(pca: Any, last: Any, data: Data) -> Rows:
    """Its one model, for the columns that come out of the scaler."""
    beta = np.atleast_2d(np.asarray(last.coef_, dtype=float)).T
    intercept = np.broadcast_to(np.asarray(last.intercept_, dtype=float), beta.shape[1:])
    data.check_responses(beta.shape[1])
    if pca:
        beta = (pca.components_.T / (pca.explained_variance_**0.5 if pca.whiten else 1)) @ beta
        intercept = intercept - pca.mean_ @ beta
    elif kind_of(last) == "PLSRegression":  # its intercept_ is ȳ, and goes with centred columns
        intercept = last.predict(_zeros_for(last)).ravel()
    elif beta.shape[1] > 1:
        raise ValueError(f"{kind_of(last)} fits each response by itself. Pass a fit to one response")
    return Rows(beta[None], intercept[None]) if beta.shape[1] > 1 else Rows(beta.T, intercept)


def _zeros_for(estimator: Any) -> Any:
    return _as_input(estimator, np.zeros((1, estimator.n_features_in_)))


def _as_input(estimator: Any, X: Array) -> Any:
    """With the column names that it was fitted with, or it would warn."""
    return pd.DataFrame(X, columns=estimator.feature_names_in_) if hasattr(estimator, "feature_names_in_") else X


def undo_scaler(scaler: Any, data: Data, theirs: Rows, allowed: float) -> tuple[Divisors | None, Rows]:
    """The scaler's divisors, and the model in the original units."""
    seen = np.max(scaler.n_samples_seen_)
    is_weighted = data.weights is not None and bool(np.isclose(seen, data.w.sum(), rtol=allowed))
    seen_data = data if is_weighted else replace(data, weights=None)
    if not is_weighted:
        data.check_rows(round(seen))
    if scaler.mean_ is not None:
        data.check_columns("mean", scaler.mean_, seen_data.mean(data.X), allowed)
    sd = seen_data.column_sd()
    scale = np.asarray(scaler.scale_, dtype=float) if scaler.with_std else np.ones(len(sd))
    beta = theirs.beta / (scale if theirs.beta.ndim == 2 else scale[:, None])
    shift = np.tensordot(scaler.mean_, beta, axes=(0, 1)) if scaler.with_mean else 0
    if not scaler.with_std:
        return None, Rows(beta, theirs.intercept - shift)

    data.check_columns("standard deviation", scaler.var_**0.5, sd, allowed)
    code = "np.std(np.asarray(X), axis=0)"
    if is_weighted:
        code = call("np.average", "np.square(X - np.average(X, 0, weights))", "0", "weights") + " ** 0.5"
    if not sd.all():
        code = f"np.where(np.ptp(np.asarray(X), axis=0) > 0, {code}, 1)"
    return Divisors(np.where(sd > 0, sd, 1), code), Rows(beta, theirs.intercept - shift)


def check_pca(pca: Any, last: Any, scaler: Any, data: Data, allowed: float) -> None:
    if data.weights is not None or not last.fit_intercept:
        raise ValueError("PCA + LinearRegression can be repeated only with an intercept and without weights")
    data.check_rows(pca.n_samples_)
    if not scaler:
        data.check_columns("mean", pca.mean_, data.mean(data.X), allowed)


def check_fitted_data(last: Any, scaler: Any, data: Data, theirs: Rows, model: Model, allowed: float) -> None:
    """Most estimators keep nothing of their data but the means that are in their intercept."""
    X, y = data.arrays
    if kind_of(last) == "PLSRegression":
        data.check_rows(len(last.x_scores_))
        seen = np.asarray(scaler.transform(_as_input(scaler, X))) if scaler else X
        stored, found = last.x_scores_[:, 0], np.asarray(last.transform(_as_input(last, seen)))[:, 0]
        check_same("the first score of row {row}", stored, found, abs(stored).max(), allowed=allowed)
    if model.intercept:
        found = data.mean(y) - np.tensordot(data.mean(X), theirs.beta, axes=(0, 1))
        size = abs(y).max() + (abs(X).max(axis=0) @ abs(theirs.beta[0])).max()
        advice = "If it had a sample_weight, pass that as weights=. Or else its coefficients were changed after the fit"
        check_same("the intercept", theirs.intercept, found, size, advice, allowed)
