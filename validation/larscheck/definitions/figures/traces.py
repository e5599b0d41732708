"""The working that a path shows with trace=True. These definitions are for data without ties."""

from dataclasses import fields
from typing import Any

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence
from larscheck.definitions.figures.active import active_sets
from larscheck.definitions.figures.figure import Figure, Figures
from larsref import LarsPath


def trace_figures(e: Evidence, path: LarsPath, drops: bool) -> Figures:
    """Each field of each step. `drops` says whether a coefficient that reaches 0 ends a step."""
    figures = {"trace": Figure(len(path.trace or ()), len(path.beta) - 1)}
    for k, (step, active) in enumerate(zip(path.trace or (), active_sets(e, path)[1:], strict=False)):
        C, A = e.top[0][k, 0], step.A
        figures[f"trace[{k}].A"] = Figure(sorted(A.tolist()), np.flatnonzero(active))
        expected = {"c": e.c[k], "C": C, "beta": e.beta[k + 1]}
        if len(fields(step)) > len(expected) + 1:  # stepwise has no direction
            expected |= _direction(e, k, A, drops)
        # The direction solves a system in X_AᵀX_A, and the lengths along it are quotients of correlations.
        relative = e.eps * np.linalg.cond(e.X[:, A]) ** 2 + e.c_unit[k].max() / C
        for name, value in expected.items():
            size = np.max(abs(value), where=np.isfinite(value), initial=0)
            figures[f"trace[{k}].{name}"] = Figure(getattr(step, name), value, relative * size)
    return figures


def _direction(e: Evidence, k: int, A: Array, drops: bool) -> dict[str, Any]:
    """The step is read off β: it moves the fit by γ along the unit vector u_A."""
    c, C, s = e.c[k], e.top[0][k, 0], np.sign(e.c[k, A])
    move = e.beta[k + 1] - e.beta[k]
    gamma = np.linalg.norm(e.X @ move)
    u_A = e.X @ move / gamma
    a = u_A @ e.X
    k_A = s[0] * a[A[0]]
    gamma_bar = C / k_A

    def in_time(times: Array) -> Array:
        """What lies behind, or would happen only at least squares or later, does not happen."""
        margin = THRESHOLD * e.c_unit[k].max() / k_A
        return np.where((times > margin) & (times < gamma_bar - margin), times, np.inf)

    with np.errstate(all="ignore"):
        candidates = np.minimum(in_time((C - c) / (k_A - a)), in_time((C + c) / (k_A + a)))
        reaches_zero = in_time(-e.beta[k, A] * gamma / move[A])
    candidates[A] = np.inf
    line = {"s": s, "k_A": k_A, "w_A": s * move[A] / gamma, "u_A": u_A, "a": a, "candidates": candidates}
    ends = {"gamma_hat": candidates.min(), "gamma_tilde": reaches_zero.min() if drops else np.inf}
    return line | ends | {"gamma_bar": gamma_bar, "gamma": gamma}
