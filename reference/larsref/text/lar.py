"""Least angle regression, in the order of Notes §2.2, and the changes that make it the lasso or stagewise.

The fit ŷ starts at 0. It moves in the direction that keeps the greatest correlations equal, until another
variable catches up with them. That point is a knot: there the variable joins in, and the direction changes.
`least_angle_steps`, at the end, puts the equations together.
"""

from collections.abc import Iterator

import numpy as np

from larsref.marks import equation
from larsref.text.exact import ActiveSet, PathArithmetic, root
from larsref.text.symbols import Array, Direction, Number, Point, Signs, Step, Variant
from larsref.text.ties import choose_active

# In LAR a coefficient moves freely. In the lasso, one that is 0 may leave 0 only with the sign of its correlation
# (Efron 3.1, and 3.18 for the positive lasso). In stagewise, every coefficient moves only with that sign (3.12).
LAR = Variant(is_bound=lambda beta: np.zeros(len(beta), dtype=bool))
LASSO = Variant(is_bound=lambda beta: beta == 0, drops=True)
POSITIVE_LASSO = LASSO._replace(positive=True)
STAGEWISE = Variant(is_bound=lambda beta: np.ones(len(beta), dtype=bool))


@equation("Efron 2.8", "Notes 1.3")
def correlations(X: Array, r: Array) -> Array:
    """c = Xᵀ(y − ŷ).

    The current correlations. The Notes refer to this as their equation 1.3, which they do not contain.
    """
    return X.T.dot(r)


@equation("Notes §2.2 greatest correlation")
def greatest_correlation(c: Array, positive: bool = False) -> Number:
    """Ĉ = max_j |c_j|.

    The positive lasso reads c_j for |c_j|, and has Ĉ = 0 if no correlation is positive.
    """
    return (c if positive else abs(c)).max(initial=0)


@equation("Efron 2.9", "Efron 2.10", "Notes §2.2 active set")
def most_correlated(c: Array, C: Number, among: Array, positive: bool = False) -> Signs:
    """A = {j : |c_j| = Ĉ}, and s_j = sign(c_j).

    The variables at the top, with their signs. The active ones stay there, so only the others are asked for.
    """
    (top,) = (among & ((c if positive else abs(c)) == C)).nonzero()
    return {j: 1 if c[j] > 0 else -1 for j in top.tolist()}


@equation("Notes 2.1", "Efron 2.4", "Efron 2.5", "Efron 2.6")
def equiangular_vector(X_A: ActiveSet) -> Direction:
    """u_A = k_A X_A G⁻¹1, where G = X_AᵀX_A and k_A = (1ᵀG⁻¹1)^(−1/2).

    The unit vector at equal angles to every column of X_A = (… s_j x_j …). Its weights are w_A = k_A G⁻¹1.
    """
    k_A = 1 / root(X_A.one_G_inv_1)
    w_A = k_A * X_A.G_inv_1
    u_A = k_A * X_A.X_G_inv_1
    return Direction(X_A.A, X_A.s, k_A, w_A, u_A)


@equation("Efron 2.11")
def inner_products(X: Array, u_A: Array) -> Array:
    """a = Xᵀu_A.

    The rate at which each correlation changes. The Notes print s_j k_A for a_j, which holds only for j ∈ A.
    """
    return X.T.dot(u_A)


@equation("Notes 2.2", "Efron 2.15")
def correlations_along(c: Array, a: Array, gamma: Number) -> Array:
    """c_j(γ) = c_j − γ a_j.

    The correlations after moving γ along u_A.
    """
    return c - gamma * a


@equation("Notes 2.3", "Efron 2.16")
def active_correlation_along(C: Number, k_A: Number, gamma: Number) -> Number:
    """|c_j(γ)| = Ĉ − γ k_A for j ∈ A.

    The active correlations stay equal, and fall at the rate k_A.
    """
    return C - gamma * k_A


def min_plus(top: Array, bottom: Array) -> Number:
    """min⁺: the least of the fractions top/bottom that are above 0, or ∞ if none is. No top is negative."""
    (positive,) = (np.minimum(top, bottom) > 0).nonzero()
    fractions = top[positive] / bottom[positive]
    return fractions.item(fractions.argmin()) if len(fractions) else np.inf


@equation("Notes 2.5", "Efron 2.13", "Efron 3.19")
def entry_time(C: Number, c: Array, k_A: Number, a: Array, positive: bool = False) -> Number:
    """γ̂ = min⁺ over j ∉ A of (Ĉ − c_j)/(k_A − a_j) and (Ĉ + c_j)/(k_A + a_j).

    How far to go until another variable catches up; c and a are those of the inactive variables. The two
    fractions solve Notes 2.4 for c_j(γ) > 0 and for c_j(γ) < 0. The positive lasso takes only the first.
    """
    if positive:
        return min_plus(C - c, k_A - a)
    return min_plus(np.concatenate([C - c, C + c]), np.concatenate([k_A - a, k_A + a]))


@equation("Efron 3.4", "Efron 3.5", "Efron 3.1")
def drop_time(beta: Array, line: Direction) -> Number:
    """γ̃ = min⁺ over j ∈ A of −β_j/d_j, where d_j = s_j w_j.

    How far to go until an active coefficient reaches 0. The lasso needs sign(β_j) = s_j, so its step ends at γ̃
    if that comes before γ̂. The code multiplies top and bottom by −s_j, which makes every top |β_j|.
    """
    return min_plus(line.s * beta[line.A], -line.w_A)


@equation("Notes §2.2 update", "Efron 2.12", "Efron 3.6", "Stop (1)")
def update(here: Point, line: Direction, a: Array, gamma: Number) -> Point:
    """ŷ ← ŷ + γ u_A, β_A ← β_A + γ S_A w_A, Ĉ ← Ĉ − γ k_A.

    The compact update. S_A is the diagonal matrix of the signs s_j.
    """
    beta = here.beta.copy()
    beta[line.A] += gamma * line.s * line.w_A
    r = here.r - gamma * line.u_A
    return Point(beta, r, correlations_along(here.c, a, gamma), active_correlation_along(here.C, line.k_A, gamma))


@equation("Notes §2.2 least squares", "Efron 2.19")
def least_squares_on(X_A: ActiveSet, here: Point) -> tuple[Array, Array]:
    """ỹ_A = ŷ + X_A G⁻¹X_Aᵀ(y − ŷ).

    The least squares fit on the active set, as β and residual. On the path it is ŷ + (Ĉ/k_A) u_A.
    """
    b, move = X_A.regress(here.r)
    beta = here.beta.copy()
    beta[X_A.A] += X_A.s * b
    return beta, here.r - move


@equation("Notes §2.2 last step", "Efron 2.21")
def distance_to_least_squares(C: Number, k_A: Number) -> Number:
    """γ̄ = Ĉ/k_A.

    The distance from ŷ to the least squares fit on A, and so the length of the last step.
    """
    return C / k_A


@equation("Stop (2)")
def step_length(gamma_hat: Number, gamma_tilde: Number, gamma_bar: Number) -> Number:
    """γ = min(γ̂, γ̃, γ̄).

    A step ends when a variable enters or leaves or, if neither happens, at least squares.
    """
    return min(gamma_hat, gamma_tilde, gamma_bar)


def empty_model(X: Array, y: Array, positive: bool = False) -> Point:
    """ŷ = 0, where every path starts."""
    c = correlations(X, y)
    return Point(0 * abs(c), y, c, greatest_correlation(c, positive))


def least_angle_steps(
    X: Array, y: Array, variant: Variant, arithmetic: PathArithmetic = PathArithmetic()
) -> Iterator[Step]:
    """The steps of LAR, the lasso or stagewise, from ŷ = 0 until Ĉ = 0."""
    X_A, positive = arithmetic.active_set(X), variant.positive
    here = arithmetic.correct_fit(empty_model(X, y, positive))
    while here.C > 0:
        tied = most_correlated(here.c, here.C, X_A.inactive, positive)  # Efron 2.9, 2.10
        choose_active(X_A, tied, variant.is_bound(here.beta))  # A ← A ∪ {ĵ}, or A − {j̃}
        line = equiangular_vector(X_A)  # Notes 2.1
        a = inner_products(X, line.u_A)  # Efron 2.11
        others = X_A.may_enter  # j ∉ A
        gamma_hat = entry_time(here.C, here.c[others], line.k_A, a[others], positive)  # Notes 2.5
        gamma_tilde = drop_time(here.beta, line) if variant.drops else np.inf  # Efron 3.5
        gamma = step_length(gamma_hat, gamma_tilde, distance_to_least_squares(here.C, line.k_A))  # Stop (2)
        end = update(here, line, a, gamma)  # Notes 2.2, 2.3
        step = arithmetic.correct(Step(here, line, a, gamma_hat, gamma_tilde, gamma, end))
        yield step
        here = step.end
