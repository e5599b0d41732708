"""Digits of agreement. Only what is unique is compared: fits at equal λ, and components up to sign."""

import numpy as np

from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array, Evidence

MOST = 16.0  # float64 holds no more


def digits(found: Array, expected: Array, scale: float | None = None) -> float:
    """−log₁₀ of the greatest difference, relative to `scale` or the greatest entry. NaN agrees only with NaN."""
    if found.shape != expected.shape or (np.isnan(found) != np.isnan(expected)).any():
        return 0.0
    error = np.nanmax(abs(found - expected), initial=0)
    size = np.nanmax(abs(expected), initial=0) if scale is None else scale
    if error >= size:
        return 0.0 if error else MOST
    return round(min(MOST, -float(np.log10(error / size))), 1) if error else MOST


def row_digits(found: Evidence, expected: Evidence, unique: bool, by_lambda: bool) -> float:
    """The digits of β or, where that is not `unique`, of the fit. With `by_lambda`, the knots may differ."""
    a, b = (e.beta * expected.lengths if unique else e.beta @ e.X.T for e in (found, expected))
    scale = abs(b).max() or expected.y_length
    best = digits(a, b, scale)
    if by_lambda:
        # λ is itself computed from β, and on an ill-conditioned path it is the less accurate of the two.
        grid = np.union1d(found.top[0], expected.top[0])
        best = max(best, digits(_at(grid, found, a), _at(grid, expected, b), scale))
    return best


def _at(grid: Array, e: Evidence, rows: Array) -> Array:
    lambdas = np.minimum.accumulate(e.top[0][:, 0])[::-1]
    return np.column_stack([np.interp(grid, lambdas, column[::-1]) for column in rows.T])


def is_unique(e: Evidence) -> bool:
    """Whether β follows from the fit: at each knot the tied columns are linearly independent."""
    tied = e.top[0] - abs(e.c) <= THRESHOLD * e.c_unit
    for row in np.unique(tied[:-1] & (e.lengths > 0), axis=0):
        if np.linalg.matrix_rank(e.X[:, row] / e.lengths[row]) < row.sum():
            return False
    return True


def has_distinct_components(X: Array) -> bool:
    """Whether PCR is unique: no two singular values above 0 are equal."""
    d = np.linalg.svd(X, compute_uv=False)
    d = d[d > THRESHOLD * EPSILON["float64"] * d[0]]
    return bool((-np.diff(d) > THRESHOLD * EPSILON["float64"] * d[:1]).all())
