"""Definitions that concern single rows: the end of a path, the L1 stop, a given λ, and stepwise's refits."""

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence, Outcome, Property

LEAST_SQUARES = Property("least-squares", "Notes §2.2 last step", "it ends at least squares, where c = 0")
UNFINISHED = Property("unfinished", "Notes §2.2 last step", "it ends where X can fit no more of the residual")
NORM = Property("norm", "Stop (5)", "the path stops where ‖β‖₁ first reaches t")
KKT = Property("kkt", "Stop L(λ)", "c_j = λ sign(β_j) where β_j ≠ 0, and |c_j| ≤ λ elsewhere")
REFIT = Property("refit", "Notes §2.2 least squares", "each step is least squares on the variables so far")
GREEDY = Property("greedy", "Notes §2.1 stepwise", "each step adds a most correlated variable, and no other")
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


def solves_lasso(e: Evidence, lambdas: Array) -> Outcome:
    """Row k is the lasso solution at lambdas[k]."""
    level = lambdas[:, None]
    signs = np.sign(e.beta) * (abs(e.beta) * e.lengths > THRESHOLD * e.fit_unit)
    allowed = np.where(signs, signs * level, np.clip(e.c, -np.inf if e.positive else -level, level))
    ratios = abs(e.c - allowed) / e.c_unit
    if e.positive:
        ratios = np.maximum(ratios, -e.beta * e.lengths / e.fit_unit)
    return KKT.judge(ratios, allowed, e.c, 0, np.arange(len(e.lengths)))


def check_stepwise(e: Evidence, cut_short: bool) -> list[Outcome]:
    """If `cut_short`, the last row may lie part of the way to its refit."""
    variables, units = np.arange(len(e.lengths)), e.c_unit
    inside = np.logical_or.accumulate(abs(e.beta) * e.lengths > THRESHOLD * e.fit_unit, axis=0)
    expected = np.zeros_like(e.c)
    if cut_short and len(e.beta) > 1 and inside[-1].any():
        before, after = (e.c[k, inside[-1]] / e.lengths[inside[-1]] for k in (-2, -1))
        j = abs(before).argmax()
        expected[-1] = np.clip(np.nan_to_num(after[j] / before[j]), 0, 1) * e.c[-2]
    refit = REFIT.judge(inside * abs(e.c - expected) / units, expected, e.c, 0, variables)

    C, C_unit = e.top
    gaps = np.nan_to_num((C - abs(e.c))[:-1] / (units[1:] + C_unit[:-1]))
    # A variable may enter on a tie and get its first non-zero coefficient only later.
    best_gap_so_far = np.minimum.accumulate(gaps, axis=0)
    greedy = GREEDY.judge(inside[1:] * best_gap_so_far, C[:-1], abs(e.c[:-1]), 1, variables)
    return [refit, greedy]
