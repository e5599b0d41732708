"""The arithmetic of PCR and PLS in floating point."""

from typing import NamedTuple

import numpy as np

from larsref.arithmetic.numbers import Array, Number, norm, orthogonalise, solve_upper, zeros
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.svd import leading_svd
from larsref.arithmetic.tolerances import INNER_PRODUCT, RESIDUAL_FALL
from larsref.text.exact import ComponentArithmetic


class Outer(NamedTuple):
    """The matrix z pᵀ, not multiplied out."""

    z: Array
    p: Array


class FactoredInputs:
    """X^(m) = (I − ZZᵀ)X, where Z holds z_1 … z_m at length 1. So X is never copied or written to.

    Its product with y is kept up to date as each z pᵀ is taken away, which saves a pass over X.
    """

    _r: Array  # the part of y outside the z's
    _y_times_X: Array  # yᵀX^(m), which is rᵀX
    fresh_length: Number  # ‖r‖ when that was last computed afresh; its rounding is in proportion

    __array_ufunc__ = None  # so that NumPy leaves `vector @ inputs` to this class

    def __init__(self, X: Array, y: Array, room: int) -> None:
        self._X, self._y, self.m = X, y, 0
        self._room = zeros((len(X), room), X)
        self._Z = self._room[:, :0]
        self._refresh(y)

    def __sub__(self, outer: Outer) -> "FactoredInputs":
        length = norm(outer.z)
        self._room[:, self.m] = unit = outer.z / length
        self.m += 1
        self._Z = self._room[:, : self.m]
        along = unit.dot(self._r)
        self._r, self._y_times_X = self._r - along * unit, self._y_times_X - (along * length) * outer.p
        if norm(self._r) * RESIDUAL_FALL < self.fresh_length:
            self._refresh(orthogonalise(self._r, self._Z)[1])
        return self

    def __matmul__(self, phi: Array) -> Array:
        return orthogonalise(self._X.dot(phi), self._Z)[1]

    def __rmatmul__(self, v: Array) -> Array:
        return self._y_times_X if v is self._y else (v - self._Z.dot(v.dot(self._Z))).dot(self._X)

    def _refresh(self, r: Array) -> None:
        self._r, self._y_times_X, self.fresh_length = r, r.dot(self._X), norm(r)


class RoundedComponents(ComponentArithmetic):
    def __init__(self, problem: Problem, M: int) -> None:
        self.problem, self._room = problem, min(M, problem.rank.limit)
        self._rounding = INNER_PRODUCT * problem.eps
        self.tilts = zeros(1, problem.X)  # how far each z_m may have been turned, by cutting X at its rank

    def svd(self, X: Array, M: int) -> tuple[Array, Array, Array]:
        U, d, V = leading_svd(X, M, self.problem.rank)
        self.tilts = self.problem.rank.saved @ abs(V) / d
        return U, d, V

    def correct_components(self, Z: Array, U: Array) -> Array:
        """Each z_m has rounding of the size of d_1. Its part along the earlier, longer components is taken out."""
        return Z - U @ np.triu(U.T @ Z, 1)

    def inputs(self, X: Array) -> FactoredInputs:
        self._inputs, self._Phi = FactoredInputs(X, self.problem.y, self._room), zeros((X.shape[1], self._room), X)
        return self._inputs

    def outer(self, z: Array, p: Array) -> Outer:
        return Outer(z, p)

    def correct_weights(self, phi: Array) -> Array:
        """φ at length 1, so that ⟨z, z⟩ cannot overflow, and with exact zeros for what is only rounding."""
        m = self._inputs.m
        phi = phi * (abs(phi) > self._rounding * self._inputs.fresh_length * self.problem.lengths)
        # Exact φ's are orthogonal. Restoring that keeps the rounding of long columns from drowning short ones.
        _, phi, length = orthogonalise(phi, self._Phi[:, :m])
        self._Phi[:, m] = phi = phi / (length or 1)
        return phi

    def is_zero(self, z: Array) -> bool:
        """Whether z is within the uncertainty of its terms, or would change the fit by no more than rounding."""
        problem, rank, length = self.problem, self.problem.rank, norm(z)
        if abs(z.dot(problem.y)) <= self._rounding * problem.y_length * length:
            return True
        weights = abs(self._Phi[:, self._inputs.m])
        saved = rank.saved.dot(weights)
        return bool(length <= saved and rank.is_zero(length, rank.rounded.dot(weights), saved))

    def inverse(self, T: Array) -> Array:
        return solve_upper(T, np.eye(len(T), dtype=T.dtype))
