"""The algorithms of Derived §2 (PCR) and §3 (PLS)."""

from typing import NamedTuple

from larsref.arithmetic.deflation import DeflatedInputs
from larsref.arithmetic.numbers import Array, norm, zeros
from larsref.arithmetic.problem import Problem
from larsref.text.pcr import (
    loadings,
    orthogonalise_inputs,
    pls_direction,
    pls_weights,
    principal_components,
    thin_svd,
    univariate_coefficient,
    weights_on_original_inputs,
)


class Components(NamedTuple):
    """A column, or an entry, for each component. The weights have length 1."""

    weights: Array  # v_m, or φ_m/‖φ_m‖
    sizes: Array  # 1, or ‖φ_m‖
    Z: Array
    theta: Array
    P: Array
    R: Array  # Z = XR

    def first(self, m: int) -> "Components":
        return Components(*(part[..., :m] for part in self))


def principal_component_regression(problem: Problem, M: int) -> Components:
    _, d, V = thin_svd(problem, M)
    Z, theta, r = principal_components(problem.X, V), 0 * d, problem.y
    for m, z in enumerate(Z.T):
        theta[m] = univariate_coefficient(z, r)  # ⟨z_m, y⟩ = ⟨z_m, r⟩, and the residual rounds less
        r = r - theta[m] * z
    return Components(V, d**0, Z, theta, V, V)


def partial_least_squares(problem: Problem, M: int) -> Components:
    X, y, M = problem.X, problem.y, min(M, problem.max_rank)
    X_m = DeflatedInputs(problem, M)
    Phi, Z, sizes, theta = zeros((X.shape[1], M), X), zeros((len(X), M), X), zeros(M, X), zeros(M, X)
    for m in range(M):
        phi = pls_weights(X_m, y)
        if not (size := norm(phi)):
            break  # y is fitted as well as X can: θ would be 0/0
        phi = phi / size  # θ_m z_m does not depend on the length of φ, and ⟨z, z⟩ could overflow
        z = pls_direction(X_m, phi)
        if X_m.is_noise(z, phi, y):
            break
        Phi[:, m], sizes[m], Z[:, m], theta[m] = phi, size, z, univariate_coefficient(z, y)
        orthogonalise_inputs(X_m, z, phi)

    Phi, Z = Phi[:, : X_m.m], Z[:, : X_m.m]
    P = loadings(X, Z)
    R = weights_on_original_inputs(Phi, P)
    R = weights_on_original_inputs(R, P)  # PᵀR = I, so this only mends what cancelled the first time
    return Components(Phi, sizes[: X_m.m], Z, theta[: X_m.m], P, R)
