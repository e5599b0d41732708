"""PLS's orthogonalised inputs X^(m), kept as X and the directions taken out of it."""

from larsref.arithmetic.numbers import Array, epsilon, norm, orthogonalise, zeros
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.tolerances import KRYLOV


class DeflatedInputs:
    """X^(m) = (I − ZZᵀ)X, where Z holds z_1 … z_m at unit length. It is never formed."""

    def __init__(self, problem: Problem, room: int) -> None:
        self._problem, self.m = problem, 0
        self._Z = zeros((len(problem.X), room), problem.X)
        self._Phi = zeros((len(problem.lengths), room), problem.X)
        self._noise = KRYLOV * epsilon(problem.X) * problem.lengths

    def correlate(self, y: Array) -> Array:
        """X^(m)ᵀy, with exact zeros for what is only rounding."""
        _, r, r_length = orthogonalise(y, self._Z[:, : self.m])
        phi: Array = r.dot(self._problem.X)
        phi *= abs(phi) > r_length * self._noise
        # Exact φ's are orthogonal. Restoring that keeps the noise of long columns from drowning short ones.
        return orthogonalise(phi, self._Phi[:, : self.m])[1]

    def __matmul__(self, phi: Array) -> Array:
        return orthogonalise(self._problem.X.dot(phi), self._Z[:, : self.m])[1]

    def take_out(self, z: Array, phi: Array) -> None:
        """Go on to X^(m+1). φ has length 1."""
        self._Z[:, self.m], self._Phi[:, self.m] = z / norm(z), phi
        self.m += 1

    def is_noise(self, z: Array, phi: Array, y: Array) -> bool:
        """Whether z is within the blur of its terms, or would change the fit by no more than rounding."""
        length, problem = norm(z), self._problem
        if length <= problem.blur.dot(abs(phi)):
            return True
        return bool(abs(z.dot(y)) <= KRYLOV * epsilon(z) * problem.y_length * length)
