"""The matrix X_A of signed active columns, kept as an updated factorisation X_A = QR."""

import numpy as np
from scipy.linalg import qr_delete

from larsref.arithmetic.numbers import (
    Array,
    Number,
    column_lengths,
    is_multiprecise,
    orthogonalise,
    solve_upper,
    zeros,
)
from larsref.arithmetic.problem import Problem


class ActiveColumns:
    """X_A = (… s_j x_j …), in order of entry. Its columns are always linearly independent.

    G = X_AᵀX_A is never formed, since that would square the condition number. With z = R⁻ᵀ1,
    G⁻¹1 = R⁻¹z and X_A G⁻¹1 = Qz.
    """

    def __init__(self, problem: Problem) -> None:
        X, room = problem.X, problem.max_rank
        self._problem = problem
        self._Q, self._R = zeros((len(X), room), X), zeros((room, room), X)
        self._z = zeros(room, X)
        self._A, self._s = np.empty(room, dtype=np.intp), np.empty(room, dtype=X.dtype)
        self._k = 0
        self.A, self.s = self._A[:0], self._s[:0]
        self.G_inv_1 = zeros(0, X)
        self.X_G_inv_1 = zeros(len(X), X)
        # ∞ for each column known to lie in the span of X_A and 0 for the others, to add to their noise.
        self._constant = np.where(problem.lengths == 0, np.inf, 0)
        self.barrier = self._constant.copy()
        self._changes: dict[int, int] = {}

    @property
    def is_full(self) -> bool:
        """X_A spans X, so any entrant would be rounding noise."""
        return self._k == self._problem.max_rank

    def add(self, j: int, s_j: int) -> bool:
        """Append s_j x_j, unless it lies in the span of the others."""
        if self.barrier[j] or self.is_full:
            return False
        k, x = self._k, self._problem.X[:, j]
        self.barrier[j] = np.inf
        h, rest, length = orthogonalise(x if s_j > 0 else -x, self._Q[:, :k])
        if self._is_rounding(j, h, length):
            return False
        self._Q[:, k] = q = rest / length
        self._R[:k, k], self._R[k, k] = h, length
        self._z[k] = z_k = (1 - h.dot(self._z[:k])) / length
        self._A[k], self._s[k] = j, s_j
        self._resize(k + 1)
        self._changes[j] = self._changes.get(j, 0) + 1
        self.X_G_inv_1 = self.X_G_inv_1 + z_k * q
        self.G_inv_1 = solve_upper(self._R[:, : k + 1], self._z[: k + 1])
        return True

    def remove(self, j: int) -> None:
        k, i = self._k - 1, self.A.tolist().index(j)
        if i < k:
            _delete_column(self._Q[:, : k + 1], self._R[: k + 1, : k + 1], i)
        self._A, self._s = self._A.copy(), self._s.copy()  # an A or s that was handed out stays as it was
        self._A[i:k], self._s[i:k] = self.A[i + 1 :], self.s[i + 1 :]
        self._resize(k)
        self._changes[j] = self._changes.get(j, 0) - 1
        self.barrier = self._constant.copy()
        self.barrier[self.A] = np.inf
        self._z[:k] = self._solve(np.ones(k, dtype=self._z.dtype), transposed=True)
        self.X_G_inv_1 = self._Q[:, :k] @ self._z[:k]
        self.G_inv_1 = self._solve(self._z[:k])

    def take_changes(self) -> dict[int, int]:
        """Since the last call: 1 for each variable that has entered, and −1 for each that has left."""
        changes, self._changes = self._changes, {}
        return {j: change for j, change in changes.items() if change}

    def regress(self, r: Array, leaving: Number = 0) -> tuple[Array, Array]:
        """The b and X_A b for which X_Aᵀ(r − X_A b) = leaving · 1. With 0, that is least squares."""
        Q = self._Q[:, : self._k]
        h = r @ Q - leaving * self._z[: self._k]
        return self._solve(h), Q @ h

    def distances(self) -> Array:
        """How far each column of X is from the span of X_A."""
        Q, X = self._Q[:, : self._k], self._problem.X
        rest = Q @ (Q.T @ X)
        rest -= X
        return column_lengths(rest)

    def _resize(self, k: int) -> None:
        self._k, self.A, self.s = k, self._A[:k], self._s[:k]

    def _solve(self, b: Array, transposed: bool = False) -> Array:
        return solve_upper(self._R[:, : self._k], b, transposed) if self._k else b.copy()

    def _is_rounding(self, j: int, h: Array, length: Number) -> bool:
        """Whether x_j's distance from the span is explained by the blur of x_j and of its combination."""
        problem = self._problem
        if length > problem.clearly_apart * problem.lengths[j]:
            return False
        return bool(length <= problem.blur[j] + problem.blur[self.A] @ abs(self._solve(h)))


def _delete_column(Q: Array, R: Array, i: int) -> None:
    """Take column i out of QR, in place, by Givens rotations."""
    k = len(R) - 1
    if not is_multiprecise(R):
        Q_new, R_new = qr_delete(Q, R, i, which="col", overwrite_qr=True, check_finite=False)
        Q[:, :k], R[:k, :k] = Q_new[:, :k], R_new[:k]  # free where SciPy has worked in place
        return
    R[:, i:k] = R[:, i + 1 :]
    for m in range(i, k):
        a, b = R[m : m + 2, m]
        rotation = np.array([[a, b], [-b, a]]) / (a * a + b * b) ** 0.5
        R[m : m + 2, m:k] = rotation @ R[m : m + 2, m:k]
        Q[:, m : m + 2] = Q[:, m : m + 2] @ rotation.T
