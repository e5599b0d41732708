"""The algorithm of Notes §2.2: choose the direction, find how far to go, go, and see who has caught up."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from larsref.arithmetic.active import ActiveColumns
from larsref.arithmetic.drift import Drift, Floor
from larsref.arithmetic.numbers import Array, Number, zeros
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.tolerances import NEAR
from larsref.marks import equation
from larsref.text.lar import (
    Direction,
    Point,
    correlations,
    crossings,
    distance_to_least_squares,
    drop_times,
    entry_times,
    equiangular_vector,
    inner_products,
    most_correlated,
    update,
)
from larsref.text.ties import Signs, settle


class Lengths(NamedTuple):
    """How far a step could go, and how far it does."""

    candidates: Array | None  # None once X_A spans X
    j_hat: int
    s_hat: int
    gamma_hat: Number
    j_tilde: int
    gamma_tilde: Number
    gamma_bar: Number
    gamma: Number

    @property
    def is_last(self) -> bool:
        return bool(self.gamma_hat == self.gamma_tilde == np.inf)


class Step(NamedTuple):
    start: Point
    end: Point
    A: Array
    changes: dict[int, int]  # 1 for each variable that entered at its start, and −1 for each that left
    line: tuple[Direction, Array, Lengths] | None  # with a; stepwise follows no equiangular line


def least_angle_steps(problem: Problem, method: str, positive: bool) -> Iterator[Step]:
    """The steps of LAR, the lasso or stagewise, from ŷ = 0 until Ĉ = 0."""
    X_A = ActiveColumns(problem)
    here, tied, drift = begin(problem, positive)
    while drift.least_C < here.C:
        start, floor = here, sign_floor(here, method)

        # The active set, and the direction that keeps its correlations equal: Notes 2.1.
        waiting = settle(X_A, tied, here, drift.c_noise, problem, method)
        if not len(X_A.A):
            return
        direction = equiangular_vector(X_A)
        a = inner_products(problem.X, direction.u_A)

        # How far to go: Notes 2.2–2.5. On a long step, rounding is cleared on the way.
        first = lengths = step_lengths(here, direction, a, X_A, waiting, drift, method, positive)
        while halt := drift.halt(here, direction, lengths.gamma, not X_A.is_full, lengths.is_last):
            here = drift.refresh(update(here, direction, a, halt), X_A, floor)
            lengths = step_lengths(here, direction, a, X_A, waiting, drift, method, positive)

        # The compact update, and then least squares or the variables that have caught up.
        here, changes = update(here, direction, a, lengths.gamma), X_A.take_changes()
        if lengths.is_last or drift.is_spent(here, method):
            here = drift.finish(here, X_A, floor, positive)
        else:
            tied = arrive(here, direction, lengths, X_A, drift, positive)
        yield Step(start, here, direction.A, changes, (direction, a, first))


def sign_floor(start: Point, method: str) -> Floor:
    """Within a step, s_j(β_j − floor_j) ≥ 0: the lasso keeps its signs, and stagewise moves with them."""
    return None if method == "lar" else start.beta if method == "forward.stagewise" else 0


def begin(problem: Problem, positive: bool) -> tuple[Point, Signs, Drift]:
    """The empty model, and the variables that are first to enter."""
    c, drift = correlations(problem.X, problem.y), Drift(problem)
    drift.C, tied = leaders(c, drift.c_noise, positive)
    return Point(zeros(len(c), c), problem.y, c, drift.C), tied, drift


def leaders(c: Array, noise: Array, positive: bool) -> tuple[Number, Signs]:
    """Ĉ and the variables that have it. Noise counts as no correlation."""
    size = c if positive else abs(c)
    j = int((size * (size > noise)).argmax())
    if size[j] <= noise[j]:
        return 0, {}
    return size[j], most_correlated(c, size[j], noise, positive) | {j: 1 if c[j] > 0 else -1}


@equation("Stop (2)")
def step_lengths(
    here: Point,
    direction: Direction,
    a: Array,
    X_A: ActiveColumns,
    waiting: Signs,
    drift: Drift,
    method: str,
    positive: bool,
) -> Lengths:
    """γ_max = min(γ̂, γ̃).

    A step ends when a variable enters or leaves or, if neither happens, at γ̄.
    """
    gamma_bar = distance_to_least_squares(here.C, direction.k_A)
    j_hat = j_tilde = -1
    s_hat, gamma_hat, gamma_tilde, candidates = 0, np.inf, np.inf, None

    if not X_A.is_full:
        plus, minus = crossings(here.c, a, gamma_bar, drift.c_noise + X_A.barrier)
        if positive:
            minus[:] = False
        for j, s_j in waiting.items():  # their tie at γ = 0 has been settled
            (plus if s_j > 0 else minus)[j] = False
        candidates = entry_times(here.C, here.c, direction.k_A, a, plus, minus)
        j_hat = int(candidates.argmin())
        s_hat, gamma_hat = 1 if plus[j_hat] else -1, candidates.item(j_hat)

    if method == "lasso":
        drops = drop_times(here.beta, direction, gamma_bar, drift.beta_noise)
        i = drops.argmin()
        j_tilde, gamma_tilde = direction.A.item(i), drops.item(i)

    gamma = max(min(gamma_hat, gamma_tilde, gamma_bar), 0)
    return Lengths(candidates, j_hat, s_hat, gamma_hat, j_tilde, gamma_tilde, gamma_bar, gamma)


def arrive(
    here: Point, direction: Direction, lengths: Lengths, X_A: ActiveColumns, drift: Drift, positive: bool
) -> Signs:
    """Take the coefficients that have reached 0 out of X_A. Returns the tied variables outside it."""
    tied = {}
    if lengths.gamma_tilde - lengths.gamma <= NEAR * lengths.gamma_bar:
        A, s, _, w_A, _ = direction
        at_zero = (w_A < 0) & (s * here.beta[A] <= drift.beta_noise[A])
        if lengths.gamma_tilde <= lengths.gamma_hat:
            at_zero |= lengths.j_tilde == A
        for i in at_zero.nonzero()[0]:
            j = int(A[i])
            here.beta[j] *= 0
            tied[j] = int(s[i])
            X_A.remove(j)
    tied = most_correlated(here.c, here.C, drift.c_noise - X_A.barrier, positive) | tied
    if lengths.gamma_hat <= lengths.gamma_tilde:
        tied[lengths.j_hat] = lengths.s_hat
    drift.confirm(here, tied)
    return tied
