"""Digits of agreement. Only what is unique is compared: fits at equal λ, and components up to sign."""

import numpy as np

from larscheck.definitions.evidence import Array, Evidence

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
