"""LAR, the lasso and PLS as a careful programmer writes them from a book, with no thought for ties or rounding.

They take standardised data, and compute in its precision.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from studies.verdicts.model import Array


def cholesky_path(X: Array, y: Array, rank: int, lasso: bool) -> Iterator[Array]:
    """The knots, from the normal equations. `rank` is the most variables that can be active."""
    gram, beta = X.T @ X, np.zeros_like(X[0])
    active, dropped = [int(abs(X.T @ y).argmax())], None
    yield beta
    for _ in range(8 * rank):
        c = X.T @ (y - X @ beta)
        C = abs(c[active]).max()
        direction = np.zeros_like(beta)  # along it, every active |c| falls at the rate 1
        direction[active] = cho_solve(cho_factor(gram[np.ix_(active, active)]), np.sign(c[active]))
        a = gram @ direction

        from_below, from_above = _times(C - c, 1 - a), _times(C + c, 1 + a)
        if dropped is not None:  # it is tied now, and can only come back with the other sign
            (from_below if c[dropped] > 0 else from_above)[dropped] = np.inf
        enters = np.minimum(from_below, from_above)
        enters[active if len(active) < rank else slice(None)] = np.inf
        leaves = _times(-beta, direction) if lasso else np.full_like(beta, np.inf)

        step = min(C, enters.min(), leaves.min())
        beta = beta + step * direction
        dropped = int(leaves.argmin()) if step == leaves.min() else None
        if dropped is not None:
            beta[dropped] = 0
            active.remove(dropped)
        else:
            active.append(int(enters.argmin()))
        yield beta
        if step == C:
            return


def _times(gaps: Array, rates: Array) -> Array:
    """When each gap closes: ∞ if that is not in the future."""
    with np.errstate(divide="ignore", invalid="ignore"):
        times = gaps / rates
    return np.where(times > 0, times, np.inf)


def nipals(X: Array, y: Array, ncomp: int) -> Iterator[Array]:
    """The coefficients with 0, 1, … ncomp components: β = W (PᵀW)⁻¹ q."""
    W, P, q = [], [], []
    yield np.zeros_like(X[0])
    for _ in range(ncomp):
        w = X.T @ y
        w = w / np.linalg.norm(w)
        t = X @ w
        W.append(w)
        P.append(X.T @ t / (t @ t))
        q.append(y @ t / (t @ t))
        X, y = X - np.outer(t, P[-1]), y - q[-1] * t
        yield np.transpose(W) @ np.linalg.solve(np.array(P) @ np.transpose(W), q)
