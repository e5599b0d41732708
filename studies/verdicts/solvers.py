"""Honest answers: what larsref, R, scikit-learn and the textbook give. Whether one is right is measured afterwards."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from sklearn.linear_model import lasso_path

from larscheck.implementations import r
from studies.verdicts import textbook
from studies.verdicts.model import Answer, Array, Problem

R_ALGORITHMS = {"pls": ("kernelpls", "oscorespls", "simpls"), "pcr": ("svdpc",)}
R_SECONDS = 10


def honest_answers(problem: Problem) -> Iterator[Answer]:
    fit = problem.fit()
    if problem.lambdas is not None:
        yield Answer("larsref", problem.rows(fit))
        for tolerance in (1e-2, 1e-4, 1e-10):
            yield _attempt(
                f"descent{tolerance:g}", problem, partial(by_descent, problem, tolerance), tolerance=tolerance
            )
        return
    yield Answer("larsref", fit.beta, fit.intercept, result=fit)
    if problem.positive or problem.t is not None:
        return
    for algorithm in R_ALGORITHMS.get(problem.method, ("lars",)):
        yield _attempt(f"R-{algorithm}", problem, partial(by_r, problem, algorithm))
    if problem.method in ("lar", "lasso", "pls"):
        for dtype in ("float64", "float32"):
            yield _attempt(f"textbook-{dtype}", problem, partial(by_textbook, problem, dtype), dtype=dtype)


def _attempt(name: str, problem: Problem, solve: Callable[[], Array], **declared: Any) -> Answer:
    """A solver that fails gives a row of NaN, so that it is counted too."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return Answer(name, solve()[: problem.most_rows], **declared)
    except ValueError:
        return Answer(name, np.full((1, problem.X.shape[1]), np.nan))


def by_r(problem: Problem, algorithm: str) -> Array:
    X, y, scale, center = problem.X, problem.y, problem.normalize, problem.intercept
    if algorithm == "lars":
        return _call_r("lars_beta", X=X, y=y, type=problem.method, normalize=scale, intercept=center)
    # Without centring, pls would still scale by the standard deviation, which is another problem.
    X, y, units = (X, y, np.ones(1)) if center else problem.standardised()
    options = {"ncomp": problem.ncomp, "scale": scale and center, "center": center}
    return np.vstack([np.zeros(X.shape[1]), _call_r("pls_beta", X=X, y=y, algorithm=algorithm, **options) / units])


def _call_r(function: str, **arguments: Any) -> Array:
    reply = r.call(function, R_SECONDS, **arguments)
    if reply.error is not None:
        raise ValueError(reply.error)
    return reply.value


def by_textbook(problem: Problem, dtype: str) -> Array:
    X, y, units = problem.standardised(dtype)
    if problem.ncomp is not None:
        rows = textbook.nipals(X, y, problem.ncomp)
    else:
        rank = min(len(X) - problem.intercept, int(np.linalg.matrix_rank(problem.standardised()[0])))
        rows = textbook.cholesky_path(X, y, rank, lasso=problem.method == "lasso")
    return (np.array(list(islice(rows, problem.most_rows))) / units).astype(float)


def by_descent(problem: Problem, tolerance: float) -> Array:
    """scikit-learn's coordinate descent, whose α is λ/n."""
    X, y, units = problem.standardised()
    return lasso_path(X, y, alphas=np.asarray(problem.lambdas) / len(y), tol=tolerance, max_iter=10_000)[1].T / units
