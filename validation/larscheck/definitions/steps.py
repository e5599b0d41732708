"""Checks for an implementation that shows its working: each step's direction, and the figures it reports."""

from typing import Any

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence, Outcome, Property

EQUIANGULAR = Property("equiangular", "Notes 2.1", "u_A = X_A w_A has length 1, and X_Aᵀu_A = k_A 1")
RATE = Property("rate", "Notes 2.3", "over a step of length γ, Ĉ falls by γ k_A")
LAMBDA = Property("lambda", "Efron 2.9", "λ is the greatest absolute correlation")
RSS = Property("rss", "Notes §2.3 Cp", "RSS is ‖y − ŷ‖²")
DF = Property("df", "Notes §2.3 df", "df is at least the rank of the variables that moved, plus the intercept")
SIGMA = Property("variance", "Notes §2.3 variance", "Cp uses σ̂² = RSS/(n − rank − 1) from the full model")


def unit_equiangular(e: Evidence, trace: Any) -> Outcome:
    """`trace` holds an object for each step, with A, s, k_A, w_A and u_A."""
    ratios = []
    for step in trace:
        X_A, lengths = e.X[:, step.A] * step.s, e.lengths[step.A]
        unit = e.eps * (lengths @ abs(step.w_A))
        angles = abs(step.u_A @ X_A - step.k_A) / lengths
        errors = [abs(step.u_A @ step.u_A - 1), angles.max(), np.linalg.norm(X_A @ step.w_A - step.u_A)]
        ratios.append(max(errors) / unit)
    return EQUIANGULAR.judge(ratios, 0, ratios, 1)


def falls_at_rate(e: Evidence, trace: Any) -> Outcome:
    """`trace` holds an object for each step, with k_A and gamma."""
    C, C_unit = (column[:, 0] for column in e.top)
    expected = np.array([step.gamma * step.k_A for step in trace])
    return RATE.judge(abs(np.diff(C) + expected) / (C_unit[1:] + C_unit[:-1]), expected, -np.diff(C), 1)


def check_statistics(
    e: Evidence, intercept: bool, lambdas: Array, rss: Array, df: Array, cp: Array, complete: bool = True
) -> list[Outcome]:
    """The figures that come with a path. `lambdas` may lack the final 0. Only a `complete` path shows σ̂²."""
    C, C_unit = (column[: len(lambdas), 0] for column in e.top)
    true_rss = ((e.y - e.beta @ e.X.T) ** 2).sum(axis=1)
    rss_unit = e.fit_unit[:, 0] * (np.sqrt(true_rss) + e.fit_unit[:, 0])
    even = e.X / np.where(e.lengths > 0, e.lengths, 1)
    even = np.linalg.qr(even, mode="r") if len(even) > even.shape[1] else even

    def rank(columns: Any) -> int:
        return int(np.linalg.matrix_rank(even[:, columns], tol=THRESHOLD * e.eps))

    moved = abs(np.diff(e.beta, axis=0, prepend=0)) * e.lengths > THRESHOLD * e.fit_unit
    # A rank is dear, and matters only where df is below the count.
    least_df = [rank(row) if row.sum() + intercept > k else row.sum() for row, k in zip(moved, df, strict=True)]
    outcomes = [
        LAMBDA.judge(abs(lambdas - C) / C_unit, C, lambdas),
        RSS.judge(abs(rss - true_rss) / rss_unit, true_rss, rss),
        DF.judge(np.where(df - intercept < least_df, np.inf, 0), np.add(least_df, intercept), df),
    ]
    spare = len(e.y) - rank(slice(None)) - intercept
    if complete and spare > 0 and true_rss[-1] > THRESHOLD * rss_unit[-1] and np.isfinite(cp[-1]):
        used = cp[-1] + len(e.y) - 2 * df[-1]  # RSS/σ̂² of the last row, which is the full model
        unit = len(e.y) * (e.eps + rss_unit[-1] / true_rss[-1])
        outcomes.append(SIGMA.judge([abs(used - spare) / unit], spare, used, len(cp) - 1))
    return outcomes
