"""The points of a path between its knots, where β is linear.

A norm or a λ names the first point that reaches it. One that is never reached names the end.
"""

import math
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.optimize import brentq

from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array
from larscheck.definitions.figures.figure import Rounded
from larsref import HybridFit, RidgeFit

MODES = ("step", "fraction", "norm", "lambda")


def coefficients_at(fit: Any, s: Array, mode: str, eps: float) -> Rounded:
    """A row of β for each s. A number of components is read as a step, and ridge must have been fitted at each s."""
    if isinstance(fit, RidgeFit):
        return _whole_rows(fit, [fit.lambda_.tolist().index(level) for level in s])
    if isinstance(fit, HybridFit):  # it has the refit of the step that s lies in
        return _whole_rows(fit, steps_around(fit.path, s, mode))
    rows, units = [], []
    for step, doubt in steps_at(fit, s, mode):
        k = max(int(np.ceil(step)), 1) if len(fit.beta) > 1 else 0
        start, end = fit.beta[max(k - 1, 0)], fit.beta[k]
        rows.append(end + (step - k) * (end - start))
        units.append(eps * (abs(start) + abs(end) + (k + doubt) * abs(end - start)))
    return Rounded(np.array(rows), np.array(units))


def steps_at(fit: Any, s: Array, mode: str) -> list[tuple[float, float]]:
    """Each s as a step with a fractional part, and by how many ε the rounding of the levels moves that step."""
    last = len(fit.beta) - 1
    if mode == "lambda":
        return [_at_lambda(fit.lambda_, max(level, fit.lambda_.min())) for level in s]
    if mode not in ("norm", "fraction"):
        return [(min(step, last), 0) for step in s]
    scaled = _as_penalised(fit)
    norms = abs(scaled).sum(axis=1)
    if mode == "norm":
        return [_at_norm(scaled, norms, t) for t in s]
    return [(last, 0) if share == 1 else _at_norm(scaled, norms, share * norms[-1]) for share in s]


def steps_around(path: Any, s: Array, mode: str) -> list[int]:
    """The step that each s lies in. A knot belongs to the step that it ends, even if rounding puts s just past it."""
    slack = THRESHOLD * EPSILON["float64"]
    return [max(math.ceil(step - slack * doubt), math.floor(step)) for step, doubt in steps_at(path, s, mode)]


def names_one_point(fit: Any, s: Array, mode: str) -> Array:
    """Whether the path passes each s only once. Off the lasso a norm may turn back, and in stepwise so may λ."""
    if mode in ("step", "ncomp"):
        return np.full(len(s), True)
    levels = fit.lambda_ if mode == "lambda" else _norms_at_bends(_as_penalised(fit))
    if mode == "fraction":
        levels = levels / (levels[-1] or 1)
    low, high = np.minimum(levels[:-1], levels[1:]), np.maximum(levels[:-1], levels[1:])
    # R sorts the levels and interpolates between neighbours, so no other level may lie in the segment's range.
    is_alone = ((low[:, None] <= levels) & (levels <= high[:, None])).sum(axis=1) == 2
    inside = (low <= s[:, None]) & (s[:, None] <= high)
    once: Array = (inside.sum(axis=1) == 1) & (inside & is_alone).any(axis=1)
    return once


def _whole_rows(fit: Any, rows: list[int]) -> Rounded:
    return Rounded(fit.beta[rows], EPSILON["float64"] * abs(fit.beta[rows]))


def _as_penalised(path: Any) -> Array:
    """The rows of f_j β_j on the scaled columns, whose ‖·‖₁ is the norm."""
    scaled: Array = path.beta * path.x_scale * np.nan_to_num(path.penalty_factor, posinf=0)
    return scaled


def _at_lambda(lambdas: Array, level: float) -> tuple[float, float]:
    k = int((lambdas <= level).argmax())
    if k == 0:
        return 0, 0
    fall = lambdas[k - 1] - lambdas[k]
    return k - 1 + (lambdas[k - 1] - level) / fall, lambdas[k - 1] / fall


def _at_norm(scaled: Array, norms: Array, t: float) -> tuple[float, float]:
    """The norm is convex along a segment. So if it starts below t and ends at t or above, it meets t once."""
    k = int((norms >= t).argmax())
    if k == 0:
        return 0 if t <= 0 else len(norms) - 1, 0
    start, end = scaled[k - 1], scaled[k]

    def excess(share: float) -> float:
        return float(abs((1 - share) * start + share * end).sum() - t)

    share = 1.0 if excess(1) <= 0 else 0.0 if excess(0) >= 0 else brentq(excess, 0, 1, xtol=1e-16, maxiter=1000)
    slope = np.sign((1 - share) * start + share * end) @ (end - start)
    return k - 1 + share, norms[k] / max(slope, norms[k] - norms[k - 1])


def _norms_at_bends(scaled: Array) -> Array:
    """The norm at each knot, and wherever a coefficient crosses 0. Between these points it is linear."""
    norms = [abs(scaled[0]).sum()]
    for start, end in pairwise(scaled):
        crosses = np.sign(start) * np.sign(end) < 0
        shares = np.append(np.sort(start[crosses] / (start - end)[crosses]), 1)[:, None]
        norms.extend(abs((1 - shares) * start + shares * end).sum(axis=1))
    return np.array(norms)
