"""The statements of Derived that no fit needs. Each function computes what one is about."""

from collections.abc import Callable

import numpy as np

from larsref.arithmetic.numbers import Array, norm
from larsref.fits import pls
from larsref.marks import equation
from larsref.results.components import ComponentFit


@equation("Derived §2 problem", "ESL 3.63")
def variance_along(X: Array, alpha: Array) -> float:
    """v_m maximises Var(Xα) = αᵀXᵀXα/N subject to ‖α‖ = 1 and αᵀS v_l = 0 for l < m.

    S is the covariance matrix of the centred X. Such an α is Σ_{j ≥ m} k_j v_j with Σ k_j² = 1, so its
    variance Σ k_j² d_j²/N is at most d_m²/N.
    """
    return float(norm(X @ alpha) ** 2 / len(X))


@equation("Derived §3 problem", "ESL 3.64")
def squared_covariance_along(X: Array, y: Array, alpha: Array) -> float:
    """r_m/‖r_m‖ maximises Corr²(y, Xα) Var(Xα) subject to ‖α‖ = 1 and αᵀS r_l = 0 for l < m.

    As the source prints it the maximiser is φ_m, which holds for m = 1 only.
    """
    z = X @ alpha
    return float((z @ y / (norm(z) * norm(y))) ** 2 * variance_along(X, alpha))


@equation("Derived scale")
def change_under_rescaling(method: Callable[..., ComponentFit], X: Array, y: Array, M: int, units: Array) -> float:
    """ŷ^(M) on X diag(units) ≠ ŷ^(M) on X, for M < p.

    Neither PCR nor PLS is scale invariant, which is why X is standardised first. The function gives the
    distance between the two fits when it is not.
    """
    plain, rescaled = (method(inputs, y, M, scale=False).predict(inputs) for inputs in (X, X * units))
    return float(norm(plain - rescaled))


@equation("Derived §3 orthogonal")
def pls_components_needed(X: Array, y: Array) -> int:
    """If XᵀX = cI, then β^(1) is least squares and φ_m = 0 for m > 1.

    The function counts the components that exist. Orthogonal columns of unequal length need more than one.
    """
    return pls(X, y, scale=False).components


@equation("Derived §3 conjugate gradients")
def conjugate_gradients(X: Array, y: Array, M: int) -> Array:
    """β^(m) of PLS is the m-th iterate of conjugate gradients on XᵀXβ = Xᵀy, started from 0.

    A row for each m. In float64 these iterates drift away from PLS, so compare them in high precision.
    """
    beta = [0 * X[0]]
    direction = gradient = y @ X
    for _ in range(M):
        z, size = X @ direction, gradient @ gradient
        beta.append(beta[-1] + size / (z @ z) * direction)
        gradient = (y - X @ beta[-1]) @ X
        direction = gradient + (gradient @ gradient) / size * direction
    return np.array(beta)
