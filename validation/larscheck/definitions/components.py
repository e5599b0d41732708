"""The definitions of PLS and PCR, on rows of β alone. Row m has m components."""

from dataclasses import replace

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence, Outcome, Property
from larscheck.definitions.points import ends_at_least_squares

PROJECTION = Property("projection", "Derived θ", "the residual is orthogonal to every component so far")
KRYLOV = Property("krylov", "Derived §3 z", "each component adds the direction φ_m = Xᵀ(y − ŷ) and no other")
OPTIMAL = Property("optimal", "Derived §3 orthogonalise", "the φ_m are orthogonal")
PRINCIPAL = Property("principal", "Derived §2 β", "β is least squares on the first m principal directions")
ROW_SPACE = Property("minimum-norm", "Derived §2 SVD", "β has no part that X maps to 0")
ORTHOGONAL = Property("orthogonal-scores", "Derived §3 orthogonalise", "the scores z_m are orthogonal")


def projection(e: Evidence) -> Outcome:
    """⟨X(β_l − β_(l−1)), y − Xβ_m⟩ = 0 for l ≤ m."""
    moves = np.diff(e.beta, axis=0)
    inner = np.tril(e.c[1:] @ moves.T)
    sizes = abs(moves) @ e.lengths
    # A move is a difference of two rounded rows, so it is itself known only to their rounding.
    units = e.fit_unit[1:] * sizes + e.eps * abs(e.c[1:]) @ np.maximum(abs(e.beta[1:]), abs(e.beta[:-1])).T
    return PROJECTION.judge(abs(inner) / units, 0, inner, 1)


def krylov(e: Evidence) -> Outcome:
    """Each move combines the current correlations and the move before, as in conjugate gradients."""
    moves = np.diff(e.beta, axis=0, prepend=0)
    ratios, strays = np.zeros(len(moves) - 1), np.zeros(len(moves) - 1)
    for m in range(1, len(moves)):
        basis = np.column_stack([e.c[m - 1], moves[m - 1]])
        sizes = np.array([_norm(column) or 1 for column in basis.T])
        weights = np.linalg.lstsq(basis / sizes, moves[m], rcond=None)[0]
        strays[m - 1] = _norm(moves[m] - (basis / sizes) @ weights)
        step, carry = abs(weights) / sizes
        beta_unit = e.relative * _norm(abs(e.beta[: m + 1]).max(axis=0))
        c_unit = e.fit_unit[m, 0] * _norm(e.lengths)
        if _norm(e.c[m - 1]) > THRESHOLD * c_unit:  # otherwise there is no direction left to follow
            ratios[m - 1] = strays[m - 1] / (step * c_unit + (1 + carry) * beta_unit)
    return KRYLOV.judge(ratios, 0, strays, 1)


def optimal(e: Evidence) -> Outcome:
    """The residual's correlations are orthogonal to all earlier ones, which span the Krylov space."""
    top = abs(e.c[0]).max() or 1  # inner products of correlations could overflow
    c = e.c / top
    inner = np.tril(c @ c.T, -1)
    spread = e.fit_unit / top * (abs(c) @ e.lengths)
    noise = (e.fit_unit / top * _norm(e.lengths)) ** 2
    return OPTIMAL.judge(abs(inner) / (spread + spread.T + noise), 0, inner)


def principal(e: Evidence, U: Array, d: Array, Vt: Array, rank: int, most: int) -> Outcome:
    """Each coordinate of β along a v_i is θ_i or 0, weighted by how far d_i is from the cut.

    So where singular values are equal, and the directions are not unique, any choice passes.
    """
    b = e.beta[1:] @ Vt.T
    m = np.minimum(np.arange(1, len(e.beta)), rank)[:, None]
    shares = np.append(d / d[0], 0)
    kept = np.arange(len(d)) < m
    expected = np.where(kept, (e.y @ U) / d, 0)
    gaps = np.where(kept, shares[:-1] - shares[m], shares[m - 1] - shares[:-1])
    units = e.relative * (e.y_length / d[m - 1] + np.array([[_norm(row)] for row in e.beta[1:]]).reshape(-1, 1))
    slack = _norm(e.lengths) / d[0]
    known = (np.arange(1, len(e.beta))[:, None] <= rank) | (most <= rank)  # past that, d is too blurred
    return PRINCIPAL.judge(known * abs(b - expected) * gaps / (units * slack), expected, b, 1)


def minimum_norm(e: Evidence, d: Array, Vt: Array, rank: int) -> Outcome:
    V = Vt[:rank]
    strays = np.array([_norm(row) for row in e.beta - (e.beta @ V.T) @ V])
    least = d[max(rank - 1, 0)]
    units = e.fit_unit[:, 0] / least * (_norm(e.lengths) / least)
    return ROW_SPACE.judge(strays / units, 0, strays)


def orthogonal_scores(e: Evidence, Z: Array, R: Array) -> Outcome:
    """For an implementation that also gives its scores Z and the weights R for which Z = XR."""
    lengths = np.array([_norm(z) for z in Z.T])
    cosines = np.tril((Z / lengths).T @ (Z / lengths), -1)
    blur = e.eps * (e.lengths @ abs(R)) / lengths
    return ORTHOGONAL.judge(abs(cosines) / (blur[:, None] + blur), 0, cosines, 1)


def check_components(e: Evidence, method: str) -> list[Outcome]:
    if not e.X.any():
        return [ROW_SPACE.judge(np.where(e.beta, np.inf, 0), 0, e.beta)]
    U, d, Vt = np.linalg.svd(e.X, full_matrices=False)
    rank = int((d > e.eps * THRESHOLD * _norm(e.lengths)).sum())
    # A small d may come of a short column, or of a near dependence. Either may be followed.
    most = rank
    if rank < len(d):
        even = np.linalg.svd(e.X / np.where(e.lengths > 0, e.lengths, 1), compute_uv=False)
        most = int((even > e.eps * 10 * len(e.lengths) ** 0.5).sum())
    if method == "pls":
        outcomes = [krylov(e), optimal(e)]
    else:
        outcomes = [principal(e, U, d, Vt, rank, most)]
        e = replace(e, lengths=np.full(len(e.lengths), e.lengths.max()))  # an SVD rounds each column as the longest
    outcomes.append(projection(e))
    if most <= rank:
        outcomes.append(minimum_norm(e, d, Vt, rank))
    if len(e.beta) > most:
        outcomes.append(ends_at_least_squares(e))
    return outcomes


def _norm(v: Array) -> float:
    top = abs(v).max()
    return float(top * np.linalg.norm(v / top)) if top else 0.0
