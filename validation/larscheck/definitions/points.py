"""Shared checks that concern single rows: the size of β, the end of a fit, and the L1 stop."""

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence, Outcome, Property

LEAST_SQUARES = Property("least-squares", "Notes §2.2 last step", "it ends at least squares, where c = 0")
UNFINISHED = Property("unfinished", "Notes §2.2 last step", "it ends where X can fit no more of the residual")
NORM = Property("norm", "Stop (5)", "the path stops where ‖β‖₁ first reaches t")
BOUNDED = Property("bounded", "Efron 2.8", "β is not so large that its rounding swamps y")


def bounded(e: Evidence) -> Outcome:
    """The unit of every other check grows with β, so a wild β must not be able to pass them."""
    terms = e.sizes - e.y_length
    return BOUNDED.judge(terms * e.eps * THRESHOLD**2 / e.y_length, e.y_length, terms)


def ends_at_least_squares(e: Evidence) -> Outcome:
    """Or at non-negative least squares, where a coefficient at 0 may have c_j < 0."""
    c, unit = e.c[-1:], e.fit_unit[-1:]
    at_bound = e.positive & (abs(e.beta[-1:]) * e.lengths <= THRESHOLD * unit)
    ratios = np.where(at_bound, c, abs(c)) / e.c_unit[-1:]
    return LEAST_SQUARES.judge(ratios, 0, c, len(e.beta) - 1, np.arange(len(e.lengths)))


def leaves_nothing_to_fit(e: Evidence) -> Outcome:
    """Along a weak direction of X, much of y can hide behind tiny correlations. Not even a hundredth may."""
    r = e.y - e.X @ e.beta[-1]
    allowed, left = e.y_length / 100 + THRESHOLD * e.fit_unit[-1, 0], 0.0
    if not e.positive and np.linalg.norm(r) > allowed:
        even = e.X / np.where(e.lengths > 0, e.lengths, 1)
        if _has_weak_direction(even, e.relative**0.25):
            U, d, _ = np.linalg.svd(even, full_matrices=False)
            left = float(np.linalg.norm(r @ U[:, d > 100 * THRESHOLD * e.relative]))
    return UNFINISHED.judge([THRESHOLD * left / allowed], 0, left, len(e.beta) - 1)


def _has_weak_direction(X: Array, least: float) -> bool:
    G = X.T @ X if len(X) > X.shape[1] else X @ X.T
    try:
        np.linalg.cholesky(G - least**2 * np.eye(len(G)))
    except np.linalg.LinAlgError:
        return True
    return False


def stops_at_norm(e: Evidence, t: float) -> Outcome:
    norms = abs(e.beta).sum(axis=1)
    unit = e.relative * norms.max()
    if len(moves := np.flatnonzero(np.diff(e.beta, axis=0).any(axis=1))):
        # A rounding of the fit, along the last segment, changes the norm by this much.
        move = e.beta[moves[-1] + 1] - e.beta[moves[-1]]
        unit += e.fit_unit[-1, 0] * abs(move).sum() / max(np.linalg.norm(e.X @ move), e.fit_unit[-1, 0])
    errors = np.maximum(norms - t, 0)
    if ends_at_least_squares(e).violation:  # only the end of the path may fall short of t
        errors[-1] = abs(norms[-1] - t)
    return NORM.judge(errors / unit, t, norms)
