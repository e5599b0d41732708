"""Which step to keep: Cp, and its relatives."""

from dataclasses import dataclass

import numpy as np

from larsref.arithmetic.numbers import Array, Number
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.svd import leading_svd
from larsref.marks import equation


@dataclass(frozen=True)
class FullModel:
    """What least squares on all variables says about the noise."""

    rank: int
    sigma2: float  # NaN if undefined
    undefined: str | None  # why


@equation("Notes §2.3 variance")
def noise_variance(problem: Problem, rank: int, rss: Number, beta: Array) -> FullModel:
    """σ̂² = RSS/(n − rank − 1), from the full model.

    The unbiased estimate; the 1 is the intercept. It is undefined if the full model fits y exactly.
    """
    spare = problem.n - rank - problem.intercept
    if spare <= 0:
        return FullModel(rank, np.nan, "the full model leaves no degrees of freedom to estimate σ²")
    if rss**0.5 <= problem.y_blur + problem.blur @ abs(beta):
        return FullModel(rank, np.nan, "the full model fits y exactly, so σ̂² is 0")
    return FullModel(rank, float(rss / spare), None)


def fit_full_model(problem: Problem) -> FullModel:
    """For a path that ended without showing the rank of X. Rank does not depend on units, so they go."""
    sizes = problem.lengths + (problem.lengths == 0)
    U, d, V = leading_svd(problem.X / sizes, problem.blur / sizes, problem.max_rank)
    fitted = problem.y @ U
    r = problem.y - U @ fitted
    return noise_variance(problem, len(d), r @ r, V @ (fitted / d) / sizes)


@equation("Notes §2.3 Cp", "Efron 4.5", "Efron 4.10")
def mallows_cp(rss: Array, df: Array, sigma2: float, n: int) -> Array:
    """Cp = RSS/σ̂² − n + 2 df.

    The estimate of the risk; keep the step where it is least. df counts the active variables and, as in R,
    the intercept, so this is the Notes' figure plus 2.
    """
    cp: Array = rss / sigma2 - n + 2 * df
    return cp


def information_criterion(rss: Array, df: Array, sigma2: float, n: int, price: float) -> Array:
    """−2 log-likelihood at the variance σ̂², plus a price for each degree of freedom: 2 in AIC, log n in BIC."""
    criterion: Array = n * np.log(2 * np.pi * sigma2) + rss / sigma2 + price * df
    return criterion
