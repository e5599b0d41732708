"""Least squares on all the columns, by a route that shares nothing with the fits."""

from typing import NamedTuple

from larsref.arithmetic.numbers import Array, Number, norm, precision
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.svd import leading_svd
from larsref.arithmetic.tolerances import CONFIRM


class LeastSquares(NamedTuple):
    rank: int
    rss: Number
    is_exact: bool  # the residual is within the uncertainty of the data

    @classmethod
    def of(cls, problem: Problem, rank: int, rss: Number, beta: Array) -> "LeastSquares":
        return cls(rank, rss, bool(rss**0.5 <= problem.y_uncertainty + problem.rank.rounded @ abs(beta)))


def least_squares(problem: Problem) -> LeastSquares:
    with precision(problem.digits):
        U, d, V, units = _svd(problem)
        fitted = problem.y @ U
        r = problem.y - U @ fitted
        return LeastSquares.of(problem, len(d), r @ r, V @ (fitted / d) / units)


def is_least_squares(problem: Problem, beta: Array, r: Array) -> bool:
    """Whether X can fit nothing more of this residual.

    Small correlations do not show that: along a weak direction of X, much of y can hide behind them.
    """
    r_length, size, eps = norm(r), problem.size(beta), problem.promised_eps
    fit_rounding = CONFIRM * problem.eps * size
    if size * eps**0.25 < problem.y_length:  # β is modest, so no very weak direction is in the fit
        is_orthogonal = (abs(r.dot(problem.X)) <= problem.rank.rounded * r_length).all()
        if r_length <= fit_rounding or is_orthogonal:
            return True
    if problem.rank.fades:  # the fit depends on where the singular values are cut, unless it is exact
        return bool(r_length <= eps**0.5 * problem.y_length)

    U, d, V, units = _svd(problem)
    # The uncertainty of Xβ grows with β, and could hide a poor fit. So it is capped at a third of the digits of y.
    fit_uncertainty = min(fit_rounding + problem.rank.saved @ abs(beta), eps ** (1 / 3) * problem.y_length)
    # How far each direction of X may be from the one that was meant, and how far the columns in the fit may be.
    shares = problem.rank.saved / units
    tilt = shares @ abs(V) / d + shares[beta != 0].sum()
    unseen = eps**0.5  # fitting this share of r would not change the last digit of the RSS
    return bool((abs(r @ U) <= fit_uncertainty + (tilt + unseen) * r_length).all())


def _svd(problem: Problem) -> tuple[Array, Array, Array, Array]:
    """Of the columns at length 1, since neither the rank nor the fit depends on their units."""
    units = problem.rank.units
    return *leading_svd(problem.X / units, problem.rank.limit, problem.rank, units), units
