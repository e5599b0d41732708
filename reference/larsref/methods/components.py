"""larsref.pls and larsref.pcr: check the input, find the components, and gather the result."""

from typing import Any

import numpy as np

from larsref import limits
from larsref.arithmetic.numbers import Array, column_lengths, multiprecise, precision, to_float, zeros
from larsref.arithmetic.problem import Problem, standardise
from larsref.arithmetic.rotation import GRAM_PAYS_FROM, column_means, row_blocks
from larsref.inputs import Data, check_data, check_flags, check_whole
from larsref.results.components import ComponentFit
from larsref.results.fit import Stop, common_fields
from larsref.text.pcr import coefficients, fitted_values
from larsref.text.pls import partial_least_squares, principal_component_regression

METHODS = ("pls", "pcr")


def pls(
    X: Any, y: Any, ncomp: int | None = None, *, scale: bool = True, intercept: bool = True, digits: int | None = None
) -> ComponentFit:
    """Partial least squares with 0, 1, … ncomp components.

    Args:
        X: n × p predictors, as an array, a list of rows or a DataFrame. It is never changed.
        y: n responses.
        ncomp: the most components to fit; by default min(n − 1, p).
        scale: give each column variance 1 first. Coefficients come back in the original units.
        intercept: centre X and y first.
        digits: compute with this many decimal digits, and round the result to float64.

    Raises:
        ValueError: for bad data or options, naming the cause and the place.
    """
    return fit_components(X, y, "pls", ncomp, scale=scale, intercept=intercept, digits=digits)


def pcr(
    X: Any, y: Any, ncomp: int | None = None, *, scale: bool = True, intercept: bool = True, digits: int | None = None
) -> ComponentFit:
    """Principal component regression with 0, 1, … ncomp components. The arguments are those of `pls`."""
    return fit_components(X, y, "pcr", ncomp, scale=scale, intercept=intercept, digits=digits)


def fit_components(
    X: Any,
    y: Any,
    method: str,
    ncomp: int | None = None,
    *,
    scale: bool = True,
    intercept: bool = True,
    digits: int | None = None,
    scores: bool = True,  # cross-validation has no use for them
) -> ComponentFit:
    check_flags(scale=scale, intercept=intercept)
    data = check_data(X, y, digits)
    n, p = data.X.shape
    if ncomp is not None:
        check_whole("ncomp", ncomp, 0, min(limits.MAX_COMPONENTS, limits.MAX_CELLS // p))
    M = min(n - intercept, p) if ncomp is None else int(ncomp)

    with precision(digits):
        # A rotation rounds once more, and neither a small SVD nor a few PLS components repay that.
        rotate = p < 30 * M if method == "pls" else digits is not None or n * p * p > GRAM_PAYS_FROM
        problem = unit_variance(data, scale, intercept, digits, rotate)
        loop = partial_least_squares if method == "pls" else principal_component_regression
        components = loop(problem, M)
        beta = zeros((p, M + 1), problem.X).T
        beta[1 : len(components.theta) + 1] = coefficients(components.R, components.theta)
        swamped = np.flatnonzero(problem.swamps(beta[1:]))
        weights, sizes, Z, theta, P, R = components.first(int(swamped.min(initial=M)))

        found = len(theta)
        last = np.minimum(np.arange(M + 1), found)  # rows past the last component repeat it
        beta[found + 1 :] = beta[found]
        residuals = np.vstack([problem.y, problem.y - fitted_values(Z, theta)])
        explained = column_lengths(Z) * column_lengths(P) / ((problem.lengths @ problem.lengths) ** 0.5 or 1)
        if len(Z) < n and scores:
            Z = _scores(data, problem, R, digits)
        exhausted = Stop.ROUNDING if len(swamped) else Stop.KRYLOV if method == "pls" else Stop.RANK
        return ComponentFit(
            **common_fields(data, problem, beta, (residuals**2).sum(axis=1)[last]),
            method=method,
            stop=exhausted if found < M else Stop.LEAST_SQUARES if problem.max_rank == M else Stop.NCOMP,
            weights=to_float(weights),
            scores=to_float(Z),
            loadings=to_float(P),
            y_loadings=to_float(theta),
            projection=to_float(R),
            explained_variance=to_float(explained**2),
            _sizes=to_float(sizes),
        )


def unit_variance(data: Data, scale: bool, intercept: bool, digits: int | None, rotate: bool) -> Problem:
    spread = np.array([max(len(data.y) - 1, 1)])
    length = (spread if digits is None else multiprecise(spread))[0] ** 0.5
    problem = standardise(data, bool(intercept), length if scale else None, digits, rotate)
    lengths = problem.lengths[problem.lengths > 0]
    if len(lengths) and lengths.max() > limits.MAX_UNSCALED_RATIO * lengths.min():
        raise ValueError(
            f"X column {data.names[problem.lengths.argmax()]!r} is over {limits.MAX_UNSCALED_RATIO:g} times "
            "as long as another, which is the limit for scale=False"
        )
    return problem


def _scores(data: Data, problem: Problem, R: Array, digits: int | None) -> Array:
    """Z = XR in the caller's rows, which the rotation left behind."""
    X = data.X if digits is None else multiprecise(data.X)
    weights = R / problem.x_scale[:, None]
    Z = np.empty((len(X), R.shape[1]), dtype=R.dtype)
    for rows in row_blocks(X):
        np.matmul(X[rows] - problem.x_mean, weights, out=Z[rows])
    if problem.intercept:
        Z -= column_means(Z)  # what the rounding of a large mean left
    return Z
