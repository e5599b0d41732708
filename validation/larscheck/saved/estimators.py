"""A fitted estimator of scikit-learn, alone or at the end of a pipeline."""

from dataclasses import replace
from typing import Any

import numpy as np

from larscheck.definitions.evidence import EPSILON
from larscheck.identify.describe import describe
from larscheck.identify.model import SKLEARN, Model
from larscheck.saved import estimator_folds, penalised_code
from larscheck.saved.data import Data
from larscheck.saved.estimator_parts import (
    BY_STEPS,
    LASSOS,
    RIDGES,
    check_fitted_data,
    check_pca,
    kind_of,
    parts_of,
    stored_model,
    undo_scaler,
)
from larscheck.saved.penalised import Penalised
from larscheck.saved.plan import Divisors, Rows, Steps
from larscheck.saved.repeat import Repeat
from larscheck.verdicts.arguments import MOST_TOLERANCE

EXACT_RIDGE_SOLVERS = ("cholesky", "svd")
LITTLE_KEPT = "An estimator keeps little of its data, so make sure that X, y and the weights are those of the fit."
GO_ON = "Fit it with a smaller tol and a larger max_iter to get more digits."


def repeat(fitted: Any, data: Data) -> Repeat:
    scaler, pca, last = parts_of(fitted)
    first, kind = scaler or pca or last, kind_of(pca or last)
    data = data.with_columns(list(map(str, getattr(first, "feature_names_in_", []))), first.n_features_in_)
    theirs, dtype = stored_model(pca, last, data), "float32" if last.coef_.dtype == np.float32 else "float64"
    allowed = EPSILON[dtype] ** 0.5
    model = Model(_method(kind), False, getattr(last, "fit_intercept", True), library=SKLEARN)
    model = replace(model, positive=bool(getattr(last, "positive", False)))
    if model.positive and kind not in LASSOS:
        raise ValueError(f"{kind_of(last)} with positive=True cannot be repeated")

    divisors = None
    if scaler:
        divisors, theirs = undo_scaler(scaler, data, theirs, allowed)
    if pca:
        check_pca(pca, last, scaler, data, allowed)
    if scaler and scaler.with_mean and not model.intercept:
        raise ValueError("a scaler that centres X, before an estimator with fit_intercept=False, cannot be repeated")
    check_fitted_data(last, scaler, data, theirs, model, allowed)

    is_scaled = divisors is not None or getattr(last, "scale", False)
    described = replace(model, normalize=is_scaled, scale_by_sd=is_scaled and not model.intercept)
    read = _penalised if kind in LASSOS + RIDGES else _by_steps
    found = read(pca or last, data, model, described, divisors, theirs)
    return replace(found, dtype=dtype, causes=[*found.causes, LITTLE_KEPT])


def _method(kind: str) -> str:
    return BY_STEPS.get(kind, "ridge" if kind in RIDGES else "lasso")


def _penalised(
    last: Any, data: Data, model: Model, described: Model, divisors: Divisors | None, theirs: Rows
) -> Repeat:
    kind = kind_of(last)
    alpha = float(np.asarray(last.alpha_ if hasattr(last, "alpha_") else last.alpha).item())
    share = 0.0 if kind in RIDGES else float(getattr(last, "l1_ratio_", getattr(last, "l1_ratio", 1)))
    if not share and kind not in RIDGES:
        raise ValueError(f"{kind} with l1_ratio=0 is ridge regression. Fit it with Ridge")
    plan = Penalised(
        model=model, x_divisors=divisors, sizes=np.array([alpha]), sizes_code=f"np.array([{alpha!r}])", l1_share=share
    )
    is_exact = "Lars" in kind or kind == "RidgeCV" or getattr(last, "solver_", None) in EXACT_RIDGE_SOLVERS
    tolerance = None if is_exact else min(max(last.tol, EPSILON["float64"]), MOST_TOLERANCE)
    ran_out = getattr(last, "max_iter", None) and np.max(getattr(last, "n_iter_", 0) or 0) >= last.max_iter
    causes = [f"It stopped at max_iter={last.max_iter}, before it had converged."] if ran_out else []
    if kind == "Ridge" and not is_exact:
        causes.append(f"Its solver is iterative, and stops at tol={last.tol:g}. Fit it with solver='svd'.")
    models = plan.models(data, described)
    return Repeat(
        maker=SKLEARN,
        about=f"{kind}, which is {describe(models[0])}",
        data=data,
        plan=plan,
        theirs=theirs,
        ours=plan.solve(data),
        code=[*penalised_code.code(plan, data), "beta = beta[0]"],
        models=models,
        chosen=0,
        places=[f"alpha = {alpha:.6g}"],
        quantities=estimator_folds.curve(last, kind, data, plan, tolerance),
        causes=causes,
        tolerance=tolerance,
        stops_early=GO_ON,
    )


def _by_steps(step: Any, data: Data, model: Model, described: Model, divisors: Divisors | None, theirs: Rows) -> Repeat:
    kind, y_divisors, tolerance, causes = kind_of(step), None, None, []
    if kind == "PCA":
        count = int(step.n_components_)
        causes = ["PCA may have used its randomized solver, which is approximate. Pass svd_solver='full'."]
    elif kind == "PLSRegression":
        count, model = step.n_components, replace(model, normalize=bool(step.scale))
        if data.y.ndim > 1:  # it iterates until the square of the change in its weights is below tol
            tolerance = min(max(step.tol, EPSILON["float64"]) ** 0.5, MOST_TOLERANCE)
            y_divisors = Divisors(data.y.std().to_numpy(), "np.std(np.asarray(y), 0, ddof=1)") if step.scale else None
    elif kind == "Lars":
        count = int(np.count_nonzero(theirs.beta))
        causes = ["Lars leaves the LAR path once a coefficient crosses 0. That is a known fault of scikit-learn."]
    else:
        count = int(np.count_nonzero(theirs.beta))
    plan = Steps(model=model, count=count, last_only=True, x_divisors=divisors, y_divisors=y_divisors)
    described = replace(described, ncomp=count) if model.has_components else replace(described, step=count)
    return Repeat(
        maker=SKLEARN,
        about=f"{kind}{' + LinearRegression' * (kind == 'PCA')}, which is {describe(described)}",
        data=data,
        plan=plan,
        theirs=theirs,
        ours=plan.rows(plan.fit(data)),
        code=plan.code(data),
        models=[described],
        chosen=0,
        places=[f"{'ncomp =' if model.has_components else 'step'} {count}"],
        notes=["Its scale=True scales the responses too, which changes the model."] * bool(y_divisors),
        causes=causes,
        tolerance=tolerance,
        stops_early=GO_ON,
    )
