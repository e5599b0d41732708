"""The equations of one step of least angle regression, in the order of Notes §2.2.

C is the sources' Ĉ, and k_A is Efron's A_A. Every fit runs through these functions, in any precision.
"""

from typing import NamedTuple

import numpy as np

from larsref.arithmetic.active import ActiveColumns
from larsref.arithmetic.numbers import Array, Number, norm
from larsref.marks import equation


class Point(NamedTuple):
    """A point on the path."""

    beta: Array
    r: Array  # the residual y − ŷ
    c: Array
    C: Number


class Direction(NamedTuple):
    """The line that a step follows."""

    A: Array
    s: Array
    k_A: Number
    w_A: Array
    u_A: Array


@equation("Efron 2.8", "Notes 1.3")
def correlations(X: Array, r: Array) -> Array:
    """c = Xᵀ(y − ŷ).

    The current correlations. The Notes refer to this as their equation 1.3, which they do not contain.
    """
    c: Array = r @ X
    return c


@equation("Efron 2.9", "Efron 2.10", "Notes §2.2 active set")
def most_correlated(c: Array, C: Number, noise: Array, positive: bool) -> dict[int, int]:
    """A = {j : |c_j| = Ĉ} with Ĉ = max_j |c_j|, and s_j = sign(c_j).

    The variables at the top, with their signs; equality is up to the noise of c_j. The positive lasso
    reads c_j for |c_j|.
    """
    top = ((c if positive else abs(c)) + noise >= C).nonzero()[0]
    # Where the noise is as large as Ĉ, it would tie anything, with either sign.
    return {j: 1 if c[j] > 0 else -1 for j in top.tolist() if 2 * noise[j] < C}


@equation("Notes 2.1", "Efron 2.4", "Efron 2.5", "Efron 2.6")
def equiangular_vector(X_A: ActiveColumns) -> Direction:
    """u_A = k_A X_A G⁻¹1, where G = X_AᵀX_A and k_A = (1ᵀG⁻¹1)^(−1/2).

    The unit vector at equal angles to every column of X_A = (… s_j x_j …). Its weights are w_A = k_A G⁻¹1.
    """
    k_A = 1 / norm(X_A.X_G_inv_1)  # 1ᵀG⁻¹1 = ‖X_A G⁻¹1‖², a sum in which nothing cancels
    w_A = k_A * X_A.G_inv_1
    u_A = k_A * X_A.X_G_inv_1
    return Direction(X_A.A, X_A.s, k_A, w_A, u_A)


@equation("Efron 2.11")
def inner_products(X: Array, u_A: Array) -> Array:
    """a = Xᵀu_A.

    The rate at which each correlation changes. The Notes print s_j k_A for a_j, which holds only for j ∈ A.
    """
    a: Array = u_A @ X
    return a


@equation("Notes 2.2", "Efron 2.15")
def correlations_along(c: Array, a: Array, gamma: Number) -> Array:
    """c_j(γ) = c_j − γ a_j.

    The correlations after moving γ along u_A.
    """
    moved: Array = c - gamma * a
    return moved


@equation("Notes 2.3", "Efron 2.16")
def active_correlation_along(C: Number, k_A: Number, gamma: Number) -> Number:
    """|c_j(γ)| = Ĉ − γ k_A for j ∈ A.

    The active correlations stay equal, and fall at the rate k_A.
    """
    return C - gamma * k_A


@equation("Notes §2.2 last step", "Efron 2.21")
def distance_to_least_squares(C: Number, k_A: Number) -> Number:
    """γ̄ = Ĉ/k_A.

    The distance from ŷ to the least squares fit on A, and so the length of the last step.
    """
    return C / k_A


@equation("Notes 2.4")
def crossings(c: Array, a: Array, gamma_bar: Number, noise: Array) -> tuple[Array, Array]:
    """|c_j(γ)| = Ĉ − γ k_A for some 0 < γ < γ̄.

    Which variables catch up, with sign +1 and with sign −1. The right side is 0 at γ̄, so j catches up just
    if c_j(γ̄) ≠ 0, and with that sign. This picks the one root of Notes 2.5 that counts, so a variable that
    has just left loses its root γ = 0 and keeps its other.
    """
    c_end = correlations_along(c, a, gamma_bar)
    return c_end > noise, c_end < -noise


@equation("Notes 2.5", "Efron 2.13", "Efron 3.19")
def entry_times(C: Number, c: Array, k_A: Number, a: Array, plus: Array, minus: Array) -> Array:
    """γ̂ = min⁺ over j ∉ A of (Ĉ − c_j)/(k_A − a_j) and (Ĉ + c_j)/(k_A + a_j).

    Each variable's candidate for γ̂, or ∞ if it has none. The positive lasso takes only the first fraction.
    """
    gamma_plus = (C - c) / (k_A - a)
    gamma_minus = (C + c) / (k_A + a)
    candidates: Array = np.where(plus, gamma_plus, np.where(minus, gamma_minus, np.inf))
    return candidates


@equation("Efron 3.4", "Efron 3.5", "Efron 3.1")
def drop_times(beta: Array, direction: Direction, gamma_bar: Number, noise: Array) -> Array:
    """γ̃ = min⁺ over j ∈ A of −β_j/d_j, where d_j = s_j w_j.

    When each active coefficient would reach 0, or ∞ if not before γ̄. The lasso needs sign(β_j) = s_j, so
    its step ends at γ̃ if that comes before γ̂, and the variable leaves.
    """
    A, s, _, w_A, _ = direction
    size = s * beta[A]
    times: Array = np.where(size + gamma_bar * w_A < -noise[A], -size / w_A, np.inf)
    return times


@equation("Notes §2.2 update", "Efron 2.12", "Efron 3.6", "Stop (1)")
def update(here: Point, direction: Direction, a: Array, gamma: Number) -> Point:
    """ŷ ← ŷ + γ u_A, β_A ← β_A + γ S_A w_A, Ĉ ← Ĉ − γ k_A.

    The compact update. S_A is the diagonal matrix of the signs s_j.
    """
    A, s, k_A, w_A, u_A = direction
    beta = here.beta.copy()
    beta[A] += gamma * s * w_A
    r = here.r - gamma * u_A
    return Point(beta, r, correlations_along(here.c, a, gamma), active_correlation_along(here.C, k_A, gamma))


@equation("Notes §2.2 least squares", "Efron 2.19")
def least_squares_on(X_A: ActiveColumns, beta: Array, r: Array, leaving: Number = 0) -> tuple[Array, Array]:
    """ỹ_A = ŷ + X_A G⁻¹X_Aᵀ(y − ŷ).

    The least squares fit on the active set, as β and residual. On the path it is ŷ + (Ĉ/k_A) u_A. Given
    `leaving`, the projection stops short, where the active correlations have that value.
    """
    b, move = X_A.regress(r, leaving)
    beta = beta.copy()
    beta[X_A.A] += X_A.s * b
    return beta, r - move
