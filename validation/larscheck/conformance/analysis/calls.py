"""The two sides of a comparison as code that a reader can run. No text of the user's gets into it."""

from typing import Any

import numpy as np

from larscheck.conformance.analysis.study import TAKE_WEIGHTS, AnalysisStudy, r_arguments, r_function
from larscheck.conformance.counterparts import COUNTERPARTS
from larscheck.conformance.judging import Task
from larscheck.definitions.definition import Counterpart

DEFAULTS = {"normalize": True, "scale": True, "intercept": True, "positive": False, "l2": 0}


def python_call(study: AnalysisStudy, method: str) -> str:
    """It takes X and y, and the weights and folds that report.json lists."""
    task, own = study.task(method), study.data.own
    options = study.larsref_options(task) | ({"ncomp": own["ncomp"]} if "ncomp" in own else {})
    folding = study.data.folding.asked | {"mode": own.get("mode")}
    if method == "simpls":
        start = "larsref.pls(X, y, algorithm='simpls'"
    elif task.ncomp is None and task.lambdas is None:
        start = f"larsref.lars(X, y, {method!r}"
    else:
        start = f"larsref.{method}(X, y"
    test = "" if study.data.test is None else ", test=(X_test, y_test)"
    cv = f"larsref.cv(X, y, {method!r}{_keywords(options | folding)}{test})"
    return f"fit = {start}{_keywords(options)})\ncv = {cv}"


def r_call(study: AnalysisStudy, label: str) -> str:
    """A package's own function if that is all it takes, and otherwise the function of r_scripts/ around it."""
    counterpart, task = COUNTERPARTS[label], study.as_compared(label)
    function, arguments = r_function(counterpart, task), r_arguments(counterpart, task)
    if task.given.weights is None and (direct := _direct_r_call(counterpart, task)):
        return f"fit <- {direct}"
    rows = "X, y" if task.given.weights is None else "X, y, weights = weights"
    listed = "".join(f", {name} = {_in_r(value)}" for name, value in arguments.items())
    listed += "" if counterpart.compares == "glmnet" else ", new_rows = X"
    listed += ", sigma2 = NULL" if function == "lars_path" else ""
    if task.given.weights is None or function in TAKE_WEIGHTS:
        return f"fit <- {function}({rows}{listed})"
    return f'fit <- with_weights("{function}", {rows}{listed})'


def _direct_r_call(counterpart: Counterpart, task: Task) -> str | None:
    given, name = task.given, _in_r(counterpart.r_name)
    scaled, centred = _in_r(given.normalize), _in_r(given.intercept)
    if counterpart.compares == "components":
        scale = "sqrt(colSums(X^2) / (nrow(X) - 1))" if given.normalize and not given.intercept else scaled
        more = {"oscorespls": ", tol = 1e-13, maxit = 1e4", "simpls": ", orthScores = TRUE"}.get(counterpart.r_name, "")
        return f"pls::mvr(y ~ X, ncomp = {task.ncomp}, method = {name}, scale = {scale}, center = {centred}{more})"
    if counterpart.compares == "path" and task.t is None:
        steps = "100 * min(dim(X))" if task.max_steps is None else task.max_steps
        return f"lars::lars(X, y, type = {name}, normalize = {scaled}, intercept = {centred}, max.steps = {steps})"
    return None


def _keywords(options: dict[str, Any]) -> str:
    shown = {name: value for name, value in options.items() if value is not None and not _is_default(name, value)}
    return "".join(f", {name}={_in_python(name, value)}" for name, value in shown.items())


def _is_default(name: str, value: Any) -> bool:
    return name in DEFAULTS and value == DEFAULTS[name]


def _in_python(name: str, value: Any) -> str:
    if name in ("weights", "folds") and isinstance(value, np.ndarray):
        return name
    return repr(np.asarray(value).tolist()).replace("inf", "np.inf")


def _in_r(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return f'"{value}"'
    listed = ", ".join(map(repr, np.ravel(value).tolist())).replace("inf", "Inf")
    return f"c({listed})" if np.ndim(value) else listed
