"""The numbers that the truth is computed from: X and y in many digits, as they were meant or slightly moved."""

import math
from typing import Any

import gmpy2
import numpy as np

from larscheck import arbiter
from larscheck.definitions.evidence import Array
from larscheck.verdicts.problem import Problem
from larscheck.verdicts.rank import rebuilt

# Past either limit, many digits would take more than some seconds, and the truth is found in float64.
MOST_WORK, MOST_CELLS = 2_000_000, 200_000  # n·p·min(n, p), and n·p
MOST_DIGITS = 600
GUARD_DIGITS = 40  # a rebuilt column must still be dependent when it has been rounded


def digits_for(problem: Problem) -> int | None:
    X = problem.X
    if X.size > MOST_CELLS or X.size * min(X.shape) > MOST_WORK:
        return None
    sizes = abs(X).max(axis=0)
    if problem.normalize or not sizes.any():
        return arbiter.DIGITS
    # Unscaled PLS meets the fourth power of the ratio between the lengths of two columns.
    spread = np.ptp(np.log10(sizes[sizes > 0]))
    return min(MOST_DIGITS, arbiter.DIGITS + 20 * round(4 * spread / 20))


def as_numbers(
    problem: Problem, digits: int | None, sources: dict[int, tuple[int, ...]], noise: Array | None = None
) -> tuple[Array, Array]:
    """X and y as they were meant, in numbers of this many digits. `noise` moves each value by a share of itself."""
    if digits is None and noise is None:
        return problem.X, problem.y
    with precision(digits and digits + GUARD_DIGITS):
        table = np.column_stack([problem.X, problem.y])
        if digits:
            table = np.frompyfunc(gmpy2.mpfr, 1, 1)(table)
        if noise is not None:
            table += table * noise
        return rebuilt(table[:, :-1], sources, problem.intercept) if sources else table[:, :-1], table[:, -1]


def rounding_noise(problem: Problem, eps: float, seed: int) -> Array:
    """For each value of [X y], a share of up to one rounding. It is seeded, so that a verdict is repeatable.

    It depends only on the value and its row, so equal columns stay equal. A column that centring removes stays so.
    """
    table = np.column_stack([problem.X, problem.y])
    # Multiplying the bits by a large odd number scatters them, so values that are nearly equal move independently.
    per_row = np.random.default_rng(seed).integers(2**63, size=(len(table), 1), dtype=np.uint64) * 2 + 1
    shares = (np.frexp(abs(table))[0].view(np.uint64) * per_row) / 2.0**63 - 1
    is_removed = problem.intercept & (np.ptp(table, axis=0) == 0)
    noise: Array = shares * np.maximum(problem.value_eps, eps) * ~is_removed
    return noise


def precision(digits: int | None) -> Any:
    return gmpy2.context(precision=math.ceil((digits or 17) * math.log2(10)))
