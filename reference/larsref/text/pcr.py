"""The equations of PCR, PLS and ridge, in the order of Derived §2 and §3. X and y are standardised."""

import numpy as np

from larsref.arithmetic.deflation import DeflatedInputs
from larsref.arithmetic.numbers import Array, Number, solve_upper
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.svd import leading_svd
from larsref.marks import equation


@equation("Derived §2 SVD")
def thin_svd(problem: Problem, M: int) -> tuple[Array, Array, Array]:
    """X = U D Vᵀ.

    The columns v_m of V are the principal directions. Only the first M are kept, and none past the rank.
    """
    return leading_svd(problem.X, problem.blur, min(M, problem.max_rank))


@equation("Derived §2 z")
def principal_components(X: Array, V: Array) -> Array:
    """z_m = X v_m.

    The derived inputs of PCR. They equal d_m u_m, so they are orthogonal, and together span the columns of X.
    """
    Z: Array = X @ V
    return Z


@equation("Derived θ", "ESL 3.61")
def univariate_coefficient(z: Array, y: Array) -> Number:
    """θ_m = ⟨z_m, y⟩/⟨z_m, z_m⟩.

    The z_m are orthogonal, so the regression on all of them is a sum of regressions on one.
    """
    return (z @ y) / (z @ z)


@equation("Derived ŷ")
def fitted_values(Z: Array, theta: Array) -> Array:
    """ŷ^(M) = ȳ1 + Σ_{m ≤ M} θ_m z_m.

    A row for each M. ȳ is 0 here, and returns as the intercept; the source leaves it out for PLS.
    """
    return np.cumsum((Z * theta).T, axis=0)


@equation("Derived §2 β", "ESL 3.62")
def coefficients(V: Array, theta: Array) -> Array:
    """β^(M) = Σ_{m ≤ M} θ_m v_m, where z_m = X v_m.

    A row for each M. At full rank it is least squares. PLS uses it too, with r_m for v_m.
    """
    return np.cumsum((V * theta).T, axis=0)


@equation("Derived §3 φ")
def pls_weights(X_m: DeflatedInputs, y: Array) -> Array:
    """φ_mj = ⟨x_j^(m−1), y⟩.

    How strongly each orthogonalised input bears on y. The source also prints ⟨x_j, y⟩, which gives z_2 = 0.
    """
    return X_m.correlate(y)


@equation("Derived §3 z")
def pls_direction(X_m: DeflatedInputs, phi: Array) -> Array:
    """z_m = Σ_j φ_mj x_j^(m−1).

    The derived input of PLS.
    """
    return X_m @ phi


@equation("Derived §3 orthogonalise")
def orthogonalise_inputs(X_m: DeflatedInputs, z: Array, phi: Array) -> None:
    """x_j^(m) = x_j^(m−1) − z_m ⟨z_m, x_j^(m−1)⟩/⟨z_m, z_m⟩.

    Every later z is a combination of these columns, so by induction all the z_m are orthogonal.
    """
    X_m.take_out(z, phi)


@equation("Derived §3 loadings")
def loadings(X: Array, Z: Array) -> Array:
    """p_m = X^(m−1)ᵀz_m/⟨z_m, z_m⟩.

    The multiples of z_m that the orthogonalisation removes. X serves for X^(m−1), as z_m ⊥ z_1 … z_(m−1).
    """
    P: Array = ((Z / (Z * Z).sum(axis=0)).T @ X).T
    return P


@equation("Derived §3 β")
def weights_on_original_inputs(Phi: Array, P: Array) -> Array:
    """R = Φ(PᵀΦ)⁻¹, so z_m = X r_m and β^(M) = Σ_{m ≤ M} θ_m r_m.

    Each z_m is a combination of the original inputs. The source says that β can be recovered, but not how;
    Σ θ_m φ_m is wrong. PᵀΦ is upper triangular.
    """
    R: Array = Phi @ solve_upper(P.T @ Phi, np.eye(Phi.shape[1], dtype=Phi.dtype))
    return R


@equation("Derived §2 shrinkage", "ESL 3.47", "ESL 3.44", "ESL 3.50")
def ridge_factors(d: Array, lambdas: Array) -> Array:
    """f_m = d_m²/(d_m² + λ), and df(λ) = Σ f_m.

    Ridge multiplies each θ_m of PCR by f_m, shrinking the small components most. PCR's own factors are 1 up
    to M and 0 after. A row for each λ.
    """
    factors: Array = d**2 / (d**2 + lambdas[:, None])
    return factors
